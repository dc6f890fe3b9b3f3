//! `cl-build fix`
//!
//! The programs are checked and their fixes applied, in memory, until none is left: one fix may uncover the next. A fix
//! that gives a program an error which it did not have is taken back. Only then is anything written.

mod draft;
mod save;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;

use cl_build::__private::frontend::diagnostic::{Diagnostic, Kind};
use cl_build::__private::frontend::lint_codes;
use cl_build::__private::{Run, Unit, check_edited};
use cl_build::Build;
use clap::{Arg, ArgAction, ArgMatches, Command};

use self::draft::{Change, Draft};
use crate::options;
use crate::output::{self, Exit};

/// Each round applies hundreds of fixes. This only ends a run in which two of them undo each other.
const ROUNDS: usize = 1_000;

pub fn command() -> Command {
    Command::new("fix").about("Apply the fixes that diagnostics carry to your files").defer(|command| {
        let diff = Arg::new("diff").long("diff").action(ArgAction::SetTrue);
        options::add(command.arg(options::files(true)).arg(diff.help("Print the changes, and write nothing")))
    })
}

pub fn run(arguments: &ArgMatches) -> Exit {
    let build = options::build(arguments);
    let mut draft = Draft::default();
    let first = check_edited(&build, draft.contents());
    let report = first.report.clone();
    let last = match settle(&build, first, &mut draft) {
        Ok(run) => run,
        Err(message) => return output::fail(message),
    };
    if arguments.get_flag("diff") {
        // The files stay as they are, and so does what is wrong with them.
        return output::report(&report, arguments).max(output::print(diff(&draft)));
    }
    if let Err(message) = save::save(&draft) {
        return output::fail(message);
    }
    for (path, file) in draft.files() {
        let plural = if file.edits == 1 { "" } else { "s" };
        let _ = writeln!(io::stderr(), "fixed {} ({} edit{plural})", shown(path), file.edits);
    }
    output::report(&last.report, arguments)
}

/// Applies fixes to `draft` until none is left, and gives the check of the result.
fn settle(build: &Build, mut run: Run, draft: &mut Draft) -> Result<Run, String> {
    let mut harmful = HashSet::new();
    for _ in 0..ROUNDS {
        let mut changes: Vec<Change> = run.units.iter().flat_map(Change::all_of).collect();
        changes.retain(|change| !harmful.contains(&change.identity));
        if changes.is_empty() {
            break;
        }
        loop {
            let edited = draft.with(&changes)?;
            let checked = check_edited(build, edited.contents());
            if !run.units.iter().zip(&checked.units).any(|(before, after)| is_valid(before) && !is_valid(after)) {
                (*draft, run) = (edited, checked);
                break;
            }
            // Halving finds the fix that is to blame, and later rounds come back to the others.
            if let [change] = &changes[..] {
                harmful.insert(change.identity.clone());
                break;
            }
            changes.truncate(changes.len() / 2);
        }
    }
    Ok(run)
}

/// Whether the checker itself finds no error in a program.
fn is_valid(unit: &Unit) -> bool {
    let is_lint = |found: &Diagnostic| found.code.kind != Kind::Error || lint_codes().any(|code| code == found.code);
    unit.diagnostics.iter().all(is_lint)
}

fn diff(draft: &Draft) -> Vec<u8> {
    let patch = |(path, file): (&Path, &draft::File)| {
        let mut options = diffy::DiffOptions::new();
        options.set_original_filename(format!("a/{}", shown(path))).set_modified_filename(format!("b/{}", shown(path)));
        options.create_patch_bytes(&file.original, &file.content).to_bytes()
    };
    draft.files().flat_map(patch).collect()
}

/// From the current folder, if it is below that.
fn shown(path: &Path) -> String {
    let here = std::env::current_dir().and_then(std::fs::canonicalize).unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}
