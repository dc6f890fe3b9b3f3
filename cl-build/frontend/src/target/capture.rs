//! Makes a profile of a real device, by asking its compiler.
//!
//! What a device reports is not what its compiler takes: NVIDIA's builds generic pointers without reporting them, and
//! defines macros for functions that it cannot link. So the report supplies only limits and names to ask about. For
//! each language version, one program reveals the macros through the names of its kernels, and others try the
//! features, the defects and the built-in functions. No kernel is run.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::Arc;

use super::{Capabilities, Defect, Define, Fact, Limits, Profile, Target, Versions, file, probes, trials};
use crate::lang::Version;

/// What a device says of itself.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The name to give the profile.
    pub name: String,
    /// `CL_DEVICE_NAME`.
    pub device: String,
    /// `CL_PLATFORM_NAME`.
    pub platform: String,
    /// `CL_DRIVER_VERSION`.
    pub driver: String,
    pub address_bits: u32,
    /// Its extensions, and the features of OpenCL C 3.0 that it lists.
    pub extensions: Vec<String>,
    pub images: bool,
    /// Whether it has the embedded profile rather than the full one.
    pub embedded: bool,
    pub limits: Limits,
}

/// Builds a source with options. Creates its kernels and gives their names, or `None` if the driver refuses it or dies.
pub type Compile<'a> = &'a mut dyn FnMut(&str, &str) -> Option<Vec<String>>;

/// The bits of a macro's value that are found out.
const VALUE_BITS: u32 = 20;

impl Profile {
    /// The profile of the device that made `report` and that `compile` builds for, or `None` if it builds nothing.
    pub fn capture(report: &Report, compile: Compile) -> Option<Self> {
        let mut profile = Self::new(&report.name, Versions::NONE);
        profile.description = report.device.trim().into();
        profile.platform = Some(report.platform.trim().into());
        profile.driver = Some(report.driver.trim().into());
        profile.sources.push("Captured from the driver: its report, and small programs given to its compiler.".into());
        profile.address_bits = if report.address_bits == 32 { 32 } else { 64 };
        profile.limits = report.limits;
        for version in Version::ALL {
            if let Some(facts) = facts_in(version, report, &profile, compile) {
                profile.versions = profile.versions.and(version.into());
                facts.into_iter().for_each(|fact| profile.add(version.into(), fact));
            }
        }
        (profile.versions != Versions::NONE).then_some(profile)
    }
}

/// What is true under `version`, or `None` if the compiler does not take that version. `earlier` has the
/// facts of the versions before it.
fn facts_in(version: Version, report: &Report, earlier: &Profile, compile: Compile) -> Option<Vec<Fact>> {
    let standard = format!("-cl-std={}", version.option());
    let everything = Target { version: Version::V3_0, ..Target::default() };
    let reported = report.extensions.iter().map(String::as_str).filter(|name| file::identifier(name).is_ok());
    let mut taken: BTreeSet<&str> = reported.collect();
    let mut names: BTreeSet<&str> = everything.extensions().chain(taken.iter().copied()).collect();
    names.extend(probes::FLAGS.split(' ').chain(probes::NUMBERS.split(' ')));
    let defined = defined_macros(&Vec::from_iter(names), &standard, compile)?;

    taken.retain(|name| Capabilities::named(name).is_some_and(|capability| version >= capability.since()));
    // A device lists its features for 3.0 alone.
    taken.retain(|name| version == Version::V3_0 || !name.starts_with("__"));
    taken.extend(report.images.then_some("__opencl_c_images"));
    taken.extend((!report.embedded).then_some("__opencl_c_int64"));
    let mut refused = Capabilities::NONE;
    for &(name, source) in probes::CAPABILITIES {
        let capability = Capabilities::named(name)?;
        if version >= capability.since() && compile(source, &standard).is_some() {
            taken.insert(name);
        } else {
            refused = refused.and(capability);
        }
    }
    let is_refused = |name: &str| Capabilities::named(name).is_some_and(|capability| refused.contains(capability));

    let mut facts = Vec::new();
    for &(name, value) in &defined {
        let is_extension = ["cl_", "cles_", "__opencl_c_"].iter().any(|prefix| name.starts_with(prefix));
        facts.push(match is_extension && !is_refused(name) {
            true => Fact::Announced(name.into()),
            false => Fact::Macro(Define { name: name.into(), value: Some(value.to_string()) }),
        });
    }
    for name in taken.into_iter().filter(|name| !is_refused(name)) {
        if !with_facts(version, &facts).has(name) {
            facts.push(Fact::Unannounced(name.into()));
        }
    }
    for &(defect, options, source) in probes::DEFECTS {
        let applies = defect != Defect::HalfFunctions || !refused.contains(Capabilities::FP16);
        if applies && compile(source, &format!("{standard} {options}")).is_none() {
            facts.push(Fact::Defect(defect));
        }
    }
    let target = with_facts(version, &facts);
    let was_missing = |name: &str| {
        earlier.facts().iter().any(|(_, fact)| {
            matches!(fact, Fact::Missing(known) | Fact::Macro(Define { name: known, value: None }) if known == name)
        })
    };
    let functions = trials::failing(trials::of_functions(&target), &was_missing, &standard, compile);
    facts.extend(functions.into_iter().map(Fact::Missing));
    // What is no macro may still be an enumerator, as NVIDIA's `CLK_FILTER_LINEAR` is.
    let constants =
        undefined_macros(&target, &standard, compile).iter().map(|name| trials::of_constant(name)).collect();
    let constants = trials::failing(constants, &was_missing, &standard, compile);
    facts.extend(constants.into_iter().map(|name| Fact::Macro(Define { name, value: None })));
    Some(facts)
}

