//! Writes one instantiation of a template, as a text that includes it.
//!
//! The instantiation's macros hold for the template alone, and the template's own guard does not stop it.

use std::path::Path;

use super::defines::directives;
use super::knowledge::Written;
use super::walk::Flattener;
use crate::target::Define;

impl Flattener<'_> {
    /// The text that includes `template` under `defines`.
    pub fn instantiation(&mut self, template: &Path, defines: &[Define]) -> String {
        let (mut before, mut after) = (String::new(), String::new());
        for guard in self.sources.find_path(template).map(|found| self.load(&found).guards()).unwrap_or_default() {
            before += &format!("#undef {}\n", self.expander.symbols.text(guard));
        }
        for define in defines {
            let name = define.name.split('(').next().unwrap_or_default();
            let removal = [Define { name: name.into(), value: None }];
            let undefine = directives(&removal, &mut self.expander, &mut Vec::new());
            let symbol = self.expander.symbols.intern(name);
            // The pragmas are in no standard, so they are written only where there is something to put back.
            if self.knowledge.of(symbol).written != Written::None || self.runtime_defines.contains(&symbol) {
                before += &format!("#pragma push_macro(\"{name}\")\n");
                after += &format!("#pragma pop_macro(\"{name}\")\n");
            } else {
                after += &undefine;
            }
            before += &undefine;
        }
        let defined = directives(defines, &mut self.expander, &mut self.diagnostics);
        // The name is only for readers: the path is kept beside the text.
        let name = template.file_name().unwrap_or_default().to_string_lossy();
        let name = name.replace(|c: char| c.is_control() || matches!(c, '"' | '\\' | '?'), "_");
        format!("{before}{defined}#include \"{name}\"\n{after}")
    }
}
