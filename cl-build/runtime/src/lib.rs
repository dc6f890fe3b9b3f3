//! What `include_cl!` expands to.

mod source_map;

pub use source_map::Location;

/// What generated code and the other crates of cl-build use. It changes without notice.
#[doc(hidden)]
pub mod __private {
    pub use crate::source_map::{Inclusion, SourceMap, SourceMapBuilder};
}
