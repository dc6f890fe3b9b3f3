//! Walks a file's directives, copying the text between those that have to change.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use cl_build_base::source_map::Inclusion;

use super::SourceFile;
use super::askers::Askers;
use super::branches::{Group, Reach};
use super::choices::{Probe, marker};
use super::guards::Guards;
use super::include::Site;
use super::knowledge::Knowledge;
use super::outline::{Entry, Outline};
use super::program::{Budget, Hindsight};
use super::search::Header;
use super::sharing::Schedule;
use super::sources::{Source, Sources, literal};
use super::template::Template;
use super::writer::{Origin, Writer};
use crate::diagnostic::{Diagnostic, Finding};
use crate::lex::Lexer;
use crate::limits::{self, LIMIT};
use crate::preprocess::branches::stray_branch;
use crate::preprocess::directive::Directive;
use crate::preprocess::expand::{Expander, Macro, MacroId};
use crate::preprocess::lines::LineDirective;
use crate::preprocess::pragma::saved_macro;
use crate::symbol::Symbol;
use crate::token::{Span, Token};

/// What an inclusion, or a line of a deferred error, counts for against the size limit beside its text.
pub(super) const OVERHEAD_BYTES: usize = 512;

pub(super) struct Flattener<'a> {
    pub sources: Sources<'a>,
    /// What each header means in each source, by its number.
    pub resolved: HashMap<(usize, Header), Result<Rc<Source>, Rc<Diagnostic>>>,
    pub expander: Expander,
    pub knowledge: Knowledge,
    pub guards: Guards,
    pub runtime_defines: Vec<Symbol>,
    pub groups: Vec<Group>,
    pub reach: Reach,
    pub askers: Askers,
    /// The tokens that macros may still make in the search for `__has_include`. Most of them no driver would make, so
    /// they do not count against the program.
    pub trial_allowance: usize,
    /// What earlier attempts have shown, and that with what this one shows.
    pub hindsight: &'a Hindsight,
    pub learnt: Hindsight,
    /// While files are being written as routines.
    pub schedule: Option<Schedule>,
    pub templates: HashMap<PathBuf, Template>,
    pub writer: Writer,
    /// How often each source has been inlined, by its number.
    pub copies: HashMap<usize, usize>,
    pub size: usize,
    pub budget: Budget,
    pub is_over_budget: bool,
    pub diagnostics: Vec<Diagnostic>,
    pub deferred: Vec<(u32, Diagnostic)>,
    pub has_given_up: bool,
}

/// One inclusion of a file.
pub(super) struct Frame<'a> {
    pub source: &'a Source,
    site: Option<Site<'a>>,
    pub depth: usize,
    pub inclusion: Inclusion,
    /// How far the file has been copied, and the line there.
    pub copied: (usize, u32),
    pub numbering: Numbering,
    /// The guards of the files that it has included.
    pub included: Vec<Symbol>,
}

/// What a file's own `#line` adds to its line numbers, and the name that it gives.
#[derive(Clone, Default)]
pub(super) struct Numbering {
    offset: u32,
    name: Option<String>,
}

impl<'a> Frame<'a> {
    pub fn new(source: &'a Source, site: Option<Site<'a>>, inclusion: Inclusion) -> Self {
        let depth = site.map_or(0, |site| site.frame.depth + 1);
        Self { source, site, depth, inclusion, copied: (0, 1), numbering: Numbering::default(), included: Vec::new() }
    }

    pub fn origin(&self, entry: &Entry) -> Origin {
        (self.inclusion, entry.line)
    }

    /// This frame, the one that includes it, and so on.
    pub fn chain(&self) -> impl Iterator<Item = &Frame<'_>> {
        std::iter::successors(Some(self), |frame| Some(frame.site?.frame))
    }

    /// `error`, at the directive `entry`.
    pub fn placed(&self, error: Diagnostic, entry: &Entry) -> Diagnostic {
        placed(error, Some(Site { frame: self, entry, span: Span::of_text(entry.hash, entry.end) }))
    }
}

/// `error` with the includes that lead to `site`, and at `site` unless it has a place of its own.
fn placed(mut error: Diagnostic, site: Option<Site>) -> Diagnostic {
    let mut excerpts = std::iter::successors(site, |site| site.frame.site).map(|Site { frame, entry, span }| {
        let file = &frame.source.file;
        file.excerpt(entry.line + file.text[entry.hash..span.start as usize].matches('\n').count() as u32, span)
    });
    if error.primary.is_none() {
        error.primary = Diagnostic::error(error.code, excerpts.next(), "").primary;
    }
    error.includes = excerpts.collect();
    error
}

