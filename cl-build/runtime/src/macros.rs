//! `include_cl!`. It is declarative so that it can hand the procedural macro this crate's path, whatever the user has
//! renamed it to.

/// Embeds an OpenCL program that the build script has flattened and checked.
///
/// | Call | Gives |
/// |---|---|
/// | `include_cl!("saxpy.cl")` | a constant expression of type [`Program`](crate::Program) |
/// | `include_cl!(pub mod saxpy = "saxpy.cl");` | a module with `PROGRAM` and the program's typed bindings |
/// | `include_cl!(pub mod sim { step = "step.cl", draw = "draw.cl" });` | a module for each program, with shared types |
///
/// A program's name is its path below the `dir` that `build.rs` gave, its file name for `file`, or the name that it was
/// given there. Any other name is a compile error that says what to do.
#[macro_export]
macro_rules! include_cl {
    ($($call:tt)*) => {
        $crate::__private::expand! { $crate $($call)* }
    };
}
