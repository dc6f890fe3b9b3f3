//! A diagnostic in terms of the user's files.

use std::ops::Range;

use super::Code;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    Warning,
    Error,
}

/// An error or a warning, with all the source that is needed to show it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub code: &'static Code,
    pub level: Level,
    pub message: String,
    /// Where the user wrote the mistake, or invoked the macro that holds it. `None` if it concerns no line.
    pub primary: Option<Label>,
    pub related: Vec<Label>,
    /// The macros between `primary` and the mistake, outermost first.
    pub macros: Vec<MacroCall>,
    /// The `#include` lines that led to `primary`, innermost first.
    pub includes: Vec<Excerpt>,
    pub notes: Vec<String>,
    pub helps: Vec<String>,
    pub fix: Option<Fix>,
}

impl Diagnostic {
    pub fn error(code: &'static Code, at: Option<Excerpt>, message: impl Into<String>) -> Self {
        Self {
            code,
            level: Level::Error,
            message: message.into(),
            primary: at.map(|at| Label { at, text: String::new() }),
            related: Vec::new(),
            macros: Vec::new(),
            includes: Vec::new(),
            notes: Vec::new(),
            helps: Vec::new(),
            fix: None,
        }
    }
}

/// A part of one line of a user's file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Excerpt {
    /// The file's [name](crate::flatten::SourceFile::name).
    pub file: String,
    /// Counted from 1, whatever `#line` says.
    pub line: u32,
    /// The whole line, without its end.
    pub text: String,
    /// Bytes of `text`.
    pub range: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    pub at: Excerpt,
    pub text: String,
}

/// A macro that was expanded on the way to a mistake.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MacroCall {
    pub name: String,
    /// The part of its body that holds the mistake or the next macro. `None` for the driver's and the host's macros.
    pub body: Option<Excerpt>,
}

/// A remedy that is certain.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fix {
    pub title: String,
    pub replacements: Vec<Replacement>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Replacement {
    pub at: Excerpt,
    pub text: String,
}
