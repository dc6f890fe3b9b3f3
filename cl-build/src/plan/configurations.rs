//! The configurations that a program is checked in, and the words for some of them.
//!
//! They are the product of axes: the profile, each run-time define, and the run-time configurations. A configuration's
//! index is a number whose digits are its choices, the last axis counting fastest.

use std::collections::HashSet;
use std::sync::Arc;

use cl_build_frontend::target::{Define, Profile, Target};

use crate::api::{RuntimeDefine, Settings};
use crate::codes::Misuse;
use crate::report::listed;

/// The most configurations that one program is checked in.
const LIMIT: usize = 1024;

#[derive(Debug)]
pub struct Configurations {
    /// At least one.
    pub targets: Vec<Target>,
    /// For each axis, what each of its choices is called.
    axes: Vec<Vec<String>>,
    /// How many of each target's defines come from the driver options.
    in_options: usize,
}

impl Configurations {
    pub(super) fn new(common: &Target, profiles: &[Arc<Profile>], settings: &Settings, misuse: &mut Misuse) -> Self {
        let mut targets: Vec<_> =
            profiles.iter().map(|profile| Target { profile: profile.clone(), ..common.clone() }).collect();
        let mut axes = vec![profiles.iter().map(|profile| format!("profile `{}`", profile.name)).collect()];
        let each_define = settings.runtime_defines.iter().map(values);
        for mut choices in each_define.chain([alternatives(&settings.runtime_configs)]).filter(|all| !all.is_empty()) {
            let mut seen = HashSet::new();
            choices.retain(|choice| seen.insert(choice.clone()));
            if targets.len() * choices.len() > LIMIT {
                let helps =
                    misuse.error(format!("the profiles and run-time defines make more than {LIMIT} configurations"));
                helps.push("list the combinations that occur with `runtime_config`".into());
                helps.push("give a run-time define only to the programs that read it".into());
                break;
            }
            let with = |target: &Target, choice: &[Define]| Target {
                defines: [&target.defines, choice].concat(),
                ..target.clone()
            };
            targets = targets.iter().flat_map(|target| choices.iter().map(|choice| with(target, choice))).collect();
            axes.push(choices.iter().map(|choice| name(choice)).collect());
        }
        Self { targets, axes, in_options: common.defines.len() }
    }

    /// The defines that the host passes in a configuration.
    pub fn runtime_defines(&self, index: usize) -> &[Define] {
        &self.targets[index].defines[self.in_options..]
    }

    /// Says which configurations these are, as briefly as is exact. `None` if they are all.
    pub(crate) fn describe(&self, indices: &[usize]) -> Option<String> {
        if indices.len() == self.targets.len() {
            return None;
        }
        let choices_met = |axis: usize| {
            let mut is_met = vec![false; self.axes[axis].len()];
            indices.iter().for_each(|&index| is_met[self.choice(index, axis)] = true);
            (0..is_met.len()).filter(|&choice| is_met[choice]).collect()
        };
        let met: Vec<Vec<usize>> = (0..self.axes.len()).map(choices_met).collect();
        if met.iter().map(Vec::len).product::<usize>() == indices.len() {
            let narrowed = self.axes.iter().zip(&met).filter(|(names, met)| met.len() < names.len());
            let either = narrowed.map(|(names, met)| listed(met.iter().map(|&choice| names[choice].clone()), "or"));
            return Some(format!("only with {}", either.collect::<Vec<_>>().join(", and with ")));
        }
        let in_full = |&index: &usize| {
            let varying = self.axes.iter().enumerate().filter(|(_, names)| names.len() > 1);
            let names: Vec<_> = varying.map(|(axis, names)| &*names[self.choice(index, axis)]).collect();
            format!("({})", names.join(", "))
        };
        Some(format!("only with {}", listed(indices.iter().map(in_full), "or")))
    }

    fn choice(&self, index: usize, axis: usize) -> usize {
        index / self.axes[axis + 1..].iter().map(Vec::len).product::<usize>() % self.axes[axis].len()
    }
}

fn values(define: &RuntimeDefine) -> Vec<Vec<Define>> {
    define.values.iter().map(|value| vec![Define { name: define.name.clone(), value: value.clone() }]).collect()
}

/// Each run-time configuration, with the macros that only the others name absent.
fn alternatives(configs: &[Vec<Define>]) -> Vec<Vec<Define>> {
    let complete = |config: &Vec<Define>| {
        let mut defines = config.clone();
        for Define { name, .. } in configs.iter().flatten() {
            if defines.iter().all(|define| define.name != *name) {
                defines.push(Define { name: name.clone(), value: None });
            }
        }
        defines
    };
    configs.iter().map(complete).collect()
}

fn name(choice: &[Define]) -> String {
    let one = |Define { name, value }: &Define| match value {
        Some(value) => format!("`{name}={value}`"),
        None => format!("no `{name}`"),
    };
    choice.iter().map(one).collect::<Vec<_>>().join(" ")
}
