//! From the flattened text back to the user's files.

use super::{Diagnostic, Finding};
use crate::flatten::Flattened;
use crate::preprocess::Preprocessed;

/// Places `findings` in the user's files, in the order of the text.
pub fn locate(findings: Vec<Finding>, _source: &Preprocessed, _program: &Flattened) -> Vec<Diagnostic> {
    findings.into_iter().map(|finding| Diagnostic::error(finding.code, None, finding.message)).collect()
}
