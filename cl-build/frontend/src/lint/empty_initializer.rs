//! `empty-initializer`

use super::{Lint, Linter, Runs};
use crate::diagnostic::codes;

codes! {
    /// An initialiser is `{}`.
    ///
    /// That is C++, GNU C and C23, but not the C99 that OpenCL C builds on. Compilers that are not made from clang
    /// refuse it.
    ///
    /// ```cl,wrong
    /// int first(void) { int counts[4] = {}; return counts[0]; }
    /// ```
    ///
    /// ```cl,right
    /// int first(void) { int counts[4] = {0}; return counts[0]; }
    /// ```
    portability EMPTY_INITIALIZER = "empty-initializer";
}

pub(super) const LINT: Lint = Lint { code: EMPTY_INITIALIZER, check, runs: Runs::IfOn };

fn check(linter: &mut Linter) {
    let program = linter.program;
    for list in program.tree.lists.iter().filter(|list| list.elements.is_empty() && program.holds(list.range)) {
        linter
            .warn(program.source.span(list.range), "C99 has no empty initialiser")
            .help("give the first element, as in `{0}`; the others are then zero");
    }
}
