//! Reads the text: obeys its directives, and hands the rest through the expander to the output.

use super::branches::Group;
use super::codes::{ERROR_DIRECTIVE, INVALID_DIRECTIVE, WARNING_DIRECTIVE};
use super::computed::Computed;
use super::directive::Directive;
use super::expand::{Expander, Macro, MacroId, Meaning, Scope};
use super::lines::{LineDirective, Lines};
use super::packing::Packing;
use super::table::Table;
use super::{Cause, OpenRegion, Pragma, RegionKind, SkippedBranch, stray};
use crate::diagnostic::{Code, nearest};
use crate::lex::{Lexer, Replay, Stretches};
use crate::limits;
use crate::symbol::{Symbol, Symbols};
use crate::token::{Span, Token, TokenId, TokenKind, flag};

pub(super) struct Reader<'a> {
    pub text: &'a str,
    pub lexer: Lexer<'a>,
    replay: Option<Replay<'a>>,
    pub table: Table,
    pub lines: Lines<'a>,
    pub groups: Vec<Group>,
    pub packing: Packing,
    /// The next value of `__COUNTER__`.
    pub counter: u32,
    /// While [`Reader::tracing`], the causes of the macros that are read.
    trace: Option<Vec<Cause>>,
    /// Regions that end when the expander is next idle.
    unfinished: Vec<(TokenId, Cause)>,
    /// Where the line of the last invalid token ends. One error is enough for a line.
    invalid_line_end: u32,
    pub output: Vec<Token>,
    pub pragmas: Vec<Pragma>,
    pub open_regions: Vec<OpenRegion>,
    pub skipped: Vec<SkippedBranch>,
    pub untaken: Vec<std::ops::Range<u32>>,
    /// Whether `__LINE__` or `__COUNTER__` has been expanded.
    pub has_counted: bool,
    /// Each `#define` that was obeyed: its macro, and the token that names it.
    pub definitions: Vec<(MacroId, Token)>,
    pub variadic_macros: Vec<Span>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, table: Table, stretches: Option<&'a Stretches>) -> Self {
        Self {
            text,
            lexer: Lexer::new(text),
            replay: stretches.map(Replay::new),
            table,
            lines: Lines::new(text),
            groups: Vec::new(),
            packing: Packing::default(),
            counter: 0,
            trace: None,
            unfinished: Vec::new(),
            invalid_line_end: 0,
            output: Vec::with_capacity((text.len() / 4).min(1 << 20)),
            pragmas: Vec::new(),
            open_regions: Vec::new(),
            skipped: Vec::new(),
            untaken: Vec::new(),
            has_counted: false,
            definitions: Vec::new(),
            variadic_macros: Vec::new(),
        }
    }

    /// Fills the output, up to and with its `End`.
    pub fn run(&mut self, expander: &mut Expander) {
        let pragma = expander.symbols.intern("_Pragma");
        expander.wrong_calls.are_recovered = true;
        loop {
            let token = self.next_for_output(expander, pragma);
            match token.kind {
                TokenKind::End => break,
                TokenKind::Name if token.symbol.0 == pragma.0 => {
                    self.pragma_operator(expander, token);
                    continue;
                }
                TokenKind::Name => {
                    if let cause @ Cause(1..) = self.table.bindings.get(token.symbol).meaning.cause {
                        self.mark_open(self.next_id(), TokenId(self.next_id().0 + 1), cause, RegionKind::Expansion);
                    }
                }
                TokenKind::Invalid if token.flags & flag::WRONG_CALL == 0 => self.report_invalid(expander, token),
                TokenKind::String | TokenKind::Char => {
                    let text = expander.symbols.text(token.symbol);
                    expander.findings.extend(stray::undecoded_literal(token.kind, text, token.span));
                    expander.stop_if_swamped();
                }
                _ => {}
            }
            if self.output.len() >= limits::TOKENS {
                expander.stop(token.span, format!("the program has more than {} tokens", limits::TOKENS));
                break;
            }
            self.output.push(token);
        }
        expander.wrong_calls.are_recovered = false;
        self.finish_regions_at(self.next_id());
        self.change_packing(Cause::NONE);
        if let Some(start) = self.lexer.unclosed_comment {
            expander.findings.push(stray::unclosed_comment(start));
        } else if !expander.stopped {
            self.check_groups_closed(expander);
        }
        // What is missing at the end is missing after the last token, not after the comments that follow it.
        let last = self.output.last().map_or(Span::of_text(0, 0), |last| last.span);
        self.output.push(Token::new(TokenKind::End, Symbol::EMPTY, Span { start: last.end, ..last }));
    }

    /// Copies names, numbers and punctuators that stand for themselves, as most do. Returns the first other token.
    fn copy_plain_text(&mut self, symbols: &mut Symbols, pragma: Symbol) -> Token {
        if let Some(replay) = &mut self.replay {
            let room = limits::TOKENS - self.output.len();
            replay.copy(
                &mut self.lexer,
                symbols,
                &mut self.output,
                room,
                #[inline(always)]
                |token| is_plain(token, &self.table, pragma),
            );
        }
        let mut room = limits::TOKENS - self.output.len();
        loop {
            let token = self.lexer.next_inlined(symbols);
            if !is_plain(&token, &self.table, pragma) || room == 0 {
                return token;
            }
            room -= 1;
            self.output.push(token);
        }
    }

    fn next_for_output(&mut self, expander: &mut Expander, pragma: Symbol) -> Token {
        if expander.is_idle() && !expander.stopped {
            let token = self.copy_plain_text(&mut expander.symbols, pragma);
            let token = self.after_directives(expander, token);
            if self.table.bindings.get(token.symbol).meaning.is_itself() {
                return token;
            }
            expander.put_back(token);
        }
        let token = expander.next(self);
        if !expander.untold.is_empty() {
            self.take_untold(expander);
        }
        if !self.unfinished.is_empty() {
            expander.leave_finished();
            if expander.is_idle() {
                let end = TokenId(self.next_id().0 + u32::from(token.kind != TokenKind::End));
                self.finish_regions_at(end);
            }
        }
        token
    }

    /// `token`, or if that begins a directive, the first token after the directives that follow each other there.
    fn after_directives(&mut self, expander: &mut Expander, mut token: Token) -> Token {
        while matches!(token.kind, TokenKind::Hash) && token.flags & flag::LINE_START != 0 {
            self.take_untold(expander);
            let are_recovered = std::mem::take(&mut expander.wrong_calls.are_recovered);
            self.directive(expander, token);
            expander.wrong_calls.are_recovered = are_recovered;
            if expander.stopped {
                return Token { kind: TokenKind::End, symbol: Symbol::EMPTY, ..token };
            }
            token = self.lexer.next(&mut expander.symbols);
        }
        token
    }

    fn take_untold(&mut self, expander: &mut Expander) {
        let here = self.next_id();
        for (cause, kind) in expander.untold.drain(..) {
            if let RegionKind::Gap(_) = kind {
                self.mark_open(here, here, cause, kind);
            } else if self.unfinished.last().is_none_or(|last| last.1 != cause) {
                self.unfinished.push((here, cause));
            }
        }
    }

    fn finish_regions_at(&mut self, end: TokenId) {
        while let Some((start, cause)) = self.unfinished.pop() {
            self.mark_open(start, end, cause, RegionKind::Expansion);
        }
    }

    pub fn next_id(&self) -> TokenId {
        TokenId(self.output.len() as u32)
    }

    pub fn mark_open(&mut self, start: TokenId, end: TokenId, cause: Cause, kind: RegionKind) {
        if cause.0 != 0 {
            self.open_regions.push(OpenRegion { start, end, cause, kind });
        }
    }

    /// Does `work`, which puts nothing in the output, and says why it may go otherwise in another configuration.
    pub fn tracing<T>(
        &mut self,
        expander: &mut Expander,
        work: impl FnOnce(&mut Self, &mut Expander) -> T,
    ) -> (T, Cause) {
        let (outer, untold) = (self.trace.replace(Vec::new()), expander.untold.len());
        let result = work(self, expander);
        expander.untold.truncate(untold);
        let causes = std::mem::replace(&mut self.trace, outer).unwrap_or_default();
        (result, causes.into_iter().fold(Cause::NONE, |all, cause| expander.causes.either(all, cause)))
    }

    fn traced(&mut self, meaning: Meaning) -> Meaning {
        if let (Some(trace), Cause(1..)) = (&mut self.trace, meaning.cause) {
            trace.push(meaning.cause);
        }
        meaning
    }

    fn report_invalid(&mut self, expander: &mut Expander, token: Token) {
        let place = expander.place_of(token);
        if place >= self.invalid_line_end {
            self.invalid_line_end = place + self.text[place as usize..].find('\n').unwrap_or(self.text.len()) as u32;
            expander.findings.push(stray::invalid_token(expander.symbols.text(token.symbol), self.text, token.span));
            expander.stop_if_swamped();
        }
    }

    /// Obeys the directive that `hash` begins, and moves to the end of its line.
    fn directive(&mut self, expander: &mut Expander, hash: Token) {
        self.lexer.in_directive = true;
        let name = self.lexer.next(&mut expander.symbols);
        let span = Span { start: hash.span.start, ..name.span };
        match Directive::named(name) {
            branch @ (Directive::If(_) | Directive::Elif(_) | Directive::Else | Directive::Endif) => {
                self.conditional(expander, branch, span);
            }
            Directive::Define => self.define(expander),
            Directive::Undef => {
                let name = self.lexer.next(&mut expander.symbols);
                match expander.check_macro_name(name) {
                    Ok(()) => self.table.set(name.symbol, None, self.branch_cause()),
                    Err(refusal) => expander.findings.push(*refusal),
                }
            }
            Directive::Line => self.line(expander, None, span),
            Directive::LineMarker => self.line(expander, Some(name), span),
            Directive::Error => self.message(expander, ERROR_DIRECTIVE, span),
            Directive::Warning => self.message(expander, WARNING_DIRECTIVE, span),
            Directive::Pragma => {
                let tokens = self.lexer.rest(&mut expander.symbols);
                let end = tokens.last().map_or(span.end, |last| last.span.end);
                self.pragma(expander, &tokens, Span { end, ..span });
            }
            Directive::Ignored => {}
            Directive::Include(_) => _ = expander.report(INVALID_DIRECTIVE, span, "this `#include` was not flattened"),
            Directive::Unknown => {
                let name = name.spelling(&expander.symbols).to_string();
                let finding = expander.report(INVALID_DIRECTIVE, span, format!("`#{name}` is no directive"));
                finding.helps.extend(nearest(&name, Directive::names()).map(|near| format!("did you mean `#{near}`?")));
            }
        }
        self.lexer.skip_line();
        self.lexer.in_directive = false;
        expander.stop_if_swamped();
    }

    fn define(&mut self, expander: &mut Expander) {
        let name = self.lexer.next(&mut expander.symbols);
        let tokens = self.lexer.rest(&mut expander.symbols);
        match expander.check_macro_name(name).and_then(|()| expander.read_definition(&tokens)) {
            Ok(definition) => {
                if let ([], Some(group)) = (&*tokens, self.groups.last()) {
                    self.table.note_guard(name.symbol, group.cause);
                }
                self.variadic_macros.extend(definition.ellipsis);
                let id = expander.add(Macro::Defined(definition));
                self.table.set(name.symbol, Some(id), self.branch_cause());
                self.definitions.push((id, name));
            }
            Err(refusal) => expander.findings.push(*refusal),
        }
    }

    fn line(&mut self, expander: &mut Expander, number: Option<Token>, span: Span) {
        let tokens = [number.as_slice(), &self.lexer.rest(&mut expander.symbols)].concat();
        let (tokens, cause) = self.tracing(expander, |reader, expander| expander.expand_all(reader, &tokens));
        self.table.bindings.get_mut(expander.symbols.intern("__LINE__")).meaning.cause = cause;
        self.note_renumbering();
        match LineDirective::read(&tokens, &expander.symbols) {
            Ok(directive) => self.lines.set(self.lexer.position as u32, directive),
            Err(message) => _ = expander.report(INVALID_DIRECTIVE, span, message),
        }
    }

    /// Reports the text of `#error` or `#warning`.
    fn message(&mut self, expander: &mut Expander, code: &'static Code, span: Span) {
        let directive = if code == ERROR_DIRECTIVE { "#error" } else { "#warning" };
        let message = format!("{directive} {}", self.lexer.rest_as_text().trim());
        expander.report(code, Span { end: self.lexer.position as u32, ..span }, message.trim_end());
        let is_value = |open: &super::OpenMacro| expander.sampled.position(open.name).is_some();
        if code == ERROR_DIRECTIVE && expander.causes.macros([self.branch_cause()]).iter().any(is_value) {
            expander.sampled.refusals.extend(expander.findings.pop());
        }
    }
}

