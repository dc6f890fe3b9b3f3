//! A page of the documentation, as the crate that its snippets make.

use std::fs;

use crate::{Scratch, workspace};

impl Scratch {
    /// Writes the snippets of a Markdown page, given by its path in the checkout, into this package.
    ///
    /// A block of C that starts with `// PATH` is that file. A block of Rust that starts with `// build.rs` goes into
    /// the build script, and is run if it has a `main`; any other goes into the program, to be compiled only.
    /// A snippet may use `?`.
    pub fn snippets_of(&self, page: &str) -> &Self {
        let text = fs::read_to_string(workspace().join(page)).expect("the page can be read").replace("\r\n", "\n");
        let (mut script, mut program) = (String::new(), String::new());
        for block in text.split("\n```").skip(1).step_by(2) {
            let (language, code) = block.split_once('\n').unwrap_or((block, ""));
            let file = code.lines().next().and_then(|line| line.strip_prefix("// "));
            let unused = format!("let _ = || -> Result<(), Box<dyn std::error::Error>> {{\n{code}\nOk(())\n}};\n");
            match (language, file) {
                ("rust", Some("build.rs")) if code.contains("fn main") => {
                    script += &format!("{{\n{code}\nmain();\n}}\n")
                }
                ("rust", Some("build.rs")) => script += &unused,
                ("rust", _) => program += &unused,
                ("c", Some(path)) if !path.contains(' ') => _ = self.write(path, format!("{code}\n")),
                _ => {}
            }
        }
        assert!(!script.is_empty() || !program.is_empty(), "{page} has no Rust");
        self.build_script(&script).main(&program)
    }
}
