//! The built-in functions of OpenCL C and its extensions.

mod signature;

pub use signature::*;

use crate::target::Target;

/// The built-in function called `name`, in any version and with any extension.
pub fn lookup(_name: &str) -> Option<Builtin> {
    None
}

/// Every name that [`lookup`] knows.
pub fn names() -> Vec<String> {
    Vec::new()
}

/// Whether `name` may be a function, type or constant of the vendor's extension called `extension`, whose signatures
/// are not in the table.
pub fn belongs_to_vendor(_name: &str, _extension: &str) -> bool {
    false
}

/// The vendor's extension that `name` is known to belong to.
pub fn vendor_extension(_name: &str) -> Option<&'static str> {
    None
}

impl Gate {
    /// What `target` lacks, or `None` if it passes.
    pub fn unmet(&self, _target: &Target) -> Option<Unmet> {
        None
    }
}
