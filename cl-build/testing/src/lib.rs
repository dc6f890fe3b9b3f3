//! What the tests of this workspace share.

mod random;
mod tools;

pub use random::Random;
pub use tools::{clang, skip, tool};
