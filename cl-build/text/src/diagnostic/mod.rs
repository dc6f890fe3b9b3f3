//! Diagnostics as data. A [`Finding`] is about the flattened text. A [`Diagnostic`] is about the user's files, stands on
//! its own, and can be stored, compared and rendered.

mod code;
mod finding;
mod located;
mod nearest;
mod remedy;
mod removal;

pub use code::{Code, Kind, codes};
pub use finding::Finding;
pub use located::{Diagnostic, Excerpt, Fix, Label, Level, MacroCall, Replacement};
pub use nearest::{nearest, slips};
pub use remedy::{Caveat, Edit, Remedy};
pub use removal::{has_no_width, removal};
