//! Follows conditionals, of which only some can be decided before a driver and a host have had their say.

use super::choices::Probe;
use super::codes::COMPUTED_INCLUDE;
use super::knowledge::Fork;
use super::outline::Entry;
use super::walk::{Flattener, Frame};
use crate::diagnostic::Diagnostic;
use crate::lex::tokenize;
use crate::limits::{self, LIMIT};
use crate::preprocess::condition::evaluate;
use crate::preprocess::directive::{Directive, Test};
use crate::symbol::Symbol;
use crate::token::Span;

/// Whether a driver comes to some text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    Never,
    /// Only if an open macro holds operators that regroup the condition, as `1 || 1` does in `0 && OPEN`.
    Hardly,
    Maybe,
    Always,
}

/// What is known of a condition.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    holds: Reach,
    fails: Reach,
    /// The macro whose being defined is all that it asks, and the answer with which it holds.
    subject: Option<(Symbol, bool)>,
}

impl Verdict {
    pub fn of(truth: Option<bool>) -> Self {
        let (holds, fails) = match truth {
            Some(true) => (Reach::Always, Reach::Never),
            Some(false) => (Reach::Never, Reach::Always),
            None => (Reach::Maybe, Reach::Maybe),
        };
        Self { holds, fails, subject: None }
    }
}

/// A conditional whose `#endif` is still to come.
pub(super) struct Group {
    outer: Reach,
    /// Whether a driver that comes to the conditional passes over all its branches so far.
    rest: Reach,
    /// What the last condition's failing says of a macro's being defined.
    learnt: Option<(Symbol, bool)>,
    fork: Fork,
    added_lines: usize,
}

impl Flattener<'_> {
    pub fn open_group(&mut self) {
        let (fork, added_lines) = (self.knowledge.fork(), self.writer.added_lines);
        self.groups.push(Group { outer: self.reach, rest: Reach::Always, learnt: None, fork, added_lines });
        self.reach = Reach::Never;
    }

    /// Ends the branch before, and takes in what its condition's failing says. Returns whether the next can be reached.
    pub fn end_branch(&mut self) -> bool {
        let Some(group) = self.groups.last_mut() else { return false };
        if self.reach != Reach::Never {
            self.knowledge.end_branch(&mut group.fork);
        }
        self.reach = Reach::Never;
        group.outer != Reach::Never && group.rest != Reach::Never
    }

    /// Begins a branch that can be reached, with this verdict on its condition.
    pub fn begin_branch(&mut self, verdict: Verdict) {
        let Some(group) = self.groups.last_mut() else { return };
        self.reach = group.outer.min(group.rest).min(verdict.holds);
        group.rest = group.rest.min(verdict.fails);
        if self.reach != Reach::Never {
            let learnt = std::mem::replace(&mut group.learnt, verdict.subject.map(|(name, answer)| (name, !answer)));
            self.assume(learnt);
            self.assume(verdict.subject);
        }
    }

    pub fn close_group(&mut self) {
        if self.end_branch() {
            self.begin_branch(Verdict::of(Some(true)));
            self.end_branch();
        }
        if let Some(group) = self.groups.pop() {
            self.knowledge.join(group.fork);
            self.reach = group.outer;
        }
    }

    fn assume(&mut self, fact: Option<(Symbol, bool)>) {
        let Some((name, is_defined)) = fact.filter(|fact| self.knowledge.of(fact.0).is_defined().is_none()) else {
            return;
        };
        if is_defined {
            self.knowledge.assume_defined(name);
            self.guards.bring(name, &mut self.knowledge);
        } else {
            self.knowledge.define(name, None);
        }
    }

    /// The verdict on a condition that holds if `name`'s being defined is `answer`.
    pub fn test(&self, name: Symbol, answer: bool) -> Verdict {
        let truth = self.knowledge.of(name).is_defined().map(|is_defined| is_defined == answer);
        Verdict { subject: Some((name, answer)), ..Verdict::of(truth) }
    }

    pub fn conditional(&mut self, frame: &mut Frame, entry: &Entry) {
        if matches!(entry.directive, Directive::If(_)) {
            self.open_group();
            if self.groups.len() > limits::NESTING {
                let message = format!("conditionals are nested more than {} deep", limits::NESTING);
                self.give_up(frame.placed(Diagnostic::error(LIMIT, None, message), entry));
            }
        }
        // A `#line` in a branch that a driver skips does not count, so each later branch needs its own.
        let is_displaced = self.groups.last().is_some_and(|group| group.added_lines != self.writer.added_lines);
        match entry.directive {
            Directive::Endif => self.close_group(),
            _ if !self.end_branch() => {}
            Directive::If(test) | Directive::Elif(test) => {
                let verdict = match entry.subject {
                    Some(name) => self.test(name, entry.wants_defined),
                    None if test == Test::Expression => self.judge(frame, entry),
                    None => Verdict::of(None),
                };
                self.begin_branch(verdict);
            }
            _ => self.begin_branch(Verdict::of(Some(true))),
        }
        if is_displaced {
            self.copy_through(frame, entry);
            self.resume(frame, entry);
        }
    }

    fn judge(&mut self, frame: &mut Frame, entry: &Entry) -> Verdict {
        let mut tokens = self.operand(frame, entry);
        match self.answered(&tokens, frame.source) {
            Ok(None) => {}
            Ok(Some(condition)) => {
                let name = if matches!(entry.directive, Directive::If(_)) { "if" } else { "elif" };
                self.replace(frame, entry, &format!("#{name} {condition}"));
                tokens = tokenize(&condition, &mut self.expander.symbols).unwrap_or_default();
            }
            Err(message) => self.give_up(frame.placed(Diagnostic::error(COMPUTED_INCLUDE, None, message), entry)),
        }
        let mut probe = Probe::new(&self.knowledge, &[]);
        let truth = evaluate(&mut self.expander, &mut probe, &tokens, Span::of_text(0, 0));
        let is_proved = probe.open.iter().all(|&name| name == self.expander.names.defined);
        self.forget_mistakes();
        let verdict = Verdict::of(truth);
        let doubted = |reach: Reach| if is_proved { reach } else { reach.clamp(Reach::Hardly, Reach::Maybe) };
        Verdict { holds: doubted(verdict.holds), fails: doubted(verdict.fails), subject: None }
    }
}
