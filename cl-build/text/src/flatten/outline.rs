//! The directives of a file. They are found once, however often it is included, and nothing else is looked at.

use crate::diagnostic::Finding;
use crate::lex::Lexer;
use crate::preprocess::branches::{branch_after_else, unclosed_group};
use crate::preprocess::directive::{Directive, Test};
use crate::preprocess::stray::unclosed_comment;
use crate::symbol::{Symbol, Symbols};
use crate::token::{Span, Token, TokenKind};

/// A directive, by bytes and physical lines of its file.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub directive: Directive,
    pub hash: usize,
    /// Where its name ends.
    pub operand: usize,
    /// The line end that ends it.
    pub end: usize,
    pub line: u32,
    pub last_line: u32,
    /// The macro that it defines or undefines, or whose being defined is its whole condition.
    pub subject: Option<Symbol>,
    /// For a condition with a subject, whether it holds when that is defined.
    pub wants_defined: bool,
    pub is_pragma_once: bool,
    /// Whether it continues or ends a conditional that was never begun. The fault may be an included file's.
    pub is_stray: bool,
    /// For one that begins a branch, the entry that ends it.
    pub branch_end: usize,
}

impl Entry {
    /// What follows its name, in the `text` that was outlined.
    pub fn operand_in<'a>(&self, text: &'a str) -> &'a str {
        &text[self.operand..self.end]
    }
}

#[derive(Clone)]
pub(super) struct Outline {
    pub entries: Vec<Entry>,
    pub lines: u32,
    /// The macro of an `#ifndef` that is around the whole file, and the entry that defines it.
    pub guard: Option<(Symbol, usize)>,
    pub has_pragma_once: bool,
    /// The macros that it may restore through `_Pragma`, which acts where only expanding all the text would show.
    pub restored: Vec<Symbol>,
}

impl Outline {
    /// Outlines `text`, which ends in a line end. The error is about a comment or a conditional that it leaves open.
    pub fn of(text: &str, symbols: &mut Symbols) -> Result<Self, Box<Finding>> {
        // The two spellings are equally long, so positions in the one text hold in the other.
        let mentions = Mentions::of(text);
        let respelt = mentions.once_operator.then(|| text.replace(ONCE_OPERATOR, "#pragma once   \n"));
        let text = respelt.as_deref().unwrap_or(text);
        let mut lexer = Lexer::new(text);
        let mut entries = Vec::new();
        let (mut counted, mut line) = (0, 1);
        while let Some(hash) = lexer.skip_to_directive() {
            let name = lexer.next(symbols);
            let directive = Directive::named(name);
            let operand = if matches!(directive, Directive::LineMarker) { name.span.start } else { name.span.end };
            let (subject, wants_defined) = subject(directive, &mut lexer, symbols);
            let is_pragma_once =
                matches!(directive, Directive::Pragma) && lexer.next(symbols).spelling(symbols) == "once";
            // No comment begins in these operands. One does in `#error`, which a valid program only ever skips.
            match directive {
                Directive::Include(_) => _ = lexer.header_name(),
                Directive::Warning => _ = lexer.rest_as_text(),
                _ => {}
            }
            lexer.skip_line();
            let (operand, end) = (operand as usize, lexer.position);
            line += line_ends(text, counted, hash);
            let last_line = line + line_ends(text, hash, end);
            entries.push(Entry {
                directive,
                hash,
                operand,
                end,
                line,
                last_line,
                subject,
                wants_defined,
                is_pragma_once,
                is_stray: false,
                branch_end: 0,
            });
            (counted, line) = (end, last_line);
        }
        if let Some(start) = lexer.unclosed_comment {
            return Err(unclosed_comment(start).into());
        }
        let defines_guard = check_nesting(&mut entries, text)?;
        let is_blank = |start: usize, end: usize| Lexer::new(&text[start..end]).is_at_end();
        let is_whole = |_: &usize| is_blank(0, entries[0].hash) && is_blank(counted, text.len());
        Ok(Self {
            guard: defines_guard.filter(is_whole).and_then(|index| Some((entries[0].subject?, index))),
            has_pragma_once: entries.iter().any(|entry| entry.is_pragma_once),
            restored: if mentions.pop_macro { restored(text, &entries, symbols) } else { Vec::new() },
            lines: line - 1 + line_ends(text, counted, text.len()),
            entries,
        })
    }

    /// The same outline of `text`, for a program that numbers its names differently.
    pub fn in_other_symbols(&self, text: &str, symbols: &mut Symbols) -> Self {
        let mut entries = self.entries.clone();
        for entry in entries.iter_mut().filter(|entry| entry.subject.is_some()) {
            entry.subject = subject(entry.directive, &mut Lexer::in_directive(text, entry.operand), symbols).0;
        }
        Self {
            guard: self.guard.and_then(|(_, index)| Some((entries[0].subject?, index))),
            restored: if self.restored.is_empty() { Vec::new() } else { restored(text, &entries, symbols) },
            entries,
            ..*self
        }
    }

