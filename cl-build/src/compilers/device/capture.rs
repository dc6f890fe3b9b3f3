//! A real device as a profile. The front end chooses the probes, and each is built in a process of its own, since some
//! are meant to fail and a driver may die of that.

use cl_build_frontend::target::{Profile, Report};
use cl_build_runtime::__private::Fact;

use super::Listed;
use super::listing::workshop_alone;
use crate::compilers::child::Mishap;
use crate::compilers::findings;
use crate::compilers::job::{Action, Job};
use crate::host::Host;

/// The profile of `device`, to be called `name`, or why there is none.
pub fn capture(device: &Listed, name: &str) -> Result<Profile, String> {
    let fact = |fact| device.identity.fact(fact);
    let words = [Fact::Extensions, Fact::Features].into_iter().flat_map(|list| fact(list).split_whitespace());
    let report = Report {
        name: name.into(),
        device: fact(Fact::Name).into(),
        platform: fact(Fact::Platform).into(),
        driver: fact(Fact::Driver).into(),
        address_bits: fact(Fact::AddressBits).parse().unwrap_or_default(),
        extensions: words.map(String::from).collect(),
        images: fact(Fact::Images) != "0",
        embedded: fact(Fact::Profile) == "EMBEDDED_PROFILE",
        limits: device.limits,
    };
    let (workshop, identity) = (workshop_alone(&Host::alone())?, device.identity.conditions());
    // A probe that ran into a limit says nothing about the compiler, and must not be recorded as a refusal.
    let mut stopped = None;
    let mut compile = |source: &str, options: &str| {
        stopped.is_none().then_some(())?;
        let job = Job { action: Action::Build, subject: &identity, arguments: vec![options], input: source.as_bytes() };
        let result = workshop.run(&job);
        if let Err(Mishap { what, exceeded: Some(_), .. }) = &result {
            stopped = Some(what.clone());
        }
        let kernels = findings::output(result).ok()?;
        Some(String::from_utf8_lossy(&kernels).split(';').map(String::from).collect())
    };
    let profile = Profile::capture(&report, &mut compile).filter(|_| stopped.is_none());
    profile.ok_or_else(|| format!("{} {}", device.identity, stopped.as_deref().unwrap_or("builds no program at all")))
}
