//! Each folder of `cases` is a program, `main.cl`, with an `expect` file: `verdict` is `accept` or `reject`, `at` is
//! the place of the first error, `define` and `include` are options, and each `try` lists macros that a host may add.

use std::path::{Path, PathBuf};

use cl_build_frontend::flatten::{Flattened, Input, flatten};
use cl_build_testing::clang;

use crate::support::{Disk, clang_tokens, define, errors, input, our_tokens, place};

struct Case {
    folder: PathBuf,
    expect: String,
}

impl Case {
    fn all() -> Vec<Self> {
        let folders = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/text/cases").read_dir().unwrap();
        let read =
            |folder: PathBuf| Some(Self { expect: std::fs::read_to_string(folder.join("expect")).ok()?, folder });
        let cases: Vec<Self> =
            folders.filter_map(|entry| read(entry.unwrap().path().canonicalize().unwrap())).collect();
        assert!(cases.len() > 20);
        cases
    }

    fn values(&self, key: &str) -> Vec<&str> {
        self.expect.lines().filter_map(|line| line.strip_prefix(key)?.strip_prefix(": ")).collect()
    }

    fn include_dirs(&self) -> Vec<PathBuf> {
        self.values("include").iter().map(|dir| self.folder.join(dir)).collect()
    }

    fn flatten(&self) -> Flattened {
        let defines = self.values("define").into_iter().map(define).collect();
        flatten(&Input { include_dirs: self.include_dirs(), defines, ..input(&self.folder) }, &Disk)
    }
}

#[test]
fn each_case_gets_its_verdict() {
    for case in Case::all() {
        let first: Vec<String> = errors(&case.flatten(), &[]).iter().take(1).map(place).collect();
        assert_eq!(first, case.values("at"), "{:?}", case.folder);
    }
}

#[test]
fn each_accepted_case_keeps_its_tokens() {
    for case in Case::all().iter().filter(|case| case.values("verdict") == ["accept"]) {
        let text = case.flatten().text;
        for added in [""].into_iter().chain(case.values("try")) {
            let added: Vec<&str> = added.split_whitespace().collect();
            let (Some(mut original), Some(alone)) = (clang(15, "CL1.2"), clang(15, "CL1.2")) else { return };
            original.arg(case.folder.join("main.cl"));
            case.include_dirs().iter().for_each(|dir| _ = original.arg("-I").arg(dir));
            let wanted = clang_tokens(original, None, &[case.values("define"), added.clone()].concat());
            assert!(wanted.is_some(), "{:?} with {added:?}", case.folder);
            assert_eq!(clang_tokens(alone, Some(&text), &added), wanted, "{:?} with {added:?}", case.folder);
            assert_eq!(our_tokens(&text, &added), wanted, "{:?} with {added:?}", case.folder);
        }
    }
}
