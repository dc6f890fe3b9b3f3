//! `vector-subscript`

use super::walk::is_plain_text;
use super::{Lint, Linter, Runs};
use crate::ast::ExprKind;
use crate::check::Value;
use crate::diagnostic::{Edit, codes};
use crate::token::{ExpansionId, TokenId, TokenRange};
use crate::types::Kind;

codes! {
    /// A vector is indexed like an array.
    ///
    /// That is an extension of clang's. In OpenCL C a lane is named, and one that is chosen at run time is taken with
    /// `shuffle` or from an array.
    ///
    /// ```cl,wrong
    /// float green(float4 colour) { return colour[1]; }
    /// ```
    ///
    /// ```cl,right
    /// float green(float4 colour) { return colour.s1; }
    /// ```
    portability VECTOR_SUBSCRIPT = "vector-subscript";
}

pub(super) const LINT: Lint = Lint { code: VECTOR_SUBSCRIPT, check, runs: Runs::IfOn };

fn check(linter: &mut Linter) {
    let (program, tree) = (linter.program, linter.program.tree);
    for expr in program.exprs() {
        let ExprKind::Index { base, index } = tree[expr].kind else { continue };
        let Kind::Vector(_, lanes) = program.kind(base) else { continue };
        let brackets = TokenRange { first: TokenId(tree[base].range.last.0 + 1), last: tree[expr].range.last };
        let span = program.source.span(brackets);
        let message = format!("OpenCL C has no subscript for {}", program.show(program.ty(base).unqualified()));
        let finding = linter.warn(span, message);
        match (tree[index].kind, program.semantics.expr(index).value) {
            // A macro may be given an array elsewhere.
            (ExprKind::Number(_), Value::Int(lane))
                if lane < lanes.into() && span.expansion == ExpansionId::NONE && is_plain_text(program, brackets) =>
            {
                finding.fix("name the lane", vec![Edit { span, text: format!(".s{lane:x}") }])
            }
            _ => finding.help("name the lane, as in `.s0`, or store the vector in an array and index that"),
        };
    }
}
