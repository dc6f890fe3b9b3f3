//! Embeds the OpenCL programs that `cl-build` has flattened and checked in the build script.
//!
//! `include_cl!` gives a [`Program`]: its source for any OpenCL binding, and the way from a driver's log back to the
//! files that it was written in.

#![warn(missing_docs)]

mod binary;
mod fields;
mod loader;
mod log;
#[cfg(feature = "macros")]
mod macros;
mod program;
mod source_map;
#[cfg(feature = "__store")]
mod store;

pub use binary::{Binary, BinaryFormat, DeviceIdentity};
pub use loader::{LoadError, Loader};
#[cfg(feature = "opencl3")]
pub use loader::{Loaded, Origin};
#[cfg(feature = "opencl3")]
pub use opencl3;
pub use program::Program;
pub use source_map::Location;

/// What generated code and the other crates of cl-build use. It changes without notice.
#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "macros")]
    pub use cl_build_macros::expand;

    pub use crate::binary::{Compiled, Condition, Fact, NVIDIA_PLATFORM, Offer, Variant};
    pub use crate::fields::{pack, unpack};
    #[cfg(feature = "opencl3")]
    pub use crate::loader::driver;
    pub use crate::log::{LogEntry, LogMapper, LogPosition, Severity};
    pub use crate::program::Embedded;
    pub use crate::source_map::{Inclusion, SourceMap, SourceMapBuilder};
    #[cfg(feature = "__store")]
    pub use crate::store::{Digest, Store};
}
