//! What a program's module offers without any driver.

use std::any::TypeId;

use cl_build_runtime::info::{Access, AddressSpace, KernelInfo, WorkGroupSize};
use cl_build_runtime::{Program, include_cl};

use crate::{arguments, names, open, sim};

#[test]
fn a_program_is_a_constant_that_leads_back_to_its_files() {
    macro_rules! forwarded {
        ($name:expr) => {
            include_cl!($name)
        };
    }
    const STEP: Program = forwarded!(r"step.cl");
    const SOURCE: &str = STEP.source();
    assert_eq!((STEP.name(), STEP.options(), SOURCE), ("step.cl", "-cl-std=CL1.2", sim::step::PROGRAM.source()));

    let line = SOURCE.lines().position(|line| line.contains("float mass;")).unwrap() as u32 + 1;
    let (header, main) = ("cl-build/binding-tests/kernels/particle.h", "cl-build/binding-tests/kernels/step.cl");
    assert_eq!(format!("{:?}", STEP.locate(line).unwrap()), format!("{header}:6, included from {main}:1"));
    let expected = format!("In file included from {main}:1:\n{header}:6:5: error: no");
    assert_eq!(STEP.map_log(&format!("<kernel>:{line}:5: error: no")), expected);
    assert_eq!(STEP.map_log_with_prefix("\n\n", &format!("<kernel>:{}:5: error: no", line + 2)), expected);
}

#[test]
fn kernels_are_described() {
    let describe = |kernel: KernelInfo| -> Vec<_> {
        kernel.arguments.iter().map(|it| (it.name, it.type_name, it.address_space, it.access)).collect()
    };
    let expected = [
        ("data", "int*", AddressSpace::Global, Access::ReadWrite),
        ("scratch", "int*", AddressSpace::Local, Access::ReadWrite),
        ("added", "void*", AddressSpace::Constant, Access::ReadOnly),
        ("optional", "int*", AddressSpace::Global, Access::ReadOnly),
    ];
    assert_eq!(describe(arguments::Reverse::INFO), expected);
    assert_eq!(describe(arguments::Sample::INFO)[0], ("image", "image2d_t", AddressSpace::Global, Access::ReadOnly));
    assert_eq!(describe(names::ScaleFloat2::INFO)[1], ("by", "float2", AddressSpace::Private, Access::ByValue));
    let sizes = [sim::step::Move::INFO, arguments::Ids::INFO, open::Fill::INFO].map(|kernel| kernel.work_group_size);
    assert_eq!(sizes, [WorkGroupSize::Required([64, 1, 1]), WorkGroupSize::Any, WorkGroupSize::Open]);
}

#[test]
fn only_types_that_are_declared_alike_are_shared() {
    assert_eq!(TypeId::of::<sim::step::Particle>(), TypeId::of::<sim::draw::Particle>());
    assert_ne!(TypeId::of::<sim::step::Settings>(), TypeId::of::<sim::draw::Settings>());
}

#[test]
fn constants_have_the_values_and_types_of_c() {
    use names::*;
    assert_eq!((PROGRAM2, MASK, BIG, LOWEST, LETTER, TINY), (1i32, u32::MAX, 1i64 << 40, i32::MIN, 97i32, 200u8));
    assert_eq!((PI, PI2, HALF_TURN, ENDLESS), (std::f64::consts::PI, std::f32::consts::PI, PI2, f32::INFINITY));
    assert_eq!((F, VALUE, N, MODE_EXACT, Mode::MODE_EXACT), (0, 5, 6, 2, Mode(2)));
    assert_eq!((open::SETTLED, open::FIRST, open::RESET), (3, 1, 7));
}

#[test]
fn values_are_made_without_naming_padding_and_are_plain_bytes() {
    let particle = sim::Particle { mass: 2.0, ..Default::default() };
    let mut floats: [f32; 8] = bytemuck::cast(sim::Particle::new(2.0, [3.0, 4.0, 5.0].into()));
    assert_eq!(floats, [2.0, 0.0, 0.0, 0.0, 3.0, 4.0, 5.0, 0.0]);
    floats[1..].copy_from_slice(&[9.0, 9.0, 9.0, 0.0, 0.0, 0.0, 9.0]);
    assert_eq!(bytemuck::cast::<_, sim::Particle>(floats), particle);

    let mut union = names::ResultAnonymous::from_real(1.0);
    assert_eq!(*union.bytes(), 1.0f32.to_ne_bytes());
    union.set_bytes(2.0f32.to_ne_bytes().into());
    assert_eq!(names::Result { anonymous: union, r#type: 1, N: 2, ..Default::default() }.anonymous.real(), 2.0);
    assert_eq!((names::Option::new(1, [2.0; 4].into()).some.get()[3], size_of::<names::Option>()), (2.0, 17));
}

#[test]
fn what_is_open_is_traced_to_its_macro() {
    let kernels: Vec<_> = open::KERNELS.iter().map(|kernel| kernel.name).collect();
    assert_eq!(kernels, ["only_with_doubles", "fill", "takes"]);
    let causes =
        |kernel: KernelInfo| -> Vec<_> { kernel.arguments.iter().map(|it| it.depends_on.unwrap_or("")).collect() };
    assert_eq!(causes(open::Fill::INFO), ["REAL", "REAL", ""]);
    assert_eq!(causes(open::OnlyWithDoubles::INFO), [""]);
    assert_eq!(causes(open::Takes::INFO), ["TILE", "TILE", "TILE", "", "", "", "", "cl_khr_fp16", "cl_khr_fp64"]);
    assert_eq!(size_of::<open::SettledBytes>(), 7);
}
