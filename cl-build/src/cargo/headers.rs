//! Folders of headers that a library offers to the crates which depend on it.
//!
//! They travel as the metadata `cl_include_0`, `cl_include_1` and so on, which Cargo hands to those crates' build
//! scripts under the library's `links` name. The two sides may use different releases of cl-build, so the keys are fixed.

use std::env;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Directives, as_value};
use crate::codes::Misuse;
use crate::host::Host;

/// The folders that this script's builds have offered.
static EXPORTED: AtomicUsize = AtomicUsize::new(0);

pub(super) fn export(folders: &[PathBuf], host: &Host, directives: &mut Directives, misuse: &mut Misuse) {
    if !folders.is_empty() && env::var_os("CARGO_MANIFEST_LINKS").is_none() {
        let helps = misuse.error("`export_headers` needs a `links` key, or Cargo passes nothing on");
        let package = env::var("CARGO_PKG_NAME").unwrap_or_default();
        helps.push(format!("add `links = \"{package}\"` under `[package]` in Cargo.toml"));
    }
    for folder in folders.iter().map(|folder| host.path(folder)) {
        match as_value(&folder).filter(|_| folder.is_dir()) {
            Some(path) => {
                directives.add("metadata", &format!("cl_include_{}={path}", EXPORTED.fetch_add(1, Ordering::Relaxed)));
            }
            None => _ = misuse.error(format!("`{}` is not a folder that can be exported", host.shown(&folder))),
        }
    }
}

/// The folders that the dependency with this `links` name offers.
pub(crate) fn import(links: &str, misuse: &mut Misuse) -> Vec<PathBuf> {
    let prefix = format!("DEP_{}_CL_INCLUDE", links.to_uppercase().replace('-', "_"));
    let folders: Vec<_> =
        (0..).map_while(|index| env::var_os(format!("{prefix}_{index}"))).map(PathBuf::from).collect();
    if folders.is_empty() {
        let helps = misuse.error(format!("no dependency exports headers as `{links}`"));
        helps.push(format!("it must be under `[dependencies]`, have `links = \"{links}\"`, and call `export_headers`"));
    }
    folders
}
