//! `implicit-int`

use super::walk::declarations;
use super::{Lint, Linter, Runs};
use crate::ast::Base;
use crate::diagnostic::codes;

codes! {
    /// A declaration names no type.
    ///
    /// C99 requires one. Older compilers take it for `int`, which is seldom what was meant, and those made from clang 16
    /// and later refuse it.
    ///
    /// ```cl,wrong
    /// float halve(float x) { const factor = 0.5f; return x * factor; }
    /// ```
    ///
    /// ```cl,right
    /// float halve(float x) { const float factor = 0.5f; return x * factor; }
    /// ```
    lint IMPLICIT_INT = "implicit-int";
}

pub(super) const LINT: Lint = Lint { code: IMPLICIT_INT, check, runs: Runs::IfOn };

fn check(linter: &mut Linter) {
    let program = linter.program;
    declarations(program, &mut |specifiers, declarator| {
        if let Base::Missing = specifiers.base {
            let (at, message) = match program.tree[declarator].name {
                Some(name) => (name, format!("`{}` is declared without a type", program.source.spelling(name))),
                None => (specifiers.first, "this names no type".into()),
            };
            linter.warn(program.source.span(at), message).help("write the type; some compilers take it for `int`");
        }
    });
}
