//! `runaway-expansion`

use super::walk::MacroCalls;
use super::{Lint, Linter, Runs};
use crate::diagnostic::codes;
use crate::token::TokenId;

codes! {
    /// One call of a macro expands to 200,000 tokens or more.
    ///
    /// Macros that repeat their argument multiply when they are nested, and a few lines become megabytes that every
    /// user's driver must compile, in time that grows faster than their size.
    ///
    /// ```cl,wrong
    /// #define X16(s) s s s s s s s s s s s s s s s s
    /// void damp(__global float *v) { X16(X16(X16(X16(*v *= 0.5f;)))) }
    /// ```
    ///
    /// ```cl,right
    /// #define X16(s) s s s s s s s s s s s s s s s s
    /// void damp(__global float *v) { for (int i = 0; i < 4096; i++) { X16(*v *= 0.5f;) } }
    /// ```
    lint RUNAWAY_EXPANSION = "runaway-expansion";
}

pub(super) const LINT: Lint = Lint { code: RUNAWAY_EXPANSION, check, runs: Runs::IfOn };

const TOKENS: u32 = 200_000;

/// So long a run of tokens holds two multiples of half its length, so only those are looked at.
fn check(linter: &mut Linter) {
    let (program, source) = (linter.program, linter.program.source);
    let place = |token| source.outermost(source.token(TokenId(token)).span).start;
    let (step, mut calls) = (TOKENS / 2, None);
    for sample in (step..).step_by(step as usize).take_while(|&token| program.holds(TokenId(token).into())) {
        // Tokens that the user wrote out take at least a byte each.
        if place(sample).abs_diff(place(sample - step)) >= step / 2 {
            continue;
        }
        let calls = calls.get_or_insert_with(|| MacroCalls::new(source));
        let Some(call) = calls.around(TokenId(sample)) else { continue };
        let is_inside = |token: u32| program.holds(TokenId(token).into()) && calls.around(TokenId(token)) == Some(call);
        let (mut first, mut last) = (sample, sample);
        for stride in (0..24).rev().map(|power| 1 << power) {
            first = first.checked_sub(stride).filter(|&token| is_inside(token)).unwrap_or(first);
            last = Some(last + stride).filter(|&token| is_inside(token)).unwrap_or(last);
        }
        let count = last - first + 1;
        if count >= TOKENS {
            linter
                .warn(call.span, format!("this call of `{}` expands to {count} tokens", source.symbols.text(call.name)))
                .help("use a loop, or a function where a macro names its argument several times");
        }
    }
}