/// Whether `token` stands for itself, and asks for no further look.
#[inline(always)]
fn is_plain(token: &Token, table: &Table, pragma: Symbol) -> bool {
    match token.kind {
        TokenKind::Name => token.symbol.0 != pragma.0 && table.bindings.get(token.symbol).meaning.is_itself(),
        TokenKind::End | TokenKind::Hash | TokenKind::Invalid | TokenKind::String | TokenKind::Char => false,
        _ => true,
    }
}

impl Scope for Reader<'_> {
    fn meaning(&mut self, name: Symbol) -> Meaning {
        let meaning = self.table.bindings.get(name).meaning;
        if meaning.cause.0 == 0 {
            return meaning;
        }
        let meaning = self.table.read(name, self.trace.is_some());
        self.traced(meaning)
    }

    fn is_defined(&mut self, expander: &mut Expander, name: Symbol) -> Option<bool> {
        let meaning = self.table.test(expander, name);
        Some(self.traced(meaning).definition.is_some())
    }

    fn value_of(&mut self, expander: &mut Expander, name: Token) -> Option<bool> {
        match expander.symbols.text(name.symbol) {
            keyword @ ("true" | "false") => Some(keyword == "true"),
            // The cast in a typed constant such as `((uchar)+5)`. No host defines these.
            "bool" | "char" | "uchar" | "short" | "ushort" => Some(false),
            _ => self.is_defined(expander, name.symbol).map(|_| false),
        }
    }

    fn compute(&mut self, expander: &mut Expander, what: Computed, name: Token) -> Token {
        self.computed(expander, what, name)
    }

    fn next_in_text(&mut self, expander: &mut Expander) -> Token {
        let token = self.lexer.next(&mut expander.symbols);
        self.after_directives(expander, token)
    }

    fn text_goes_on_with_parenthesis(&mut self) -> bool {
        self.lexer.is_before(b'(')
    }
}
