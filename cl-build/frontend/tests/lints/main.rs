//! The lints, and the account of what a program needs.

mod cases;
mod needs;
mod phases;
mod sizes;

use std::sync::Arc;

use cl_build_frontend::diagnostic::LintLevel;
use cl_build_frontend::flatten::{Flattened, Input, Part};
use cl_build_frontend::inspect::OneFile;
use cl_build_frontend::target::{Profile, Target};
use cl_build_frontend::{Checked, Options, check, flatten};

/// Checks `text` as a build script does. Each word of `settings` is a version, a profile, `-cl-opt-disable`, or a lint
/// or group to turn on.
fn checked(text: &str, settings: &str) -> Checked {
    let (mut target, mut options) = (Target::default(), Options { interface: true, ..Options::default() });
    for word in settings.split_whitespace() {
        match (word.parse(), Profile::shipped(word)) {
            (Ok(version), _) => target.version = version,
            (_, Some(profile)) => target.profile = Arc::new(profile),
            _ if word == "-cl-opt-disable" => target.optimization_disabled = true,
            _ => options.levels.set(LintLevel::Warn, word).unwrap(),
        }
    }
    check(&flattened(text), &target, &options)
}

fn flattened(text: &str) -> Flattened {
    let parts = vec![Part::Text { name: "main.cl".into(), text: text.into() }];
    flatten(&Input { parts, ..Input::default() }, &OneFile(""))
}

fn codes_of(text: &str, settings: &str) -> Vec<&'static str> {
    checked(text, settings).diagnostics.iter().map(|found| found.code.name).collect()
}