impl Flattener<'_> {
    /// Writes `source`, and returns the guards of the files that it includes.
    pub fn walk(&mut self, source: &Source, outline: &Outline, site: Option<Site>) -> Vec<Symbol> {
        self.count_copy(source, outline, site);
        let origin = site.map(Site::origin);
        let inclusion = self.writer.map.inclusion(&source.file.name, origin);
        // A string from a Rust file is put at its line by empty ones, which need not be embedded.
        let SourceFile { text, path, .. } = &source.file;
        let empty_lines = if path.is_none() { text.len() - text.trim_start_matches('\n').len() } else { 0 };
        let first = empty_lines as u32 + 1;
        self.writer.directive(&format!("#line {first} {}", source.literal), origin);
        self.writer.next_line_is((inclusion, first));
        self.writer.end_line();
        let mut frame = Frame { copied: (empty_lines, first), ..Frame::new(source, site, inclusion) };

        let entries = outline.entries.as_slice();
        let mut index = 0;
        while index < entries.len() && !self.has_given_up {
            match outline.guard {
                Some((guard, _)) if index == 0 => self.guards.begin(guard),
                Some((guard, _)) if index + 1 == entries.len() => {
                    self.guards.end(guard, &frame.included, &self.knowledge)
                }
                _ => {}
            }
            let is_guard = matches!(outline.guard, Some((_, definition)) if definition == index);
            self.obey(&mut frame, &entries[index], is_guard);
            index += 1;
        }
        if !self.has_given_up {
            self.copy_to(&mut frame, (source.file.text.len(), outline.lines + 1), false);
        }
        frame.included
    }

    /// Takes in that `source` is about to be written once more.
    pub fn count_copy(&mut self, source: &Source, outline: &Outline, site: Option<Site>) {
        *self.copies.entry(source.number).or_default() += 1;
        self.grow(source.file.text.len() + OVERHEAD_BYTES, site);
        for &name in &outline.restored {
            self.knowledge.lose_track(name);
            self.note_reopened(name);
        }
    }

    pub fn obey(&mut self, frame: &mut Frame, entry: &Entry, is_guard: bool) {
        match (entry.directive, entry.subject) {
            _ if entry.is_stray => {
                let span = Span::of_text(entry.hash, entry.operand);
                let Finding { code, message, .. } = stray_branch(&frame.source.file.text, span);
                self.drop_directive(frame, entry);
                self.refuse(Diagnostic::error(code, None, message), Some(Site { frame, entry, span }));
                self.resume(frame, entry);
            }
            (Directive::If(_) | Directive::Elif(_) | Directive::Else | Directive::Endif, _) => {
                self.conditional(frame, entry);
            }
            (Directive::Include(inclusion), _) => self.include(frame, entry, inclusion),
            _ if matches!(self.reach, Reach::Never) => {}
            (Directive::Define, Some(name)) => {
                if !is_guard {
                    self.guards.loosen(name);
                }
                let id = self.define(name, entry.operand_in(&frame.source.file.text));
                self.mark(frame, entry, name, |marker| {
                    vec![format!("#undef {marker}"), format!("#define {marker} {}", id.0 + 1)]
                });
            }
            (Directive::Undef, Some(name)) => {
                self.guards.note_undefined(name);
                self.note_reopened(name);
                self.knowledge.define(name, None);
                self.mark(frame, entry, name, |marker| vec![format!("#undef {marker}")]);
            }
            (Directive::Pragma, _) => self.pragma(frame, entry),
            (Directive::Line | Directive::LineMarker, _) => self.renumber(frame, entry),
            _ => {}
        }
    }

    /// Defines `name` by the operand of `#define`, which is read only if a directive comes to need it.
    pub fn define(&mut self, name: Symbol, operand: &str) -> MacroId {
        let id = self.expander.add(Macro::Unread(operand.to_string().into(), "".into()));
        self.knowledge.define(name, Some(id));
        self.askers.define(name, id);
        id
    }

    /// If `name` has a marker, writes after `entry` the directives that do the same to that.
    fn mark(&mut self, frame: &mut Frame, entry: &Entry, name: Symbol, directives: impl FnOnce(&str) -> Vec<String>) {
        let marked = &self.hindsight.marked;
        if !marked.is_empty() && marked.contains(self.expander.symbols.text(name)) {
            self.copy_through(frame, entry);
            for directive in directives(&marker(self.expander.symbols.text(name))) {
                self.writer.directive(&directive, Some(frame.origin(entry)));
            }
            self.resume(frame, entry);
        }
    }

    fn pragma(&mut self, frame: &mut Frame, entry: &Entry) {
        if let Some(once) = frame.source.once.filter(|_| entry.is_pragma_once) {
            let name = self.expander.symbols.text(once).to_string();
            self.define(once, &name);
            return self.replace(frame, entry, &format!("#define {name}"));
        }
        let tokens = self.operand(frame, entry);
        let verb = match tokens.first().map(|first| first.spelling(&self.expander.symbols)) {
            Some("push_macro") => "push_macro",
            Some("pop_macro") => "pop_macro",
            _ => return,
        };
        let Some(name) = saved_macro(&tokens[1..], &mut self.expander.symbols) else { return };
        if verb == "push_macro" {
            self.knowledge.push_macro(name);
        } else {
            self.guards.note_undefined(name);
            self.note_reopened(name);
            self.guards.loosen(name);
            self.knowledge.pop_macro(name);
        }
        self.mark(frame, entry, name, |marker| vec![format!("#pragma {verb}(\"{marker}\")")]);
    }

    fn renumber(&mut self, frame: &mut Frame, entry: &Entry) {
        let tokens = self.operand(frame, entry);
        let tokens = self.expander.expand_all(&mut Probe::new(&self.knowledge, &[]), &tokens);
        self.forget_mistakes();
        if let Ok(LineDirective { line, file }) = LineDirective::read(&tokens, &self.expander.symbols) {
            frame.numbering.offset = line.wrapping_sub(entry.last_line + 1);
            frame.numbering.name = file.or(frame.numbering.name.take());
        }
    }

    pub fn operand(&mut self, frame: &Frame, entry: &Entry) -> Vec<Token> {
        Lexer::in_directive(&frame.source.file.text, entry.operand).rest(&mut self.expander.symbols)
    }

    pub fn copy_to(&mut self, frame: &mut Frame, to: (usize, u32), ends_in_directive: bool) {
        let from = std::mem::replace(&mut frame.copied, to);
        self.writer.copy(&frame.source.file.text[from.0..to.0], to.1 - from.1, ends_in_directive);
    }

    /// Copies up to the end of `entry`.
    pub fn copy_through(&mut self, frame: &mut Frame, entry: &Entry) {
        self.copy_to(frame, (entry.end, entry.last_line), true);
    }

    /// Copies up to `entry`, and passes over it.
    pub fn drop_directive(&mut self, frame: &mut Frame, entry: &Entry) {
        self.copy_to(frame, (entry.hash, entry.line), false);
        frame.copied = (entry.end, entry.last_line);
    }

    /// Writes `directive` in the place of `entry`, on as many lines.
    pub fn replace(&mut self, frame: &mut Frame, entry: &Entry, directive: &str) {
        self.drop_directive(frame, entry);
        let padding = entry.last_line - entry.line;
        self.writer.copy(&(directive.to_string() + &"\n".repeat(padding as usize)), padding, true);
    }

    /// Gives the line after `entry` its own number again.
    pub fn resume(&mut self, frame: &Frame, entry: &Entry) {
        self.number_next_line(frame, entry.last_line + 1, frame.origin(entry));
    }

    /// Writes the `#line` by which the next line is the `line` of the frame's file.
    pub fn number_next_line(&mut self, frame: &Frame, line: u32, origin: Origin) {
        let name = frame.numbering.name.as_ref().unwrap_or(&frame.source.literal);
        self.writer.directive(&format!("#line {} {name}", line.wrapping_add(frame.numbering.offset)), Some(origin));
        self.writer.next_line_is((frame.inclusion, line));
    }

    /// Reports `error` if every driver comes to `site`. Otherwise writes an `#error` for those that do.
    pub fn refuse(&mut self, error: Diagnostic, site: Option<Site>) {
        let error = placed(error, site);
        if self.reach == Reach::Always {
            self.diagnostics.push(error);
            self.has_given_up |= self.diagnostics.len() >= limits::ERRORS;
        } else {
            let origin = site.map(Site::origin);
            let start = self.writer.directive(&format!("#error {}", literal(&error.message)), origin);
            self.grow((error.includes.len() + 1) * OVERHEAD_BYTES, site);
            self.deferred.push((start as u32, error));
        }
    }

    pub fn give_up(&mut self, error: Diagnostic) {
        if !std::mem::replace(&mut self.has_given_up, true) {
            self.diagnostics.push(error);
        }
    }

    /// What counts against the size limit.
    pub fn size(&self) -> usize {
        self.size.max(self.writer.text.len())
    }

    /// Counts `bytes` against the size limit.
    fn grow(&mut self, bytes: usize, site: Option<Site>) {
        self.size += bytes;
        if self.size() > self.budget.bytes(&self.sources) {
            (self.is_over_budget, self.has_given_up) = (true, true);
        } else if self.size() > limits::FLATTENED_BYTES {
            let mut message = format!("the flattened program grows past {} MiB", limits::FLATTENED_BYTES >> 20);
            let mut helps = Vec::new();
            if let Some((copies @ 2.., number)) = self.copies.iter().map(|(&number, &copies)| (copies, number)).max() {
                message += &format!(": `{}` is inlined {copies} times", self.sources.all[number].file.name);
                if self.sources.all[number].guards().is_empty() {
                    helps.push("give it an include guard or `#pragma once`".into());
                }
            }
            self.give_up(placed(Diagnostic { helps, ..Diagnostic::error(LIMIT, None, message) }, site));
        }
    }
}
