//! Refuses macros from outside the source that could not be written as one `#define`, or that contradict each other.

use cl_build_frontend::target::Define;

use crate::api::Settings;
use crate::codes::Misuse;

pub(super) fn is_identifier(text: &str) -> bool {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    text.starts_with(|c: char| !c.is_ascii_digit()) && text.chars().all(is_letter)
}

/// The name without its parameters.
fn bare(name: &str) -> &str {
    name.split_once('(').map_or(name, |(bare, _)| bare)
}

/// Checks every macro of `settings` and of the driver's options, and returns the names of those that the host passes.
pub(super) fn validate(settings: &Settings, in_options: &[Define], misuse: &mut Misuse) -> Vec<String> {
    settings.defines.iter().chain(in_options).chain(settings.runtime_configs.iter().flatten()).for_each(|define| {
        validate_one(define, misuse);
    });
    for runtime in &settings.runtime_defines {
        if runtime.values.is_empty() {
            let helps = misuse.error(format!("the run-time define `{}` has no value to be checked with", runtime.name));
            helps.push("give at least one of the values that the host will pass".into());
        }
        for value in runtime.values.iter().flatten() {
            validate_one(&Define { name: runtime.name.clone(), value: Some(value.clone()) }, misuse);
        }
    }

    let written = settings.defines.iter().map(|define| (bare(&define.name), "a fixed define"));
    let declared = settings.runtime_defines.iter().map(|define| (bare(&define.name), "a run-time define"));
    let together =
        settings.runtime_configs.iter().flatten().map(|d| (bare(&d.name), "part of a run-time configuration"));
    let options = in_options.iter().map(|define| (bare(&define.name), "a driver option"));
    let mut passed: Vec<_> = declared.chain(together).chain(options).collect();
    passed.sort_unstable();
    passed.dedup();
    for (name, role) in written.chain(passed.iter().copied()) {
        if let Some((_, other)) = passed.iter().rfind(|other| other.0 == name).filter(|other| other.1 != role) {
            misuse.error(format!("`{name}` is both {role} and {other}"));
        }
    }
    passed.into_iter().map(|(name, _)| name.into()).collect()
}

pub(super) fn validate_one(Define { name, value }: &Define, misuse: &mut Misuse) {
    let is_parameter = |text: &str| text.trim() == "..." || is_identifier(text.trim().trim_end_matches("..."));
    let are_parameters = |list: &str| value.is_some() && (list.trim().is_empty() || list.split(',').all(is_parameter));
    let well_formed = match name.split_once('(') {
        Some((bare, rest)) => is_identifier(bare) && rest.strip_suffix(')').is_some_and(are_parameters),
        None => is_identifier(name),
    };
    if !well_formed || name.contains(['\n', '\r']) || bare(name) == "defined" {
        let help = match name.contains('=') {
            true => "give the name and the value separately",
            false => "a name is letters, digits and `_`, does not start with a digit, and may have parameters: `F(x)`",
        };
        misuse.error(format!("`{}` cannot be the name of a macro", name.escape_debug())).push(help.into());
    } else if value.as_ref().is_some_and(|value| value.contains(['\n', '\r', '\0']) || value.trim_end().ends_with('\\'))
    {
        let helps = misuse.error(format!("the value of `{name}` is not one line of text"));
        helps.push("add longer code to a `Program` with `text`".into());
    }
}
