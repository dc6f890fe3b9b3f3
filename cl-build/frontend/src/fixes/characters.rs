//! The stray characters that are removed without having been reported.

use super::Request;
use crate::diagnostic::{Finding, Level, has_no_width, removal};
use crate::lex::tokenize;
use crate::preprocess::codes::STRAY_CHARACTER;
use crate::symbol::Symbols;
use crate::token::TokenKind;

/// Only a line's first stray character is reported. If one of `findings` is, these are the remedies for all.
pub(super) fn further_strays(text: &str, findings: &[Finding]) -> Vec<Request> {
    if !findings.iter().any(|finding| finding.code == STRAY_CHARACTER && finding.fix.is_some()) {
        return Vec::new();
    }
    let tokens = tokenize(text, &mut Symbols::default()).unwrap_or_default().into_iter();
    let strays =
        tokens.filter(|it| it.kind == TokenKind::Invalid && text[it.span.start as usize..].starts_with(has_no_width));
    let request = |span| Request {
        code: STRAY_CHARACTER,
        level: Level::Error,
        span,
        remedy: removal(text, span),
        is_wanted: true,
    };
    strays.map(|token| request(token.span)).collect()
}
