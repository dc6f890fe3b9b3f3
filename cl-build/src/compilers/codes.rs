//! What is reported about outside compilers.

use cl_build_frontend::diagnostic::codes;

codes! {
    /// Clang or a device's compiler reported an error or a warning.
    ///
    /// The message is the compiler's own, and a note says which compilers gave it. The driver option `-w` silences
    /// their warnings, and `-Werror` makes them errors.
    error COMPILER = "compiler";

    /// An outside compiler crashed, ran out of time or memory, or failed without saying why.
    ///
    /// It would do the same inside your program. `CL_BUILD_TIME_LIMIT` and `CL_BUILD_MEMORY_LIMIT` raise the limits,
    /// and `CL_BUILD_DEVICE_FILTER` leaves a device out. The next build tries again.
    error COMPILER_FAILURE = "compiler-failure";

    /// Clang, a device or a tool that was asked for is not there.
    ///
    /// It is an error if that compiler is required, and otherwise a warning that its work is skipped.
    error UNAVAILABLE = "compiler-unavailable";

    /// A binary that was asked for could not be made, or a driver would not take it.
    ///
    /// The program is embedded without it, and is compiled from its source at run time. It is an error if the compiler
    /// that makes the binary is required, and otherwise a warning.
    error NO_BINARY = "no-binary";
}
