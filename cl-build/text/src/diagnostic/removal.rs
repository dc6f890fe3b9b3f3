//! The remedy for a character that cannot be seen.

use super::{Edit, Remedy};
use crate::lex::{is_invisible, is_space, tokenize};
use crate::symbol::Symbols;
use crate::token::Span;

pub fn has_no_width(character: char) -> bool {
    (is_invisible(character) || character.is_control()) && !is_space(character)
}

/// Removes the character at `span` of `text`, or makes it a plain space. That is certain if the tokens stay as they are.
pub fn removal(text: &str, span: Span) -> Remedy {
    let (before, rest) = text.split_at(span.start as usize);
    let (own, after) = rest.split_at((span.end - span.start) as usize);
    let (title, text) = if own.starts_with(is_space) { ("write a space", " ") } else { ("remove it", "") };
    // Of a run, the last character is the one that parts its neighbours.
    let next = after.chars().next().unwrap_or('\n');
    let joins = |previous: char| {
        let pair = tokenize(&String::from_iter([previous, next]), &mut Symbols::default());
        let is_name = previous.is_alphanumeric() || previous == '_';
        (!is_space(previous) && !is_space(next) && pair.is_none_or(|tokens| tokens.len() < 2))
            || (is_name && next == '(' && is_macro_head(before))
    };
    let previous = || before.chars().rev().find(|&character| !has_no_width(character));
    let proof = if before.ends_with('\\') || (text.is_empty() && !has_no_width(next) && previous().is_some_and(joins)) {
        Err("what stands on its two sides would then be joined".into())
    } else {
        Ok(())
    };
    Remedy::new(title, vec![Edit { span, text: text.into(), anchor: None }], proof)
}

/// Whether `before` ends with the name in a `#define`, which a `(` would give parameters.
fn is_macro_head(before: &str) -> bool {
    before.split_whitespace().nth_back(1).is_some_and(|word| word.ends_with("define"))
}