    /// The entry `index` of a conditional and those that follow it, up to and with its `#endif`.
    pub fn rest_of_conditional(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| Some(self.entries[index].branch_end).filter(|&end| end != 0))
    }

    /// The bytes between the entry `index` and the one before it. One past the last entry stands for the end of `text`.
    pub fn text_before<'a>(&self, index: usize, text: &'a str) -> &'a str {
        let start = index.checked_sub(1).map_or(0, |before| self.entries[before].end);
        &text[start..self.entries.get(index).map_or(text.len(), |entry| entry.hash)]
    }
}

const ONCE_OPERATOR: &str = "_Pragma(\"once\")\n";
const POP: &str = "pop_macro";
const BEFORE_POPPED_NAME: [char; 3] = [' ', '(', '\\'];

/// The uses of `_Pragma` that matter here. A text that lacks them is spared a closer look.
#[derive(Default)]
struct Mentions {
    once_operator: bool,
    pop_macro: bool,
}

impl Mentions {
    /// Each has a quote, which is rare, and in an unoptimised build only the search for a single character is fast.
    fn of(text: &str) -> Self {
        let mut mentions = Self::default();
        let (opening, operand) = ONCE_OPERATOR.split_at(ONCE_OPERATOR.find('"').unwrap_or_default());
        for (quote, _) in text.match_indices('"') {
            let (before, after) = text.split_at(quote);
            mentions.once_operator |= before.ends_with(opening) && after.starts_with(operand);
            mentions.pop_macro |= before.trim_end_matches(BEFORE_POPPED_NAME).ends_with(POP);
        }
        mentions
    }
}

fn restored(text: &str, entries: &[Entry], symbols: &mut Symbols) -> Vec<Symbol> {
    let in_pragma = |at: usize| {
        let entry = entries.get(entries.partition_point(|entry| entry.end < at));
        entry.is_some_and(|entry| entry.hash < at && entry.directive == Directive::Pragma)
    };
    let names = text.match_indices(POP).filter(|&(at, _)| !in_pragma(at)).filter_map(|(at, _)| {
        let operand = text[at + POP.len()..].trim_start_matches(BEFORE_POPPED_NAME).strip_prefix('"')?;
        operand.split(['"', '\\', '\n']).next()
    });
    names.map(|name| symbols.intern(name)).collect()
}

fn line_ends(text: &str, start: usize, end: usize) -> u32 {
    text[start..end].matches('\n').count() as u32
}

/// Reads [`Entry::subject`] and [`Entry::wants_defined`].
fn subject(directive: Directive, lexer: &mut Lexer, symbols: &mut Symbols) -> (Option<Symbol>, bool) {
    use TokenKind::{Bang, LParen, Name, RParen};

    let test = match directive {
        Directive::Define | Directive::Undef => Test::Defined,
        Directive::If(test) | Directive::Elif(test) => test,
        _ => return (None, false),
    };
    if !matches!(test, Test::Expression) {
        let name = lexer.next(symbols);
        return (if matches!(name.kind, Name) { Some(name.symbol) } else { None }, matches!(test, Test::Defined));
    }
    let tokens = lexer.rest(symbols);
    let is_negated = matches!(tokens[..], [Token { kind: Bang, .. }, ..]);
    match tokens[usize::from(is_negated)..] {
        [word, name] | [word, Token { kind: LParen, .. }, name, Token { kind: RParen, .. }]
            if name.kind == Name && symbols.text(word.symbol) == "defined" =>
        {
            (Some(name.symbol), !is_negated)
        }
        _ => (None, false),
    }
}

/// Checks that the conditionals match up. If one `#ifndef` holds all the entries, returns the one that defines its
/// macro.
fn check_nesting(entries: &mut [Entry], text: &str) -> Result<Option<usize>, Box<Finding>> {
    let mut guard = match entries {
        [Entry { directive: Directive::If(_), wants_defined: false, subject, .. }, ..] => *subject,
        _ => None,
    };
    let mut defines_guard = None;
    // Each open conditional, whether it has had its `#else`, and the entry that began its last branch.
    let mut open: Vec<(Span, bool, usize)> = Vec::new();
    let count = entries.len();
    for index in 0..count {
        let entry = entries[index];
        let span = Span::of_text(entry.hash, entry.operand);
        match entry.directive {
            Directive::If(_) => open.push((span, false, index)),
            Directive::Elif(_) | Directive::Else | Directive::Endif => {
                let Some((opening, had_else, branch)) = open.pop() else {
                    entries[index].is_stray = true;
                    continue;
                };
                entries[branch].branch_end = index;
                if open.is_empty() && index + 1 < count {
                    guard = None;
                }
                match entry.directive {
                    Directive::Endif => {}
                    _ if had_else => return Err(branch_after_else(text, span).into()),
                    branch => open.push((opening, matches!(branch, Directive::Else), index)),
                }
            }
            Directive::Define if defines_guard.is_none() && open.len() == 1 && entry.subject == guard => {
                defines_guard = Some(index);
            }
            _ => {}
        }
    }
    match open.pop() {
        Some((opening, ..)) => Err(unclosed_group(opening).into()),
        None => Ok(guard.and(defines_guard)),
    }
}
