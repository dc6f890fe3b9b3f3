//! What this crate reports itself, beside the front end.

use cl_build_frontend::diagnostic::{Code, Diagnostic, Level, codes};

codes! {
    /// A setting in `build.rs`, on the command line or in the environment cannot be used.
    ///
    /// Examples are a folder that does not exist, a macro's name that is no identifier, an unknown lint or profile, and
    /// two programs of one name. No program is checked until the settings are right.
    error SETTING = "setting";

    /// cl-build could not write its output.
    ///
    /// The message has the path and the system's reason, such as a full disk.
    error OUTPUT = "output";

    /// The checker failed on a program. This is a fault in cl-build, not in the program.
    ///
    /// Set `CL_BUILD_CHECK=warn` to go on building: the program is embedded all the same.
    error INTERNAL = "internal";
}

/// Every error and lint of cl-build.
pub fn all() -> impl Iterator<Item = &'static Code> {
    cl_build_frontend::codes().chain(ALL.iter().chain(crate::compilers::codes::ALL).copied())
}

/// The mistakes found in the user's settings.
#[derive(Debug, Default)]
pub(crate) struct Misuse(pub Vec<Diagnostic>);

impl Misuse {
    /// Notes a mistake, and lends back its list of helps.
    pub fn error(&mut self, message: impl Into<String>) -> &mut Vec<String> {
        self.add(Level::Error, message.into())
    }

    pub fn warning(&mut self, message: impl Into<String>) -> &mut Vec<String> {
        self.add(Level::Warning, message.into())
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(Diagnostic::is_error)
    }

    fn add(&mut self, level: Level, message: String) -> &mut Vec<String> {
        let index = self.0.len();
        self.0.push(Diagnostic { level, ..Diagnostic::error(SETTING, None, message) });
        &mut self.0[index].helps
    }
}
