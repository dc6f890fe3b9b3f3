//! `redefined-builtin`

use super::{Lint, Linter, Runs};
use crate::builtins::{self, Builtin};
use crate::diagnostic::codes;
use crate::target::{Defect, Target};

codes! {
    /// A function or a kernel is defined with the name of a built-in function.
    ///
    /// Drivers declare the builtins in different ways, some as macros. With one the program's function hides the
    /// builtin, and the next refuses it as a conflicting declaration or renames the kernel.
    ///
    /// ```cl,wrong
    /// float mix(float a, float b, float t) { return a + (b - a) * t; }
    /// ```
    ///
    /// ```cl,right
    /// float blend(float a, float b, float t) { return a + (b - a) * t; }
    /// ```
    lint REDEFINED_BUILTIN = "redefined-builtin";
}

pub(super) const LINT: Lint = Lint { code: REDEFINED_BUILTIN, check, runs: Runs::IfOnOr(Defect::RedefinedBuiltins) };

fn check(linter: &mut Linter) {
    let program = linter.program;
    for (function, definition) in program.definitions() {
        let name = program.name(function);
        if !program.semantics[function].overloadable && is_builtin(name, program.target) {
            linter
                .refusal(program.source.span(definition.declarator.at), format!("`{name}` is a built-in function"))
                .help("give this another name, or remove it and use the builtin");
        }
    }
}

/// A program may well supply what came with a later version than its own.
fn is_builtin(name: &str, target: &Target) -> bool {
    let has = |gate: &builtins::Gate| gate.since <= target.version && gate.unmet(target).is_none();
    builtins::lookup(name).is_some_and(|builtin| match builtin {
        Builtin::Special(_, gate) => has(&gate),
        Builtin::Overloaded(overloads) => overloads.iter().any(|overload| has(&overload.gate)),
    })
}
