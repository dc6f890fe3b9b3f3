//! `cl-build check` beside `clang -fsyntax-only`, in time and in memory. It needs clang 15 and GNU time.
//!
//! ```sh
//! cargo bench -p cl-build-cli --bench speed -- [FILE | -IDIR | -DNAME=VALUE]...
//! ```
//!
//! Without files it takes the example's kernels. Each time is the best of five runs of the whole process.

mod measure;

use std::path::{Path, PathBuf};
use std::process::Command;

use measure::{Cost, arguments, median};

fn main() {
    let (options, mut files): (Vec<_>, Vec<_>) = arguments().partition(|argument| argument.starts_with('-'));
    if files.is_empty() {
        files = ["advance.cl", "measure.cl"]
            .map(|name| format!("{}/kernels/{name}", cl_build_testing::workspace().display()))
            .into();
    }
    let commands = [PathBuf::from(env!("CARGO_BIN_EXE_cl-build")), unoptimised()];
    println!("{:32} {:>18} {:>18} {:>18}", "", "clang 15", "optimised", "unoptimised");
    let mut rows = Vec::new();
    for file in &files {
        let mut clang = cl_build_testing::clang(15, "CL1.2").expect("clang-15 is installed");
        let theirs = Cost::of(clang.arg("-fsyntax-only").args(&options).arg(file));
        let [fast, slow] =
            commands.each_ref().map(|ours| Cost::of(Command::new(ours).arg("check").args(&options).arg(file)));
        println!("{:32} {theirs} {fast} {slow}", Path::new(file).file_name().unwrap_or_default().display().to_string());
        rows.push([theirs.seconds / fast.seconds, theirs.seconds / slow.seconds, fast.mebibytes / theirs.mebibytes]);
    }
    let [fast, slow, memory] = [0, 1, 2].map(|column| median(rows.iter().map(|row| row[column])));
    println!("median: {fast:.1} times as fast optimised, {slow:.2} times unoptimised, in {memory:.2} of its memory");
}

/// Builds the command as Cargo builds a build script.
fn unoptimised() -> PathBuf {
    assert!(
        Command::new(env!("CARGO")).args(["build", "--quiet", "--package", "cl-build-cli"]).status().unwrap().success()
    );
    let optimised = Path::new(env!("CARGO_BIN_EXE_cl-build"));
    optimised.ancestors().nth(2).unwrap().join("debug").join(optimised.file_name().unwrap())
}
