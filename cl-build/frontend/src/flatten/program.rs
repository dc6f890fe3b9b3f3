//! Puts a program together from its defines and its parts.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use super::branches::Reach;
use super::sources::Sources;
use super::walk::Flattener;
use super::{Files, Flattened, Input, Part, defines};
use crate::preprocess::expand::Expander;
use crate::preprocess::table::SETTLED;

/// The name of the lines that [`Input::defines`] become.
const DEFINES: &str = "<defines>";

/// Flattens `input` with markers for the macros `has_marker`, and says which macros need them.
pub(super) fn assemble(
    input: &Input,
    files: &dyn Files,
    has_marker: &BTreeSet<String>,
) -> (Flattened, BTreeSet<String>) {
    let mut flattener = Flattener::new(input, files, has_marker);
    if !input.defines.is_empty() {
        let text = defines::directives(&input.defines, &mut flattener.expander, &mut flattener.diagnostics);
        flattener.add_text(DEFINES, &text, None);
    }
    for part in &input.parts {
        flattener.add_part(part);
    }
    let Flattener { sources, writer, diagnostics, deferred, needs_marker, .. } = flattener;
    let (text, map) = writer.finish();
    let files = sources.all.iter().map(|source| source.file.clone()).collect();
    (Flattened { text, map, files, diagnostics, deferred }, needs_marker)
}

impl<'a> Flattener<'a> {
    fn new(input: &'a Input, files: &'a dyn Files, has_marker: &'a BTreeSet<String>) -> Self {
        let mut flattener = Self {
            sources: Sources::new(input, files),
            resolved: HashMap::new(),
            expander: Expander::new(),
            knowledge: Default::default(),
            guards: Default::default(),
            runtime_defines: Vec::new(),
            groups: Vec::new(),
            reach: Reach::Always,
            may_ask_for_files: false,
            has_marker,
            needs_marker: BTreeSet::new(),
            writer: Default::default(),
            copies: HashMap::new(),
            size: 0,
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
            Part::Instance { path, name, defines } => {
                let text = self.instantiation(path, defines);
                self.add_text(name, &text, Some(path));
            }
        }
    }

    fn add_text(&mut self, name: &str, text: &str, template: Option<&Path>) {
        let source = self.sources.add_text(name, text, template, &mut self.expander.symbols);
        self.inline(&source, None);
    }
}
