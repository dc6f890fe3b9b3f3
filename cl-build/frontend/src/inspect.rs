//! For tests: a program of one text, and its IR.

use std::path::{Path, PathBuf};

use crate::analysis::execute::evaluate;
use crate::analysis::races::phases::separates_reads_from_writes;
use crate::check::{FunctionId, analyze};
use crate::diagnostic::Finding;
use crate::flatten::{Bytes, Files};
use crate::ir::{print, verify};
use crate::parse::parse;
use crate::preprocess::preprocess;
use crate::target::Target;
use crate::typed::Typed;

/// A disk on which every path leads to this text.
pub struct OneFile<'a>(pub &'a str);

impl Files for OneFile<'_> {
    fn identify(&self, path: &Path) -> Option<PathBuf> {
        Some(path.into())
    }

    fn read(&self, _: &Path) -> std::io::Result<Bytes> {
        Ok(self.0.as_bytes().to_vec().into())
    }
}

/// A program that has no error.
pub struct Lowered<'a>(Typed<'a>);

/// Gives `look` the flattened `text`, or returns its first error.
pub fn with_lowered<T: Send>(
    text: &str,
    target: &Target,
    look: impl FnOnce(&Lowered) -> T + Send,
) -> Result<T, String> {
    crate::limits::with_deep_stack(|| {
        let mut findings = Vec::new();
        let source = preprocess(text, target, &mut findings);
        let tree = parse(text, &source, target, &mut findings);
        let semantics = analyze(&tree, &source, target, &[], &mut findings);
        match findings.into_iter().find(Finding::is_error) {
            Some(error) => Err(error.message),
            None => Ok(look(&Lowered(Typed::new(text, &source, &tree, &semantics, target)))),
        }
    })
}

impl Lowered<'_> {
    fn function(&self, name: &str) -> Option<FunctionId> {
        self.0.definitions().map(|(function, _)| function).find(|&function| self.0.name(function) == name)
    }

    pub fn print(&self, function: &str) -> Option<String> {
        Some(print(&self.0, &self.0.lowered(self.function(function)?)?.body))
    }

    /// Verifies every function, whether or not a kernel reaches it.
    pub fn verify(&self) -> Result<(), String> {
        let bodies = self.0.definitions().filter_map(|(function, _)| Some((function, self.0.lowered(function)?)));
        bodies.into_iter().try_for_each(|(function, lowered)| {
            verify(&lowered.body).map_err(|fault| format!("in `{}`: {fault}", self.0.name(function)))
        })
    }

    /// What `function` returns for these integers, if the analyses' interpreter can work it out.
    pub fn evaluate(&self, function: &str, arguments: &[i64]) -> Option<i64> {
        evaluate(&self.0, self.function(function)?, arguments)
    }

    /// Whether barriers are known to part all of `kernel`'s reads of local memory from all its writes.
    pub fn separates_reads_from_writes(&self, kernel: &str) -> Option<bool> {
        Some(separates_reads_from_writes(&self.0, self.function(kernel)?))
    }
}
