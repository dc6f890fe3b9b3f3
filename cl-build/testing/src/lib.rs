//! What the tests of this workspace share.

mod folder;
mod page;
mod random;
mod scratch;
mod tools;

pub use folder::{Folder, Ran, assert_snapshot};
pub use random::Random;
pub use scratch::{Scratch, manifest, shared_target, workspace};
pub use tools::{clang, skip, tool};
