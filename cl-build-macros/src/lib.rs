//! The `include_cl!` macro.
