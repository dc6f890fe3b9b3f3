//! Diagnostics as data. A stage reports a [`Finding`] about the flattened text; [`locate()`] makes it a [`Diagnostic`]
//! about the user's files, which stands on its own and can be stored, compared and rendered.

mod code;
mod finding;
mod locate;
mod located;

pub(crate) use code::codes;
pub use code::{Code, Kind};
pub use finding::{Edit, Finding};
pub use locate::locate;
pub use located::{Diagnostic, Excerpt, Fix, Label, Level, MacroCall, Replacement};
