//! Real `cargo build`s of scratch crates.

mod documentation;
mod errors;
mod programs;
mod rerun;
mod workspaces;

/// A program with one kernel, which stores `value`.
fn kernel(name: &str, value: &str) -> String {
    format!("__kernel void {name}(__global int *out) {{ *out = {value}; }}\n")
}

/// A statement that prints the source of a program.
fn print_source(name: &str) -> String {
    format!("print!(\"{{}}\", cl_build_runtime::include_cl!({name:?}).source());")
}

const KERNELS: &str = r#"cl_build::Build::new().dir("kernels").compile();"#;
