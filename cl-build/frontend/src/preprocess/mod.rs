//! The C99 preprocessor, for a flattened text in one configuration.

pub mod codes;
mod output;

pub use output::*;

use crate::diagnostic::Finding;
use crate::target::Target;

pub fn preprocess(_text: &str, _target: &Target, _findings: &mut Vec<Finding>) -> Preprocessed {
    Preprocessed::default()
}
