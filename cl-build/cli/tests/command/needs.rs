//! `cl-build check --needs`

use cl_build_testing::Folder;

use crate::cl_build;

const PROGRAM: &str = "
kernel void blur(global double *v) { local float tile[TILE][TILE]; tile[0][0] = *v; }
kernel void copy(global int *v, int n) { v[0] = n; }
";

#[test]
fn the_tables_say_what_each_kernel_needs_and_who_has_it() {
    let folder = Folder::new();
    folder.write("main.cl", PROGRAM);
    let options = "--needs --runtime-define TILE=128 --profile pocl --profile nvidia --profile rusticl";
    let expected = "\
main.cl -D TILE=128

kernel  version  local bytes  constant bytes  argument bytes  features
blur    1.0      65536        0               8               fp64
copy    1.0      0            0               12              -

kernel  pocl  nvidia             rusticl
blur    yes   over local-memory  no fp64
copy    yes   (memory-limit)     (unavailable)

";
    assert_eq!(cl_build(&folder.path(""), &format!("check main.cl {options}")).exited(1).stdout, expected);
}

#[test]
fn without_a_profile_all_are_shown_and_none_fails_the_check() {
    let folder = Folder::new();
    folder.write("main.cl", PROGRAM);
    let tables = cl_build(&folder.path(""), "check main.cl --needs -D TILE=4").succeeded().stdout;
    assert!(["minimal-1.2", "intel-cpu", "no fp64", "no CL1.2"].iter().all(|word| tables.contains(word)), "{tables}");
    cl_build(&folder.path(""), "check main.cl --needs --message-format json").exited(2);
}