/// Those of `names` that are macros, each with its value if it is one of [`probes::NUMBERS`], or else with 1.
fn defined_macros<'a>(names: &[&'a str], options: &str, compile: Compile) -> Option<Vec<(&'a str, u32)>> {
    let bits_of = |name| if probes::NUMBERS.split(' ').any(|number| number == name) { 0..VALUE_BITS } else { 0..0 };
    let mut conditions = Vec::new();
    for &name in names {
        conditions.push(format!("defined {name}"));
        conditions.extend(bits_of(name).map(|bit| format!("({name} + 0) >> {bit} & 1")));
    }
    let mut answers = evaluate(&conditions, options, compile)?.into_iter();
    let mut defined = Vec::new();
    for &name in names {
        let is_defined = answers.next()?;
        let value = bits_of(name).zip(&mut answers).map(|(bit, is_set)| u32::from(is_set) << bit).reduce(|a, b| a | b);
        defined.extend(is_defined.then_some((name, value.unwrap_or(1))));
    }
    Some(defined)
}

fn with_facts(version: Version, facts: &[Fact]) -> Target {
    let mut profile = Profile::new("", version.into());
    facts.iter().for_each(|fact| profile.push(version.into(), fact.clone()));
    Target { version, profile: Arc::new(profile), ..Target::default() }
}

/// The macros that `target` is taken to have, and the compiler does not define.
fn undefined_macros(target: &Target, options: &str, compile: Compile) -> Vec<String> {
    let expected = target.predefined();
    let names: Vec<_> = expected.iter().filter_map(|expected| expected.name.split('(').next()).collect();
    let conditions: Vec<_> = names.iter().map(|name| format!("!defined {name}")).collect();
    let answers = evaluate(&conditions, options, compile).unwrap_or_default();
    let missing = names.into_iter().zip(answers).filter(|&(_, is_missing)| is_missing);
    missing.map(|(name, _)| name.into()).collect()
}

/// Has the compiler's preprocessor decide `conditions`: each that holds leaves a kernel in the program.
fn evaluate(conditions: &[String], options: &str, compile: Compile) -> Option<Vec<bool>> {
    let mut source = String::from("kernel void always(global int *o) { *o = 0; }\n");
    for (index, condition) in conditions.iter().enumerate() {
        writeln!(source, "#if {condition}\nkernel void holds{index}(global int *o) {{ *o = 0; }}\n#endif").ok()?;
    }
    let kernels = compile(&source, options)?;
    Some((0..conditions.len()).map(|index| kernels.contains(&format!("holds{index}"))).collect())
}
