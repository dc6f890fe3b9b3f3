//! What cl-build costs inside `cargo build`: a clean build beside one with only opencl3, and the build script after an
//! edit beside a full run.
//!
//! ```sh
//! cargo bench -p cl-build-cli --bench cargo -- [FOLDER]
//! ```
//!
//! The programs in the folder are copied, and the one of median size is edited. Without a folder, only the clean builds
//! are timed.

mod measure;

use std::fs;
use std::time::Instant;

use cl_build_testing::{Folder, Ran, Scratch};
use measure::{arguments, median};

fn main() {
    match arguments().next() {
        Some(folder) => edit(&folder),
        None => clean_builds(),
    }
}

fn clean_builds() {
    let ours = Scratch::new("with-cl-build");
    ours.write("kernels/k.cl", "kernel void k(global int *o) { o[0] = 1; }\n");
    ours.build_script(r#"cl_build::Build::new().dir("kernels").compile();"#);
    ours.main(r#"print!("{}", cl_build_runtime::include_cl!("k.cl").source());"#);
    let theirs = Scratch::new("with-opencl3");
    theirs.build_script("");
    // The checkout's lock file, which a scratch crate has, picks the version.
    let package = "[workspace]\n[package]\nname = \"with-opencl3\"\nedition = \"2024\"\n";
    theirs.write(
        "Cargo.toml",
        format!("{package}[profile.dev]\ndebug = false\n[build-dependencies]\nopencl3 = \"0.12\"\n"),
    );
    let seconds = |scratch: &Scratch| {
        let (target, start) = (Folder::new(), Instant::now());
        Ran::of(scratch.cargo("build").env("CARGO_TARGET_DIR", target.path(""))).succeeded();
        start.elapsed().as_secs_f64()
    };
    let runs = [(); 3].map(|()| [seconds(&ours), seconds(&theirs)]);
    let [ours, theirs] = [0, 1].map(|column| median(runs.iter().map(|run| run[column])));
    println!(
        "clean build, median of three: {ours:.1} s with cl-build, {theirs:.1} s with opencl3: {:.2} times",
        ours / theirs
    );
}

fn edit(folder: &str) {
    let scratch = Scratch::new("edited");
    let mut programs = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (name, text) = (format!("kernels/{}", entry.file_name().display()), fs::read(entry.path()).unwrap());
        scratch.write(&name, &text);
        programs.extend(name.ends_with(".cl").then_some((text, name)));
    }
    programs.sort_by_key(|(text, _)| text.len());
    let script = r#"
        let start = std::time::Instant::now();
        cl_build::Build::new().dir("kernels").compile();
        println!("cargo::warning=seconds {}", start.elapsed().as_secs_f64());"#;
    // Each run follows an edit of its own to the programs given.
    let seconds = |programs: &[(Vec<u8>, String)]| {
        median((0..5).map(|run| {
            for (text, name) in programs {
                scratch.write(name, [text, format!("\n// {run} of {}\n", programs.len()).as_bytes()].concat());
            }
            let log = scratch.build().succeeded().stderr;
            log.lines()
                .find_map(|line| line.split_once(": seconds ")?.1.parse().ok())
                .expect("the script says how long it took")
        }))
    };
    scratch.build_script(script);
    let (all, middle) = (seconds(&programs), programs.len() / 2);
    let one = seconds(&programs[middle..=middle]);
    println!("build script, median of five: {:.0} ms for {} programs", all * 1000.0, programs.len());
    println!("after an edit to {}: {:.0} ms, {:.3} of that", programs[middle].1, one * 1000.0, one / all);
}
