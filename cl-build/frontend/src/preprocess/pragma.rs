//! `#pragma` and `_Pragma` (C99 6.10.6 and 6.10.9). Like a driver, this passes over those that it does not know.

use super::codes::{ERROR_DIRECTIVE, INVALID_DIRECTIVE};
use super::expand::Expander;
use super::{Cause, Pragma, PragmaKind, Reader};
use crate::lex::tokenize;
use crate::symbol::{Symbol, Symbols};
use crate::token::{Span, Token, TokenKind};

/// The state of `#pragma pack`.
#[derive(Default)]
pub(super) struct Packing {
    current: Option<u32>,
    /// What `push` has saved, and the label that it was given.
    saved: Vec<(Option<u32>, Option<Symbol>)>,
}

/// The macro that the operand of `push_macro` or `pop_macro` names.
pub(crate) fn saved_macro(operand: &[Token], symbols: &mut Symbols) -> Option<Symbol> {
    let [open, name, close, ..] = operand else { return None };
    let is_valid = [open.kind, name.kind, close.kind] == [TokenKind::LParen, TokenKind::String, TokenKind::RParen];
    let name = is_valid.then(|| destringize(symbols.text(name.symbol)))?;
    Some(symbols.intern(&name))
}

/// The text that a string literal holds for `_Pragma`.
pub(crate) fn destringize(literal: &str) -> String {
    let inner = &literal.trim_start_matches('L')[1..];
    inner[..inner.len() - 1].split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}

impl Reader<'_> {
    /// Reads and obeys `_Pragma("...")`, whose `name` has been read.
    pub(super) fn pragma_operator(&mut self, expander: &mut Expander, name: Token) {
        let mut text = String::new();
        for kind in [TokenKind::LParen, TokenKind::String, TokenKind::RParen] {
            let token = expander.next(self);
            if token.kind != kind {
                expander.report(INVALID_DIRECTIVE, name.span, "`_Pragma` takes one string literal in parentheses");
                return;
            } else if kind == TokenKind::String {
                text = destringize(expander.symbols.text(token.symbol));
            }
        }
        let mut tokens = tokenize(&text, &mut expander.symbols).unwrap_or_default();
        tokens.iter_mut().for_each(|token| token.span = name.span);
        self.pragma(expander, &tokens, name.span);
    }

    pub(super) fn pragma(&mut self, expander: &mut Expander, tokens: &[Token], span: Span) {
        let words: Vec<&str> = tokens.iter().take(5).map(|token| token.spelling(&expander.symbols)).collect();
        let kind = match words[..] {
            ["OPENCL", "EXTENSION", _, ":", state @ ("enable" | "disable")] => {
                PragmaKind::Extension { name: tokens[2].symbol, enable: state == "enable" }
            }
            ["nounroll", ..] => PragmaKind::NoUnroll,
            ["unroll", ..] => {
                let mut count = expander.expand_all(self, &tokens[1..]);
                count.retain(|token| !matches!(token.kind, TokenKind::LParen | TokenKind::RParen));
                PragmaKind::Unroll(if let [only] = count[..] { Some(only) } else { None })
            }
            ["pack", ..] => {
                let (operand, cause) =
                    self.tracing(expander, |reader, expander| expander.expand_all(reader, &tokens[1..]));
                let cause = expander.causes.either(cause, self.branch_cause());
                if self.packing.obey(&operand, &expander.symbols).is_none() {
                    return;
                }
                // A `push` saves the doubt about the packing, and a `pop` may bring it back.
                let is_relative = operand.iter().any(|token| token.kind == TokenKind::Name);
                let earlier = if is_relative { self.packed_since.1 } else { Cause::NONE };
                self.change_packing(expander.causes.either(cause, earlier));
                PragmaKind::Pack(self.packing.current)
            }
            [verb @ ("push_macro" | "pop_macro"), ..] => {
                let is_push = verb == "push_macro";
                match saved_macro(&tokens[1..], &mut expander.symbols) {
                    Some(name) if is_push => self.table.push(name),
                    Some(name) => {
                        self.table.pop(name);
                        self.table.might_set(expander, name, self.branch_cause());
                    }
                    None => {
                        let message = "this pragma takes a macro's name as a string literal in parentheses";
                        expander.report(INVALID_DIRECTIVE, span, message);
                    }
                }
                return;
            }
            ["GCC", "error", "(", text, ..] | ["GCC", "error", text, ..] => {
                let message = text.trim_matches('"').to_string();
                expander.report(ERROR_DIRECTIVE, span, message);
                return;
            }
            _ => return,
        };
        self.pragmas.push(Pragma { kind, span, next: self.next_id() });
    }
}

impl Packing {
    /// `"(" [number | ("push" | "pop") ["," label] ["," number]] ")"`. Drivers ignore any other operand.
    fn obey(&mut self, operand: &[Token], symbols: &Symbols) -> Option<()> {
        let [Token { kind: TokenKind::LParen, .. }, inner @ .., Token { kind: TokenKind::RParen, .. }] = operand else {
            return None;
        };
        let (mut verb, mut label, mut size) = (None, None, None);
        for item in inner.split(|token| token.kind == TokenKind::Comma).filter(|_| !inner.is_empty()) {
            match *item {
                [Token { kind: TokenKind::Number, symbol, .. }] if size.is_none() => {
                    size =
                        Some(symbols.text(symbol).parse().ok().filter(|size| matches!(size, 0 | 1 | 2 | 4 | 8 | 16))?);
                }
                [Token { kind: TokenKind::Name, symbol, .. }] if size.is_none() && label.is_none() => match verb {
                    None => verb = Some(symbols.text(symbol)),
                    Some(_) => label = Some(symbol),
                },
                _ => return None,
            }
        }
        match verb {
            None => self.current = None,
            Some("push") => self.saved.push((self.current, label)),
            Some("pop") => {
                if let Some(index) = self.saved.iter().rposition(|saved| label.is_none() || saved.1 == label) {
                    self.current = self.saved[index].0;
                    self.saved.truncate(index);
                }
            }
            Some(_) => return None,
        }
        if let Some(size) = size {
            self.current = Some(size).filter(|&size| size != 0);
        }
        Some(())
    }
}
