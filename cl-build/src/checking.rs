//! Takes each program through the front end: flattened once, then checked in each of its configurations.
//!
//! Programs and configurations are worked on in parallel, and the results do not depend on the order of that work.

use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use cl_build_frontend::diagnostic::Diagnostic;
use cl_build_frontend::flatten::Flattened;
use cl_build_frontend::limits::with_deep_stack;
use cl_build_frontend::preprocess::MacroRead;
use cl_build_frontend::target::Target;
use cl_build_frontend::{Checked, Options, check, flatten};
use cl_build_runtime::__private::Digest;

use crate::bindings;
use crate::cache::Cache;
use crate::codes::INTERNAL;
use crate::disk::{Record, Recorder};
use crate::host::Host;
use crate::parallel;
use crate::pipeline::Goal;
use crate::plan::Plan;

/// All that the front end has to say about a program. It follows from the plan and the files alone.
#[derive(Debug, Default)]
pub struct Outcome {
    pub flattened: Flattened,
    /// The checker's, each once. Those of flattening are in `flattened`.
    pub diagnostics: Vec<Diagnostic>,
    /// The kernels that any configuration defines.
    pub kernels: Vec<String>,
    /// For each configuration, the macros that the device or the host decides.
    pub reads: Vec<Vec<MacroRead>>,
    /// The items of the program's Rust module.
    pub bindings: String,
    /// What it needs of a device, for the loader.
    pub needs: String,
    /// The SHA-256 of the text, which is too slow to work out at every run. Only [`Goal::Compile`] needs it.
    pub(crate) digest: Digest,
    pub(crate) record: Record,
}

/// The outcome of each plan. One that an earlier run has stored is not worked out again.
pub(crate) fn outcomes(plans: &[Plan], host: &Host, goal: Goal) -> Vec<Outcome> {
    let cache = Cache::open(host, plans);
    let stored = parallel::map(host, plans, |plan| cache.as_ref()?.get(plan));
    let changed: Vec<_> =
        plans.iter().zip(&stored).filter(|(_, stored)| stored.is_none()).map(|(plan, _)| plan).collect();
    let fresh = with_deep_stack(|| work_out(&changed, host, goal));
    if let Some(cache) = cache {
        changed.iter().zip(&fresh).for_each(|(plan, outcome)| cache.put(plan, outcome));
    }
    let mut fresh = fresh.into_iter();
    let outcomes: Vec<_> = stored.into_iter().filter_map(|stored| stored.or_else(|| fresh.next())).collect();
    outcomes.iter().flat_map(|outcome| outcome.record.paths()).for_each(|path| host.watch(path));
    outcomes
}

fn work_out(plans: &[&Plan], host: &Host, goal: Goal) -> Vec<Outcome> {
    let mut outcomes = parallel::map(host, plans, |plan| flattened(plan, host, goal));
    let to_check: Vec<_> =
        (0..plans.len()).filter(|&index| goal > Goal::Flatten && outcomes[index].is_flattened()).collect();
    let targets = |&index: &usize| plans[index].configurations.targets.iter().map(move |target| (index, target));
    let work: Vec<_> = to_check.iter().flat_map(targets).collect();
    let check = |&(index, target): &(usize, &Target)| checked(plans[index], &outcomes[index].flattened, target, goal);
    let mut results = parallel::map(host, &work, check).into_iter();
    for index in to_check {
        let own: Vec<_> = results.by_ref().take(plans[index].configurations.targets.len()).collect();
        outcomes[index].conclude(plans[index], &own, goal);
    }
    outcomes
}

fn flattened(plan: &Plan, host: &Host, goal: Goal) -> Outcome {
    let recorder = Recorder::new(&host.disk);
    let flattened = flatten(&plan.input, &recorder);
    let digest = if goal == Goal::Compile { Digest::of(&[flattened.text.as_bytes()]) } else { Digest::default() };
    Outcome { flattened, digest, record: recorder.finish(), ..Outcome::default() }
}

/// A panic in the checker becomes an error, so that the user has a way around it.
fn checked(plan: &Plan, program: &Flattened, target: &Target, goal: Goal) -> Checked {
    let options = Options { interface: goal == Goal::Compile, ..plan.options.clone() };
    catch_unwind(AssertUnwindSafe(|| check(program, target, &options))).unwrap_or_else(|_| {
        let mut failure = Diagnostic::error(INTERNAL, None, format!("the checker failed on `{}`", plan.name));
        failure.helps.push("this is a fault in cl-build; set CL_BUILD_CHECK=warn to build all the same".into());
        Checked { diagnostics: vec![failure], ..Checked::default() }
    })
}

impl Outcome {
    /// Whether the text is complete.
    pub fn is_flattened(&self) -> bool {
        !self.flattened.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Takes in the result of each configuration.
    fn conclude(&mut self, plan: &Plan, results: &[Checked], goal: Goal) {
        if goal == Goal::Compile {
            self.bindings = bindings::generate(results.iter().map(|result| &result.interface));
            self.needs = crate::needs::table(plan, results);
        }
        self.diagnostics = merged(plan, results);
        self.reads = results.iter().map(|result| result.reads.clone()).collect();
        let mut seen = HashSet::new();
        self.kernels =
            results.iter().flat_map(|result| &result.kernels).filter(|name| seen.insert(*name)).cloned().collect();
    }
}

/// Each finding once, with the configurations that have it unless all do.
fn merged(plan: &Plan, results: &[Checked]) -> Vec<Diagnostic> {
    let mut findings: Vec<(&Diagnostic, Vec<usize>)> = Vec::new();
    let mut positions = HashMap::new();
    for (configuration, result) in results.iter().enumerate() {
        for diagnostic in &result.diagnostics {
            let position = *positions.entry(diagnostic.identity()).or_insert_with(|| {
                findings.push((diagnostic, Vec::new()));
                findings.len() - 1
            });
            findings[position].1.push(configuration);
        }
    }
    let with_note = |(diagnostic, mut configurations): (&Diagnostic, Vec<usize>)| {
        configurations.dedup();
        // A configuration whose check was stopped early may well have what all the complete ones have.
        let complete = |&index: &usize| results[index].is_complete;
        let count = configurations.iter().copied().filter(complete).count();
        let is_general = count > 0 && count == (0..results.len()).filter(complete).count();
        let applies = if is_general { None } else { plan.configurations.describe(&configurations) };
        Diagnostic { applies, ..diagnostic.clone() }
    };
    findings.into_iter().map(with_note).collect()
}
