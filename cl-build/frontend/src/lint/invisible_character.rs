//! `invisible-character`

use super::{Lint, Linter, Runs};
use crate::diagnostic::{codes, removal};
use crate::lex;
use crate::symbol::Symbols;
use crate::target::Defect;
use crate::token::{Span, TokenKind};

codes! {
    /// The code holds a character that cannot be seen, such as a no-break space.
    ///
    /// They come with text that is copied from a web page or a document. Clang takes some for a space, and other
    /// drivers refuse the program at a line that looks right. Comments may hold anything. In a literal, only the
    /// characters that reorder the text around them are reported.
    ///
    /// ```cl,wrong
    /// __constant int SEED = 4;
    /// ```
    ///
    /// ```cl,right
    /// __constant int SEED = 4;
    /// ```
    lint INVISIBLE_CHARACTER = "invisible-character";
}

pub(super) const LINT: Lint =
    Lint { code: INVISIBLE_CHARACTER, check, runs: Runs::IfOnOr(Defect::InvisibleCharacters) };

fn check(linter: &mut Linter) {
    let (text, found) = (linter.program.text, &linter.program.source.invisible_characters);
    let literals = if found.is_empty() { Vec::new() } else { literals(text) };
    for &span in found {
        let Some(character) = text[span.start as usize..].chars().next() else { continue };
        let message = format!("there is an invisible character, U+{:04X}, here", character as u32);
        let earlier = &literals[..literals.partition_point(|literal| literal.start <= span.start)];
        if earlier.last().is_none_or(|literal| literal.end <= span.start) {
            // A driver meets one in a macro only where that is used.
            let is_code = linter.has_defect && !is_in_directive(linter.program.text, span);
            linter.refusal_if(is_code, span, message).fix(removal(text, span));
        } else if matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            linter.warn(span, message).note("it changes the order in which an editor shows this line");
        }
    }
}

fn is_in_directive(text: &str, span: Span) -> bool {
    let mut lines = text[..span.start as usize].rsplit('\n');
    let own = lines.next().unwrap_or_default();
    lines.take_while(|line| line.ends_with('\\')).last().unwrap_or(own).trim_start().starts_with('#')
}

fn literals(text: &str) -> Vec<Span> {
    let tokens = lex::tokenize(text, &mut Symbols::default()).unwrap_or_default().into_iter();
    tokens.filter(|token| matches!(token.kind, TokenKind::String | TokenKind::Char)).map(|token| token.span).collect()
}
