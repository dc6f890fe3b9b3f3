//! Which files under a `dir` are programs.

use cl_build::Build;
use cl_build_testing::Folder;

use crate::{KERNEL, check, rendered};

fn programs(build: &Build) -> Vec<String> {
    check(build).units.into_iter().map(|unit| unit.plan.name).collect()
}

#[test]
fn an_included_file_is_a_program_only_if_it_has_a_kernel_and_stands_alone() {
    let folder = Folder::new();
    let includes = "#include \"helpers.cl\"\n#include \"both.cl\"\n#define T int\n#include \"sub/template.cl\"\n";
    folder.write("main.cl", includes).write("helpers.cl", "int one(void) { return 1; }").write("both.cl", KERNEL);
    folder.write("sub/template.cl", "__kernel void fill(__global T *out) { *out = 0; }");
    folder.write("sub/library.CL", "int two(void) { return 2; }").write(".hidden/old.cl", "?").write("notes.txt", "?");

    let mut build = Build::new();
    build.dir(folder.path(""));
    assert_eq!(programs(&build), ["both.cl", "main.cl", "sub/library.CL"]);
    assert_eq!(rendered(&build), "");
    let headers = check(&build).only_included;
    assert_eq!(headers, ["helpers.cl", "sub/template.cl"].map(|name| (name.into(), "main.cl".into())));

    build.file(folder.path("helpers.cl")).exclude("./both.cl").exclude(folder.path("sub"));
    assert_eq!(programs(&build), ["helpers.cl", "main.cl"]);
    assert_eq!(rendered(&build), "");
}

#[test]
fn files_that_only_include_each_other_still_have_their_errors_reported() {
    let folder = Folder::new();
    folder.write("a.cl", "#pragma once\n#include \"b.cl\"\nint f(void) { return oops; }");
    folder.write("b.cl", "#pragma once\n#include \"a.cl\"\n");
    assert_eq!(programs(Build::new().dir(folder.path(""))), ["a.cl"]);
    assert!(rendered(Build::new().dir(folder.path(""))).contains("`oops`"));
}

#[test]
#[cfg(unix)]
fn links_are_followed_but_for_loops_and_broken_ones() {
    let folder = Folder::new();
    folder.write("kernels/real.cl", KERNEL).write("elsewhere/linked.cl", KERNEL);
    for (link, target) in [("again", "."), ("more", "../elsewhere"), ("lock.cl", "nowhere")] {
        std::os::unix::fs::symlink(target, folder.path("kernels").join(link)).unwrap();
    }
    assert_eq!(programs(Build::new().dir(folder.path("kernels"))), ["more/linked.cl", "real.cl"]);
}

#[test]
fn a_mistake_in_a_shared_header_is_shown_once_and_the_order_is_fixed() {
    let folder = Folder::new();
    folder.write("shared.h", "int f(void) { return shared_typo; }\n");
    for number in 10..70 {
        folder.write(format!("{number}.cl"), format!("#include \"shared.h\"\nint g(void) {{ return typo{number}; }}"));
    }
    let text = rendered(Build::new().dir(folder.path("")));
    assert_eq!(text.matches("return shared_typo").count(), 1);
    assert!(text.contains("in the programs `10.cl`, `11.cl`, `12.cl` and 57 more"), "{text}");
    let shown: Vec<u32> = text.split("return typo").skip(1).map(|rest| rest[..2].parse().unwrap()).collect();
    assert_eq!(shown, (10..59).collect::<Vec<_>>());
    assert!(text.ends_with("error: 11 of 61 errors are not shown\n\n"), "{text}");
}
