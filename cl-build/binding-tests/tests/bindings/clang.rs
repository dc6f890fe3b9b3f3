//! The descriptions of kernels agree with the metadata that clang gives a driver.

use cl_build_runtime::Program;
use cl_build_runtime::info::{Access, AddressSpace, ArgumentInfo, KernelInfo};
use cl_build_testing::{Folder, Ran, clang};

use crate::{arguments, names, sim};

cl_build_runtime::include_cl!(mod newer = "newer.cl");

#[test]
fn signatures_agree_with_clangs_metadata() {
    for (program, kernels) in [
        (arguments::PROGRAM, arguments::KERNELS),
        (names::PROGRAM, names::KERNELS),
        (newer::PROGRAM, newer::KERNELS),
        (sim::step::PROGRAM, sim::step::KERNELS),
    ] {
        let Some(ir) = compile(program) else { return };
        let definitions: Vec<&str> =
            ir.lines().filter(|line| line.starts_with("define dso_local spir_kernel")).collect();
        assert_eq!(definitions.len(), kernels.len(), "{}", program.name());
        for kernel in kernels {
            let definition = definitions.iter().find(|line| line.contains(&format!("@{}(", kernel.name))).unwrap();
            assert_agrees(kernel, |kind| metadata(&ir, definition, kind));
        }
    }
}

fn compile(program: Program) -> Option<String> {
    let folder = Folder::new();
    folder.write("program.cl", program.source());
    let mut clang = clang(15, program.options().trim_start_matches("-cl-std="))?;
    clang.args(["-S", "-emit-llvm", "-O0", "-cl-kernel-arg-info", "-o", "-"]).arg(folder.path("program.cl"));
    Some(Ran::of(&mut clang).succeeded().stdout)
}

/// One kind of metadata of the kernel that `definition` begins, with an entry for each argument.
fn metadata(ir: &str, definition: &str, kind: &str) -> Vec<String> {
    let node = definition.split(' ').skip_while(|word| *word != format!("!kernel_arg_{kind}")).nth(1).unwrap();
    let list = ir.lines().find_map(|line| line.strip_prefix(&format!("{node} = !{{"))).unwrap().trim_end_matches('}');
    list.split_terminator(", ").map(|entry| entry.trim_start_matches("i32 ").trim_matches(['!', '"']).into()).collect()
}

fn assert_agrees(kernel: &KernelInfo, clangs: impl Fn(&str) -> Vec<String>) {
    let ours = |describe: fn(&ArgumentInfo) -> &'static str| kernel.arguments.iter().map(describe).collect::<Vec<_>>();
    assert_eq!(ours(|it| it.name), clangs("name"));
    assert_eq!(ours(|it| it.type_name.trim_start_matches("pipe ")), clangs("type"));
    let space = |it: &ArgumentInfo| match it.address_space {
        AddressSpace::Global => "1",
        AddressSpace::Constant => "2",
        AddressSpace::Local => "3",
        _ => "0",
    };
    assert_eq!(ours(space), clangs("addr_space"));
    for ((argument, access), qualifiers) in kernel.arguments.iter().zip(clangs("access_qual")).zip(clangs("type_qual"))
    {
        let expected = match access.as_str() {
            "read_only" => Access::ReadOnly,
            "write_only" => Access::WriteOnly,
            _ if argument.address_space == AddressSpace::Private => Access::ByValue,
            _ if qualifiers.contains("const") => Access::ReadOnly,
            _ => Access::ReadWrite,
        };
        assert_eq!(argument.access, expected, "{} of {}", argument.name, kernel.name);
    }
}
