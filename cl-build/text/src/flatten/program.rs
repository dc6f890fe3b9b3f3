//! Puts a program together from its defines and its parts.

use std::collections::{HashMap, HashSet};

use super::branches::Reach;
use super::sources::{Instance, Sources};
use super::walk::{Flattener, OVERHEAD_BYTES};
use super::{Files, Flattened, Input, Part, defines};
use crate::limits;
use crate::preprocess::expand::Expander;
use crate::preprocess::table::SETTLED;

/// The name of the lines that [`Input::defines`] become.
const DEFINES: &str = "<defines>";

/// A text below this size is left as plain inlining makes it, which is the easier to read.
const SMALL_BYTES: usize = 1 << 20;

/// What shows only after the text that it bears on has been written. It only grows from one attempt to the next.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Hindsight {
    /// The macros that get a [marker](super::choices).
    pub marked: HashSet<String>,
    /// Whether files are written as [routines](super::sharing).
    pub shares: bool,
    /// The guards that do not keep a routine from being entered again.
    pub reopened: HashSet<String>,
    /// The names of the files that may include themselves before they have defined a guard.
    pub reentered: HashSet<String>,
    /// The names of the files that cannot be routines.
    pub unshared: HashSet<String>,
}

/// The size at which an attempt is dropped in favour of another way.
#[derive(Clone, Copy)]
pub(super) enum Budget {
    /// About what routines would take: each file as often as there are files.
    Quadratic,
    Bytes(usize),
}

impl Budget {
    pub fn bytes(self, sources: &Sources) -> usize {
        match self {
            Self::Quadratic => {
                let once_each = sources.bytes + sources.all.len() * OVERHEAD_BYTES;
                once_each.saturating_mul(sources.all.len()).clamp(SMALL_BYTES, limits::FLATTENED_BYTES)
            }
            Self::Bytes(bytes) => bytes,
        }
    }
}

struct Attempt {
    flattened: Flattened,
    learnt: Hindsight,
    size: usize,
    is_over_budget: bool,
}

/// Flattens `input` by plain inlining or, if that repeats too much and they do better, as routines.
pub(super) fn assemble(input: &Input, files: &dyn Files) -> Flattened {
    let plain = |budget| final_attempt(input, files, Hindsight::default(), budget);
    let first = plain(Budget::Quadratic);
    if !first.is_over_budget || !first.flattened.diagnostics.is_empty() {
        return first.flattened;
    }
    let sharing = Hindsight { shares: true, ..Hindsight::default() };
    let shared = final_attempt(input, files, sharing, Budget::Bytes(limits::FLATTENED_BYTES));
    let rival = plain(Budget::Bytes(if shared.is_over_budget { usize::MAX } else { shared.size }));
    if rival.is_over_budget { shared.flattened } else { rival.flattened }
}

fn final_attempt(input: &Input, files: &dyn Files, mut hindsight: Hindsight, budget: Budget) -> Attempt {
    loop {
        let attempt = attempt(input, files, &hindsight, budget);
        let has_failed = attempt.is_over_budget || !attempt.flattened.diagnostics.is_empty();
        if attempt.learnt == hindsight || (has_failed && !hindsight.shares) {
            return attempt;
        }
        hindsight = attempt.learnt;
    }
}

fn attempt(input: &Input, files: &dyn Files, hindsight: &Hindsight, budget: Budget) -> Attempt {
    let mut flattener = Flattener::new(input, files, hindsight, budget);
    if !input.defines.is_empty() {
        let text = defines::directives(&input.defines, &mut flattener.expander, &mut flattener.diagnostics);
        flattener.add_text(DEFINES, &text, None);
    }
    for part in &input.parts {
        flattener.add_part(part);
    }
    let size = flattener.size();
    let Flattener { sources, writer, diagnostics, deferred, learnt, is_over_budget, .. } = flattener;
    let (text, map) = writer.finish();
    let files = sources.all.iter().filter(|source| !source.is_renamed).map(|source| source.file.clone()).collect();
    Attempt { flattened: Flattened { text, map, files, diagnostics, deferred }, learnt, size, is_over_budget }
}

impl<'a> Flattener<'a> {
    fn new(input: &'a Input, files: &'a dyn Files, hindsight: &'a Hindsight, budget: Budget) -> Self {
        let mut flattener = Self {
            sources: Sources::new(input, files),
            resolved: HashMap::new(),
            expander: Expander::new(),
            knowledge: Default::default(),
            guards: Default::default(),
            runtime_defines: Vec::new(),
            groups: Vec::new(),
            reach: Reach::Always,
            askers: Default::default(),
            trial_allowance: limits::EXPANDED_TOKENS,
            hindsight,
            learnt: hindsight.clone(),
            schedule: None,
            templates: HashMap::new(),
            writer: Default::default(),
            copies: HashMap::new(),
            size: 0,
            budget,
            is_over_budget: false,
            diagnostics: Vec::new(),
            deferred: Vec::new(),
            has_given_up: false,
        };
        for (name, is_defined) in SETTLED {
            if !input.runtime_defines.iter().any(|declared| declared == name) {
                flattener.knowledge.settle(flattener.expander.symbols.intern(name), is_defined);
            }
        }
        for name in &input.runtime_defines {
            let name = flattener.expander.symbols.intern(name);
            flattener.guards.loosen(name);
            flattener.runtime_defines.push(name);
        }
        flattener
    }

    fn add_part(&mut self, part: &Part) {
        match part {
            _ if self.has_given_up => {}
            Part::Text { name, text } => self.add_text(name, text, None),
            Part::File(path) => match self.sources.find_path(path) {
                Some(found) => {
                    let source = self.load(&found);
                    self.admit(&source, None);
                }
                None => self.refuse(self.sources.missing_path(path), None),
            },
            Part::Instance { path, name, defines, renaming } => {
                let text = self.instantiation(path, defines, renaming);
                self.add_text(name, &text, Some(Instance { path: path.clone(), renaming: renaming.clone() }));
            }
        }
    }

    fn add_text(&mut self, name: &str, text: &str, template: Option<Instance>) {
        let source = self.sources.add_text(name, text, template, &mut self.expander.symbols);
        self.inline(&source, None);
    }
}
