//! A device reads back what Rust wrote into random structs. `CL_BUILD_TEST_SEED` chooses others.

use cl_build_binding_tests::Rig;
use cl_build_runtime::launch::NdRange;

cl_build_runtime::include_cl!(mod random = "random structs");

#[test]
fn a_kernel_reads_every_field_through_a_buffer_and_by_value() {
    use random::*;

    let Some(rig) = Rig::new() else { return };
    let program = PROGRAM.load(&rig.context, &[]).unwrap();
    let mut wrong = Vec::new();
    let mut compare = |kernel: &str, found: Vec<i64>, expected: &[i64]| {
        for (way, found) in ["through a buffer", "by value"].into_iter().zip(found.chunks(expected.len())) {
            if found != expected {
                wrong.push(format!("{kernel} {way}: {found:?} for {expected:?}"));
            }
        }
    };
    macro_rules! check {
        ($kernel:ident, $arguments:ident, $value:expr, $expected:expr) => {
            let (value, expected) = ($value, $expected);
            let (pair, out) = (&rig.buffer(&[Default::default(), value]), &rig.buffer(&[0; 2].repeat(expected.len())));
            let kernel = $kernel::new(&program).unwrap();
            // SAFETY: the kernel reads `pair[1]`, and writes each number twice.
            unsafe { kernel.launch(&rig.queue, NdRange::new([1]), $arguments { pair, value, out }).unwrap() };
            compare($kernel::INFO.name, rig.read(out, 2 * expected.len()), &expected);
        };
    }
    include!(concat!(env!("OUT_DIR"), "/random_structs.rs"));
    assert!(wrong.is_empty(), "{}\n{}", wrong.join("\n"), PROGRAM.source());
}
