//! Braces that do not pair up.
//!
//! After a missing or a stray brace everything is read in the wrong scope, and the first error may come much later.
//! Indentation usually shows where the mistake is.

use crate::diagnostic::Finding;
use crate::preprocess::Preprocessed;
use crate::token::{Span, TokenKind};

/// If the braces do not pair up, keeps only the first of the findings that may follow from that, and has it point at
/// the likely cause.
pub(crate) fn blame_unmatched_brace(text: &str, source: &Preprocessed, findings: &mut Vec<Finding>) {
    let Some(Suspect { span, label }) = suspect(text, source) else { return };
    let position = |finding: &Finding| source.outermost(finding.span).start;
    findings.sort_by_cached_key(position);
    let first = findings.partition_point(|finding| position(finding) < source.outermost(span).start);
    findings.truncate(first + 1);
    if let Some(finding) = findings.get_mut(first).filter(|finding| finding.span != span) {
        finding.related(span, label);
    }
}

struct Suspect {
    span: Span,
    label: &'static str,
}

fn suspect(text: &str, source: &Preprocessed) -> Option<Suspect> {
    let braces = || source.tokens.iter().filter(|token| matches!(token.kind, TokenKind::LBrace | TokenKind::RBrace));
    let surplus: i64 = braces().map(|brace| if brace.kind == TokenKind::LBrace { 1 } else { -1 }).sum();
    if surplus == 0 {
        return None;
    }
    let line_starts: Vec<usize> = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let indent = |span: Span| {
        let line = line_starts.partition_point(|&start| start <= source.outermost(span).start as usize) - 1;
        text[line_starts[line]..].bytes().take(256).take_while(|byte| matches!(byte, b' ' | b'\t')).count()
    };
    let unclosed = |span| Suspect { span, label: "this may lack its `}`" };
    let stray = |span| Suspect { span, label: "this may lack its `{`" };

    // The first ill-indented pair since the last place where all braces were closed at the margin.
    let (mut open, mut misaligned) = (Vec::new(), None);
    for brace in braces() {
        if brace.kind == TokenKind::LBrace {
            open.push(brace.span);
            continue;
        }
        let Some(opener) = open.pop() else { return misaligned.or(Some(stray(brace.span))) };
        let (opened_at, closed_at) = (indent(opener), indent(brace.span));
        if surplus > 0 && closed_at < opened_at {
            misaligned.get_or_insert(unclosed(opener));
        } else if surplus < 0 && closed_at > opened_at {
            misaligned.get_or_insert(stray(brace.span));
        }
        if open.is_empty() && closed_at <= opened_at {
            misaligned = None;
        }
    }
    misaligned.or(open.first().map(|&opener| unclosed(opener)))
}
