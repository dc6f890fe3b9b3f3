//! How large a program may be. Past a limit the answer is an error; below it, nothing overflows the stack.

use crate::diagnostic::codes;

/// Bytes in one file.
pub const FILE_BYTES: usize = 32 << 20;
/// Bytes in a flattened program.
pub const FLATTENED_BYTES: usize = 64 << 20;
/// Includes inside includes.
pub const INCLUDE_DEPTH: usize = 200;
/// Brackets, operators, statements, declarators or macro calls inside one another. Chains such as `a + b + c` and
/// `else if` do not nest.
pub const NESTING: usize = 2_000;
/// Tokens after preprocessing. The tree of so many fits in 1 GiB, whatever they are.
pub const TOKENS: usize = 4_000_000;
/// Tokens that macros may make on the way there.
pub const EXPANDED_TOKENS: usize = 8_000_000;
/// Errors reported for one program in one configuration.
pub const ERRORS: usize = 50;

/// Room for [`NESTING`] levels of the deepest recursion in an unoptimised build. Only the pages touched are resident.
const STACK_BYTES: usize = 48 << 20;

/// Runs `work` on a stack that holds whatever the limits allow, however small the caller's is.
pub(crate) fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let result = thread.expect("the system can start a thread").join();
        result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

codes! {
    /// The program is larger, or nests more deeply, than cl-build can check.
    ///
    /// The limits are far above what real programs need, so the usual cause is a macro or an include that repeats
    /// without end. The message says which limit was reached.
    error LIMIT = "limit";
}
