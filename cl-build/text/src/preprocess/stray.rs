//! Explains text that reaches the parser and is no token of C.

use super::codes::{NOT_UTF8, STRAY_CHARACTER, UNCLOSED_COMMENT, UNCLOSED_LITERAL};
use crate::diagnostic::{Finding, removal};
use crate::lex::is_invisible;
use crate::token::{Span, TokenKind};

/// What decoding puts in the place of bytes that are not UTF-8.
const UNDECODED: char = char::REPLACEMENT_CHARACTER;
const SAVE_AS_UTF8: &str = "save the file as UTF-8";

pub(crate) fn unclosed_comment(start: usize) -> Finding {
    Finding::new(UNCLOSED_COMMENT, Span::of_text(start, start + 2), "this comment has no `*/` in its file")
}

/// The error for an `Invalid` token that is spelt `text`, at `span` of `program`.
pub(super) fn invalid_token(text: &str, program: &str, span: Span) -> Finding {
    let character = text.trim_start_matches('L').chars().next().unwrap_or(UNDECODED);
    let code = format!("U+{:04X}", character as u32);
    let stray = |message: String| Finding::new(STRAY_CHARACTER, span, message);
    let mut finding;
    match (character, look_alike(character)) {
        ('"' | '\'', _) => {
            finding =
                Finding::new(UNCLOSED_LITERAL, span, format!("this literal has no closing `{character}` on its line"));
        }
        (UNDECODED, _) => {
            finding = stray("these bytes are not UTF-8".into());
            finding.help(SAVE_AS_UTF8);
        }
        ('\\', _) => {
            finding = stray("stray `\\`".into());
            finding.note("a backslash joins two lines only if nothing follows it on its own");
        }
        (_, Some((name, plain))) => {
            finding = stray(format!("`{character}` ({code}) is {name}, not `{plain}`"));
            finding.note("word processors and web pages put such characters in the place of plain ones");
            finding.help(format!("write `{plain}`"));
        }
        _ if is_invisible(character) || character.is_control() => {
            finding = stray(format!("there is an invisible character, {code}, here"));
            finding.fix = span.is_written().then(|| removal(program, span));
        }
        _ if character.is_ascii() => finding = stray(format!("`{character}` means nothing in OpenCL C")),
        _ => finding = stray(format!("`{character}` ({code}) means nothing in OpenCL C")),
    }
    finding
}

/// What a character is called, and the one in ASCII that it is mistaken for.
fn look_alike(character: char) -> Option<(&'static str, char)> {
    Some(match character {
        '\u{201c}'..='\u{201f}' | '\u{2033}' | '«' | '»' => ("a typographic (smart) quote", '"'),
        '\u{2018}'..='\u{201b}' | '\u{2032}' | '´' => ("a typographic (smart) quote", '\''),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => ("a typographic dash", '-'),
        '×' | '\u{2217}' => ("a multiplication sign", '*'),
        '\u{37e}' => ("a Greek question mark", ';'),
        '\u{ff01}'..='\u{ff5e}' => ("a full-width character", char::from_u32(character as u32 - 0xfee0)?),
        _ => return None,
    })
}

/// The finding for a literal that held bytes which are not UTF-8, and so no longer has its value.
pub(super) fn undecoded_literal(kind: TokenKind, text: &str, span: Span) -> Option<Finding> {
    let code = if kind == TokenKind::Char { STRAY_CHARACTER } else { NOT_UTF8 };
    text.contains(UNDECODED).then(|| {
        let mut finding = Finding::new(code, span, "this literal holds bytes that are not UTF-8");
        finding.note("the driver is given U+FFFD in their place");
        finding.help(format!("{SAVE_AS_UTF8}, or write such a byte as an escape like `\\xe9`"));
        finding
    })
}
