//! `long-long`

use super::walk::{declarations, is_plain_text};
use super::{Lint, Linter, Runs};
use crate::ast::{Base, BinaryOp, ExprId, ExprKind};
use crate::check::Value;
use crate::diagnostic::{Edit, codes};
use crate::lang::Scalar;
use crate::literal::{self, Number};
use crate::target::Defect;
use crate::typed::Typed;

codes! {
    /// The program has the type `long long`, or a literal that ends in `LL`.
    ///
    /// In OpenCL C, `long` has 64 bits everywhere and `long long` is reserved. Clang makes it 128 bits wide, which some
    /// drivers compute slowly, some refuse, and one answers by ending the process.
    ///
    /// ```cl,wrong
    /// ulong scramble(ulong x) { return x * 0x9e3779b97f4a7c15ULL; }
    /// ```
    ///
    /// ```cl,right
    /// ulong scramble(ulong x) { return x * 0x9e3779b97f4a7c15UL; }
    /// ```
    portability LONG_LONG = "long-long";
}

pub(super) const LINT: Lint = Lint { code: LONG_LONG, check, runs: Runs::IfOnOr(Defect::LongLong) };

fn check(linter: &mut Linter) {
    let (program, source) = (linter.program, linter.program.source);
    let is_wide = |expr| matches!(program.semantics.types.arithmetic(program.ty(expr)), Some(Scalar::LongLong | Scalar::ULongLong));
    let wide: Vec<_> = program.exprs().filter(|&expr| is_wide(expr)).collect();
    let may_fix = !wide.iter().any(|&expr| takes_high_half(program, expr));
    for expr in wide {
        let range = program.tree[expr].range;
        let ExprKind::Number(symbol) = program.tree[expr].kind else { continue };
        let text = source.symbols.text(symbol);
        let Ok(Number::Integer { value, unsigned, longs: 2, decimal }) = literal::number(text) else { continue };
        let (span, is_compiled) = (source.span(range), program.is_reached(range.first) && !linter.dead.holds(expr));
        let finding = linter.refusal_if(is_compiled, span, format!("`{text}` is a `long long`, which OpenCL C reserves"));
        let fits = value <= if unsigned || !decimal { u64::MAX.into() } else { i64::MAX as u128 };
        match text.rfind(['l', 'L']).filter(|_| may_fix && fits && is_plain_text(program, range)) {
            Some(last) => {
                let text = [&text[..last], &text[last + 1..]].concat();
                finding.fix("`long` has 64 bits", vec![Edit { span, text }])
            }
            None => finding.help("`long` has 64 bits: write `L` or `UL`, and use `mul_hi` for the high half of a product"),
        };
    }
    declarations(program, &mut |specifiers, _| {
        if let Base::Scalar(Scalar::LongLong | Scalar::ULongLong) = specifiers.base {
            linter
                .warn(source.span(specifiers.base_token), "OpenCL C reserves `long long`")
                .help("write `long` or `ulong`, which have 64 bits");
        }
    });
}

/// Whether `expr` shows that the program counts on 128 bits.
fn takes_high_half(program: &Typed, expr: ExprId) -> bool {
    matches!(program.tree[expr].kind, ExprKind::Binary { op: BinaryOp::Shl | BinaryOp::Shr, right, .. }
        if matches!(program.semantics.expr(right).value, Value::Int(64..)))
}
