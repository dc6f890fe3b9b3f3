//! `integer-recurrence`. The analysis is in [`crate::analysis::recurrence`], and the times behind it in `docs/lints.md`.

use super::walk::MacroCalls;
use super::{Lint, Linter, Runs};
use crate::analysis::recurrence::recurrences;
use crate::diagnostic::codes;
use crate::target::Defect;

codes! {
    /// A loop holds a long chain of integer operations in which variables feed each other.
    ///
    /// NVIDIA's optimiser tries to put such variables in closed form, in time that explodes with the length of the
    /// chain: seconds for 128 multiply-adds, longer than anyone waits for 1,024, and a crash of the calling process for
    /// 4,096. The lint reports a chain from where it costs a few seconds: 128 multiply-adds, 512 multiplications or
    /// 2,048 additions. Floats, vectors and hash rounds with `^`, shifts or `rotate` are not reported.
    ///
    /// ```cl,wrong
    /// #define X16(s) s s s s s s s s s s s s s s s s
    /// __kernel void churn(__global int *v) {
    ///     int a = v[0], b = v[1];
    ///     for (int turn = 0; turn < 64; turn++) { X16(X16(a = b * a + b; b = a * b + a;)) }
    ///     v[0] = a + b;
    /// }
    /// ```
    ///
    /// ```cl,right
    /// #define X16(s) s s s s s s s s s s s s s s s s
    /// __kernel void churn(__global int *v) {
    ///     int a = v[0], b = v[1];
    ///     #pragma unroll 1
    ///     for (int turn = 0; turn < 64 * 16; turn++) { X16(a = b * a + b; b = a * b + a;) }
    ///     v[0] = a + b;
    /// }
    /// ```
    lint INTEGER_RECURRENCE = "integer-recurrence";
}

pub(super) const LINT: Lint = Lint { code: INTEGER_RECURRENCE, check, runs: Runs::IfOnOr(Defect::IntegerRecurrences) };

fn check(linter: &mut Linter) {
    let (program, source) = (linter.program, linter.program.source);
    if program.target.optimization_disabled {
        return;
    }
    let mut calls = None;
    for found in recurrences(program) {
        let token = program.tree[found.at].range.first;
        let call = calls.get_or_insert_with(|| MacroCalls::new(source)).around(token);
        let (count, operations) = found.chain.description();
        let message = format!("a chain of {count} dependent integer {operations} in a loop stalls NVIDIA's compiler");
        let at = call.map_or(program.span(found.at), |call| call.span);
        linter
            .refusal_if(found.chain.crashes(), at, message)
            .related(source.span(found.keyword), "in this loop")
            .help("repeat a short chain with a loop under `#pragma unroll 1`")
            .help("or move the chain into a function with `__attribute__((noinline))`");
    }
}
