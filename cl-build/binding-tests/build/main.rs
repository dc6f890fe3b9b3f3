//! Builds the programs that the tests embed: those in `kernels`, and one of random structs.

mod random_structs;

use std::{env, fs, path::PathBuf};

use cl_build::{Build, Program};

fn main() {
    println!("cargo::rerun-if-env-changed=CL_BUILD_TEST_SEED");
    let seed = env::var("CL_BUILD_TEST_SEED").map_or(1, |seed| seed.parse().expect("a seed is a number"));
    let (source, checks) = random_structs::generate(seed);
    fs::write(PathBuf::from(env::var_os("OUT_DIR").unwrap()).join("random_structs.rs"), checks).unwrap();

    Build::new()
        .dir("kernels")
        .configure("newer.cl", |newer| newer.std("CL2.0"))
        .configure("open.cl", |open| {
            open.runtime_define("TILE", [4, 8]).runtime_define("REAL", ["float", "int"]).runtime_flag("EXTRA")
        })
        .compile();
    Build::new().program(Program::new("random structs").text("random.cl", source)).compile();
}
