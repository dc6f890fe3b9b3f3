//! `variadic-macro`

use super::{Lint, Linter, Runs};
use crate::diagnostic::codes;
use crate::lang::Version;
use crate::target::Defect;

codes! {
    /// A macro takes `...` before OpenCL C 3.0.
    ///
    /// Earlier versions leave variadic macros out. Most drivers take them all the same, and NVIDIA's refuses the
    /// definition even if nothing uses it.
    ///
    /// ```cl,wrong
    /// #define TRACE(...) printf(__VA_ARGS__)
    /// ```
    ///
    /// ```cl,right
    /// #define TRACE(arguments) printf arguments
    /// ```
    portability VARIADIC_MACRO = "variadic-macro";
}

pub(super) const LINT: Lint = Lint { code: VARIADIC_MACRO, check, runs: Runs::IfOnOr(Defect::VariadicMacros) };

fn check(linter: &mut Linter) {
    if linter.has_defect || linter.program.target.version < Version::V3_0 {
        for &ellipsis in &linter.program.source.variadic_macros {
            linter
                .refusal(ellipsis, "a macro with `...` needs OpenCL C 3.0")
                .help("name each parameter, or pass the list in parentheses as one argument");
        }
    }
}
