//! Inlines `#include`s, and leaves all else for the driver.

pub mod codes;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::target::Define;

/// Where files come from.
pub trait Files: Sync {
    /// The identity of the file at `path`, the same however the path is spelt, or `None` if there is no such file.
    fn identify(&self, path: &Path) -> Option<PathBuf>;

    fn read(&self, path: &Path) -> io::Result<Arc<[u8]>>;
}

/// One piece of a program.
#[derive(Clone, Debug, Hash)]
pub enum Part {
    File(PathBuf),
    Text { name: String, text: String },
}

/// What to flatten.
#[derive(Clone, Debug, Default)]
pub struct Input {
    pub parts: Vec<Part>,
    pub include_dirs: Vec<PathBuf>,
    /// Written at the top of the text, in order.
    pub defines: Vec<Define>,
    /// The macros that the host may define at run time.
    pub runtime_defines: Vec<String>,
    /// Files below this folder are named from it.
    pub root: PathBuf,
}

/// A file or a string that went into a program.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// As `#line` and the source map have it: unique in the program, and the same on every machine.
    pub name: String,
    /// `None` for a string.
    pub path: Option<PathBuf>,
    /// With `\n` line ends and no byte order mark.
    pub text: Arc<str>,
}

/// A program as one text.
#[derive(Clone, Debug, Default)]
pub struct Flattened {
    pub text: String,
    /// The source map, encoded.
    pub map: String,
    pub files: Vec<SourceFile>,
    /// Paths that were looked for and not found. A file that appears at one changes the program.
    pub absent: Vec<PathBuf>,
    /// With an error here, the text is incomplete and is not checked.
    pub diagnostics: Vec<Diagnostic>,
}

pub fn flatten(_input: &Input, _files: &dyn Files) -> Flattened {
    Flattened::default()
}
