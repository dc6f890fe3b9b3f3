//! Inlines `#include`s, and leaves all else for the driver.
//!
//! Whatever macros a driver or a host adds, the flattened text preprocesses to the same tokens as the files. So the
//! flattener walks every branch that it cannot prove dead, knowing each macro as defined, undefined or open. An include
//! there is inlined each time that it is met, unless its guard is known to be defined; one that cannot be inlined
//! becomes an `#error`, which matters only to a driver that comes to it. `#line` keeps each line's number.
//! Where that would repeat headers exponentially often, they are [shared](sharing) instead.
//!
//! Not kept: the spelling of `__FILE__`; `__INCLUDE_LEVEL__`; `__LINE__` in the condition of `#elif`, or after a
//! `#line` in an open branch; what a header includes, if a host predefines its guard without declaring that;
//! `_Pragma("once")` anywhere but on a line of its own; and clang's ignoring `#pragma once` in the main file.

mod askers;
mod blocks;
mod branches;
mod choices;
pub mod codes;
mod defines;
mod guards;
mod has_include;
mod import;
mod include;
mod knowledge;
mod outline;
mod program;
mod renaming;
mod scans;
mod search;
mod sharing;
mod sources;
mod template;
mod template_flags;
mod template_guards;
mod walk;
mod writer;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use renaming::Renaming;
pub use scans::Scans;

use crate::diagnostic::{Diagnostic, Finding};
use crate::limits;
use crate::preprocess::codes::ERROR_DIRECTIVE;
use crate::target::Define;

/// The contents of a file. Unlike `Arc<[u8]>`, it is made without a copy.
pub type Bytes = Arc<Vec<u8>>;

/// Where files come from. Flattening depends on nothing but its input and these answers, so whoever records them knows
/// which files were read, and where a new file would change the program.
pub trait Files: Sync {
    /// The identity of the file at `path`, the same however the path is spelt, or `None` if there is no such file.
    fn identify(&self, path: &Path) -> Option<PathBuf>;

    fn read(&self, path: &Path) -> io::Result<Bytes>;

    /// Where to keep what one program has found out about a file, for the next. No file may change while it is in use.
    fn scans(&self) -> Option<&Scans> {
        None
    }

    /// The names of what is in `folder`. They only serve to suggest a name for a file that is missing.
    fn list(&self, _folder: &Path) -> Vec<String> {
        Vec::new()
    }
}

/// One piece of a program.
#[derive(Clone, Debug, Hash)]
pub enum Part {
    File(PathBuf),
    Text {
        name: String,
        text: String,
    },
    /// A template under some defines and with some names changed, for it alone. `name` stands for this use of it in chains of includes.
    Instance {
        path: PathBuf,
        name: String,
        defines: Vec<Define>,
        renaming: Renaming,
    },
}

/// What to flatten.
#[derive(Clone, Debug, Default, Hash)]
pub struct Input {
    pub parts: Vec<Part>,
    pub include_dirs: Vec<PathBuf>,
    /// Written at the top of the text, in order.
    pub defines: Vec<Define>,
    /// The macros that the host may define at run time.
    pub runtime_defines: Vec<String>,
    /// Files below this folder are named from it.
    pub root: PathBuf,
    /// Folders below `root` whose paths differ between machines. Their files are named as if they were outside it.
    pub foreign: Vec<PathBuf>,
}

/// A file or a string that went into a program.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// As `#line` and the source map have it: unique in the program, and the same on every machine.
    pub name: String,
    /// `None` for a string.
    pub path: Option<PathBuf>,
    /// With `\n` line ends and no byte order mark. Its last line is ended.
    pub text: Arc<str>,
}

/// A program as one text.
#[derive(Clone, Debug, Default)]
pub struct Flattened {
    pub text: String,
    /// The source map, encoded.
    pub map: String,
    pub files: Vec<SourceFile>,
    /// With an error here, the text is incomplete and is not checked.
    pub diagnostics: Vec<Diagnostic>,
    /// The errors that were written as `#error` directives, by the byte of `text` at which each begins.
    pub deferred: Vec<(u32, Diagnostic)>,
}

impl Flattened {
    /// The error behind `finding`, if that is about an `#error` which flattening wrote.
    pub fn deferred_error(&self, finding: &Finding) -> Option<&Diagnostic> {
        let index = self.deferred.binary_search_by_key(&finding.span.start, |&(start, _)| start).ok()?;
        (finding.code == ERROR_DIRECTIVE).then(|| &self.deferred[index].1)
    }
}

pub fn flatten(input: &Input, files: &dyn Files) -> Flattened {
    limits::with_deep_stack(|| program::assemble(input, files))
}
