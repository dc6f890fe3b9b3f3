//! Temporary files for a test, and the results of the commands that it runs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A temporary folder. Its methods panic on failure.
pub struct Folder(tempfile::TempDir);

impl Folder {
    #[expect(clippy::new_without_default, reason = "making a folder is no default")]
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("cl-build-test-").tempdir().expect("a temporary folder can be made"))
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(relative).components().collect()
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, relative: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().expect("a file has a folder")).expect("the folder can be made");
        fs::write(path, content).expect("the file can be written");
        self
    }

    pub fn read(&self, relative: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(relative)).expect("the file can be read")
    }

    pub fn remove(&self, relative: impl AsRef<Path>) -> &Self {
        fs::remove_file(self.path(relative)).expect("the file can be removed");
        self
    }
}

/// A command that has finished.
#[derive(Debug)]
pub struct Ran {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    #[track_caller]
    pub fn exited(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn succeeded(self) -> Self {
        self.exited(0)
    }

    /// Asserts that it failed, and that its standard error has each of `parts`.
    #[track_caller]
    pub fn failed_with(self, parts: &[&str]) -> Self {
        assert_ne!(self.code, Some(0), "it should have failed:\n{}", self.stderr);
        self.said(parts)
    }

    /// Asserts that its standard error has each of `parts`.
    #[track_caller]
    pub fn said(self, parts: &[&str]) -> Self {
        for part in parts {
            assert!(self.stderr.contains(part), "no `{part}` in:\n{}", self.stderr);
        }
        self
    }
}

/// Asserts that the file at `path` holds `actual`. With `CL_BUILD_TEST_BLESS` set, it writes the file instead.
#[track_caller]
pub fn assert_snapshot(path: &Path, actual: &str) {
    if std::env::var_os("CL_BUILD_TEST_BLESS").is_some() {
        return fs::write(path, actual).expect("the snapshot can be written");
    }
    let expected = fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n");
    let line = expected.lines().zip(actual.lines()).take_while(|(expected, actual)| expected == actual).count();
    assert!(
        expected == actual,
        "{} differs from line {}; if this is right, run the test with CL_BUILD_TEST_BLESS=1:\n{}",
        path.display(),
        line + 1,
        actual.lines().skip(line).take(30).collect::<Vec<_>>().join("\n"),
    );
}
