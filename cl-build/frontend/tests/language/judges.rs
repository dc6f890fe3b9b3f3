//! What clang says of a text.

use std::collections::BTreeMap;

use cl_build_frontend::lang::Version;

/// For each line that both clangs refuse, the newer one's message; and the lines that only one refuses.
pub struct Verdict {
    pub refused: BTreeMap<usize, String>,
    pub disputed: Vec<usize>,
}

/// `None` if the test is skipped.
pub fn verdict(text: &str, version: Version) -> Option<Verdict> {
    let (old, mut refused) = (errors(15, text, version)?, errors(19, text, version)?);
    let disputed: Vec<_> = old
        .keys()
        .chain(refused.keys())
        .copied()
        .filter(|line| old.contains_key(line) != refused.contains_key(line))
        .collect();
    refused.retain(|line, _| old.contains_key(line));
    Some(Verdict { refused, disputed })
}

fn errors(major: u32, text: &str, version: Version) -> Option<BTreeMap<usize, String>> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("main.cl"), text).unwrap();
    let mut clang = cl_build_testing::clang(major, &version.option())?;
    clang.args([
        "-fsyntax-only",
        "-ferror-limit=0",
        "-fno-caret-diagnostics",
        "-fno-spell-checking",
        "-fshow-overloads=best",
    ]);
    let output = clang.arg("main.cl").current_dir(&folder).output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(
        matches!(output.status.code(), Some(0 | 1)) && !log.contains("PLEASE submit"),
        "clang {major} died: {}",
        log.rsplit("PLEASE submit").next().unwrap_or_default()
    );
    let error = |line: &str| {
        let (place, message) = line.strip_prefix("main.cl:")?.split_once(": error: ")?;
        Some((place.split(':').next()?.parse().ok()?, message.to_owned()))
    };
    Some(log.lines().rev().filter_map(error).collect())
}
