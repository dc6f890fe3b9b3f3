//! Reporting a syntax error, and finding a place to go on from.
//!
//! One mistake gives one error. A `;` missing at the end of a line is supplied. Otherwise the whole statement, member
//! or declaration is dropped and listed in [`Tree::skipped`](crate::ast::Tree::skipped), so that the checker does not
//! miss the names it would have declared.

use super::keyword::Keyword;
use super::{Parsed, Parser, Reported, codes};
use crate::diagnostic::{Code, Finding};
use crate::limits;
use crate::token::{Span, TokenId, TokenKind};

impl Parser<'_> {
    /// Reports an error at `span` with `details` added, unless it follows from an earlier one.
    pub(super) fn report(
        &mut self,
        code: &'static Code,
        span: Span,
        message: String,
        details: impl FnOnce(&mut Finding),
    ) -> Reported {
        let follows = [self.previous(), self.here()].map(|id| self.source.token(id)).iter().any(|token| {
            token.kind == TokenKind::Invalid
                || (token.kind == TokenKind::Name && self.misused_keywords.contains(&token.symbol))
        });
        if !follows && !self.halted {
            details(Finding::new(code, span, message).add_to(self.findings));
            if self.findings.len() > limits::ERRORS {
                self.halt();
            }
        }
        Reported
    }

    pub(super) fn error(&mut self, code: &'static Code, at: TokenId, message: String) -> Reported {
        self.report(code, self.source.span(at), message, |_| {})
    }

    fn halt(&mut self) {
        self.halted = true;
        self.seek(self.tokens.len() - 1);
    }

    pub(super) fn too_deep(&mut self) -> Reported {
        self.error(limits::LIMIT, self.here(), format!("this nests more than {} levels deep", limits::NESTING));
        self.halt();
        Reported
    }

    fn found(&self) -> String {
        match self.kind {
            TokenKind::End => "the end of the program".into(),
            TokenKind::String => "a string".into(),
            _ if self.keyword != Keyword::None => format!("the keyword `{}`", self.source.spelling(self.here())),
            _ => format!("`{}`", self.source.spelling(self.here())),
        }
    }

    /// The current token, or the last if the program has ended.
    fn place(&self) -> Span {
        self.source.span(if self.at(TokenKind::End) { self.previous() } else { self.here() })
    }

    pub(super) fn expected(&mut self, what: &str) -> Reported {
        let message = format!("expected {what}, found {}", self.found());
        self.report(codes::SYNTAX, self.place(), message, |finding| {
            finding.label(format!("expected {what}"));
        })
    }

    /// A punctuator belongs just after the previous token, however far away the next one is.
    pub(super) fn expected_punctuator(&mut self, kind: TokenKind) -> Reported {
        let wanted = kind.punctuator().unwrap_or_default();
        let previous = self.source.span(self.previous());
        let (next, apart) = (self.place(), self.starts_line() && !self.at(TokenKind::End));
        let message = format!("expected `{wanted}`, found {}", self.found());
        self.report(codes::SYNTAX, Span { start: previous.end, ..previous }, message, |finding| {
            finding.label(format!("expected `{wanted}` here"));
            if apart {
                finding.related(next, "before this");
            }
        })
    }

    pub(super) fn unclosed(&mut self, kind: TokenKind, open: TokenId) -> Reported {
        let wanted = kind.punctuator().unwrap_or_default();
        let (open, message) = (self.source.span(open), format!("expected `{wanted}`, found {}", self.found()));
        self.report(codes::SYNTAX, self.place(), message, |finding| {
            finding.label(format!("expected `{wanted}`")).related(open, "to close this");
        })
    }

    pub(super) fn expected_name(&mut self) -> Reported {
        if self.keyword.is_opencl_only() {
            self.keyword_as_name(self.here())
        } else if self.keyword_at(self.previous().0 as usize).is_opencl_only() && ends_declarator(self.kind) {
            self.keyword_as_name(self.previous())
        } else {
            self.expected("a name")
        }
    }

    pub(super) fn keyword_as_name(&mut self, keyword: TokenId) -> Reported {
        let message = format!("`{}` is a keyword in OpenCL C, and cannot be a name", self.source.spelling(keyword));
        self.report(codes::KEYWORD_AS_NAME, self.source.span(keyword), message, |finding| {
            finding.help("choose another name");
        });
        self.misused_keywords.push(self.source.token(keyword).symbol);
        Reported
    }

    /// Reads the `;` that ends a statement or a declaration.
    pub(super) fn semicolon(&mut self) -> Parsed<()> {
        if self.eat(TokenKind::Semi) {
            return Ok(());
        }
        let only_forgotten = self.at(TokenKind::RBrace) || (self.at(TokenKind::Name) && self.starts_line());
        let reported = self.expected_punctuator(TokenKind::Semi);
        if only_forgotten { Ok(()) } else { Err(reported) }
    }

    /// Whether the user's text has a line break between the previous token and the current one.
    pub(super) fn starts_line(&self) -> bool {
        let [before, after] = [self.previous(), self.here()].map(|id| self.source.outermost(self.source.span(id)));
        self.text.get(before.end as usize..after.start as usize).is_some_and(|gap| gap.contains('\n'))
    }

    /// Parses a statement, member or declaration. After an error, skips to its end and gives `None`.
    pub(super) fn recovering<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Option<T> {
        let (first, depth, scopes) = (self.here(), self.depth, self.names.depth());
        if let Ok(node) = parse(self) {
            return Some(node);
        }
        self.depth = depth;
        self.names.leave_to(scopes);
        if !self.halted {
            self.skip_construct(first);
        }
        self.tree.skipped.push(self.since(first));
        None
    }

    /// Moves to the end of the construct that begins at `first`, and never back before the error.
    fn skip_construct(&mut self, first: TokenId) {
        let error = self.position;
        self.seek(first.0 as usize);
        let (mut braces, mut is_body) = (0, false);
        // The semicolons in the head of a `for` end nothing.
        let mut in_head = if self.keyword == Keyword::For { 2 } else { 0 };
        loop {
            let past_error = self.position >= error;
            let ended = match self.kind {
                TokenKind::End => return,
                TokenKind::LBrace => {
                    // More follows the braces of an initialiser or of a record, up to a semicolon.
                    if braces == 0 {
                        is_body = !self.opens_data(first);
                    }
                    braces += 1;
                    false
                }
                TokenKind::RBrace if braces == 0 && self.position > first.0 as usize => return,
                TokenKind::RBrace => {
                    braces = i32::max(braces - 1, 0);
                    braces == 0 && (is_body || self.position == first.0 as usize)
                }
                TokenKind::Semi if braces == 0 && in_head > 0 => {
                    in_head -= 1;
                    false
                }
                TokenKind::Semi => braces == 0,
                _ => false,
            };
            self.bump();
            let continues = self.keyword == Keyword::Else
                || (self.keyword == Keyword::While && self.keyword_at(first.0 as usize) == Keyword::Do);
            if ended && past_error && !continues {
                return;
            }
        }
    }

    /// Whether the current `{` opens an initialiser or the members of a type, in a construct that begins at `first`.
    fn opens_data(&self, first: TokenId) -> bool {
        let is_tag = |position| matches!(self.keyword_at(position), Keyword::Struct | Keyword::Union | Keyword::Enum);
        let mut before = (first.0 as usize..self.position).rev().take(2);
        self.source.token(self.previous()).kind == TokenKind::Eq || before.any(is_tag)
    }
}

/// Whether a token of this kind can follow the name in a declarator.
pub(super) fn ends_declarator(kind: TokenKind) -> bool {
    matches!(kind, TokenKind::Eq | TokenKind::Semi | TokenKind::Comma | TokenKind::LBracket | TokenKind::RParen)
}
