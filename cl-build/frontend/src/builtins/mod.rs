//! The built-in functions of OpenCL C and its extensions, written from the specification.
//!
//! The table holds generic signatures, a file for each part of the library. A function's signatures are expanded when
//! it is looked up, each with a [`Gate`] that says which targets have it. Nothing is prepared at start-up, and a name
//! that is no builtin costs one hash.

mod atomics;
mod decoded;
mod effects;
mod enqueue;
mod family;
mod gate;
mod generic;
mod groups;
mod images;
mod math;
mod memory;
mod signature;
mod vendors;

pub(crate) use effects::LOCAL_FENCE;
pub use effects::{Effects, Group, Operation, PointerUse, Query, Varies};
#[cfg(feature = "capture")]
pub(crate) use family::names as listed_names;
pub use gate::{Gate, Unmet};
pub use signature::*;
pub use vendors::{comes_with, has_vendor_mark, similar_vendor_name, vendor_extension};

/// The built-in function called `name`, in any version and with any extension.
pub fn lookup(name: &str) -> Option<Builtin> {
    family::lookup(name).or_else(|| decoded::lookup(name))
}

/// What a call of the language's or a vendor's function called `name` does. No signature is expanded for this.
pub fn effects(name: &str) -> Option<Effects> {
    family::effects(name).or_else(|| decoded::effects(name)).or_else(|| vendors::effects(name))
}

/// Every name that [`lookup`] knows.
pub fn names() -> Vec<String> {
    family::names().map(String::from).chain(decoded::names()).collect()
}
