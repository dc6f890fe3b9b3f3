//! What only an NVIDIA GPU can show: `cargo test -p cl-build-cli --test devices -- --ignored`.

use cl_build::{BinaryFormat, Use};

use crate::drivers::Machine;
use crate::host::{assert_work_items_are_right, context_of, embed, work_items};
use crate::loader::{assert_failure_is_mapped, write_template};
use crate::real_drivers::write_nested_mistake;

#[test]
#[ignore = "needs an NVIDIA GPU, ptxas, clang and libclc"]
fn work_items_are_right_from_source_and_from_each_binary() {
    let formats = [Some(BinaryFormat::Ptx), None, Some(BinaryFormat::Device), Some(BinaryFormat::Cubin)];
    let programs = formats.map(|format| embed(work_items(format).devices(Use::Required).device_filter("nvidia")));
    for (program, format) in programs.into_iter().zip(formats) {
        assert_work_items_are_right(program, &context_of("NVIDIA"), format);
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn an_error_in_a_nested_header_is_mapped_to_its_file() {
    if Machine::is_entered() {
        return assert_failure_is_mapped("NVIDIA");
    }
    let machine = Machine::as_it_is();
    write_nested_mistake(&machine);
    machine
        .run("compile main.cl --device nvidia --runtime-define A=1")
        .exited(1)
        .said(&["lib/inner.h:2:16", "outer.h"]);
    Machine::enter(|| Some(machine), || ());
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn the_line_table_names_the_users_files() {
    let machine = Machine::as_it_is();
    write_template(&machine);
    machine.run("compile main.cl --device nvidia --debug --binary device -o out").succeeded();
    let ptx = machine.read("out/main.1.bin");
    for file in ["main.cl\"", "lib/template.cl\""] {
        assert!(ptx.lines().any(|line| line.contains(".file") && line.contains(file)), "no {file} in:\n{ptx}");
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_recurrence_that_the_optimiser_dies_on_ends_in_a_diagnostic() {
    let machine = Machine::as_it_is().set("CL_BUILD_TIME_LIMIT", "30");
    machine.write(
        "chain.cl",
        "#define STEP a = b * a + b; b = a * b + a;\n#define X4(s) s s s s\n\
         __kernel void k(__global int *v) {\n    int a = get_global_id(0), b = 2 * a;\n\
         for (int turn = 0; turn < 64; turn++) { X4(X4(X4(X4(X4(STEP STEP))))) }\n    *v = a + b;\n}\n",
    );
    let ran = machine.run("compile chain.cl --device nvidia").exited(1);
    println!("{}", ran.said(&["error[compiler-failure]: compiling `chain.cl`, NVIDIA"]).stderr);
}
