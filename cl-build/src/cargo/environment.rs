//! Where a build script finds itself: its package, its workspace and Cargo's output.

use std::path::{Path, PathBuf};
use std::{env, fs};

use cl_build_frontend::diagnostic::Diagnostic;

use super::failure;
use crate::Error;
use crate::codes::SETTING;
use crate::disk::real;
use crate::host::{CargoDirs, Host};

pub(super) fn host() -> Result<Host, Error> {
    let folder = |name: &str| {
        env::var_os(name).map(PathBuf::from).ok_or_else(|| {
            let mut error = Diagnostic::error(SETTING, None, format!("this is not a build script: {name} is not set"));
            error.helps.push("call `compile` from build.rs, or use the `cl-build` command".into());
            failure(error)
        })
    };
    let (out, base) = (folder("OUT_DIR")?, folder("CARGO_MANIFEST_DIR")?);
    // Cargo does not name its target folder, but keeps this file there.
    let target = out.ancestors().find(|folder| folder.join(".rustc_info.json").is_file());
    // `cargo package` builds a copy of the package inside that folder.
    let target = target.filter(|target| !base.starts_with(target)).unwrap_or(&out);
    let root = real(base.ancestors().find(|folder| is_workspace(folder) || is_fetched(folder)).unwrap_or(&base));
    let cargo = CargoDirs { target: real(target), out };
    Ok(Host { root, base, cargo: Some(cargo), ..Host::default() })
}

fn is_workspace(folder: &Path) -> bool {
    let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
    manifest.lines().map(str::trim_start).any(|line| line.starts_with("[workspace]") || line.starts_with("[workspace."))
}

/// Whether Cargo put a dependency there. It is no part of a workspace that holds its `vendor` folder or Cargo's home.
fn is_fetched(folder: &Path) -> bool {
    [".cargo-ok", ".cargo-checksum.json"].iter().any(|mark| folder.join(mark).is_file())
}
