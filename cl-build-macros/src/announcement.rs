//! What the build script tells the macro, through `cargo::rustc-env`.
//!
//! `CL_BUILD_VERSION` is the version of cl-build that ran. For each name there is a variable `CL_BUILD_PROGRAM_NAME`,
//! with the name's bytes in hexadecimal, so that a program which is gone cannot linger in `OUT_DIR`. Its value is
//!
//! - `program FOLDER`: that folder of `OUT_DIR` holds `program.rs`, an expression of the runtime's type `Embedded`, and
//!   `bindings.rs`, the items of the program's module;
//! - `failed FOLDER`: the same, with the errors to report in `errors.txt`, separated by NULs;
//! - `included NAME`: the file is no program. The name, in hexadecimal, is that of a program which includes it.

use std::path::PathBuf;
use std::{env, fs};

use crate::problem::Problem;

const VERSION: &str = "CL_BUILD_VERSION";
const PROGRAM: &str = "CL_BUILD_PROGRAM_";

/// The files of one program.
pub struct Output {
    out_dir: PathBuf,
    /// Relative to `OUT_DIR`.
    pub folder: String,
    failed: bool,
}

impl Output {
    pub fn find(name: &str) -> Result<Self, Problem> {
        let out_dir = PathBuf::from(env::var_os("OUT_DIR").ok_or(Problem::NoBuildScript)?);
        let version = env::var(VERSION).map_err(|_| Problem::NotCompiled)?;
        if version != env!("CARGO_PKG_VERSION") {
            return Err(Problem::OtherVersion(version));
        }
        let announcement = env::var(format!("{PROGRAM}{}", to_hex(name))).unwrap_or_default();
        match announcement.split_once(' ').unwrap_or((&announcement, "")) {
            (kind @ ("program" | "failed"), folder) => {
                Ok(Self { out_dir, folder: folder.into(), failed: kind == "failed" })
            }
            ("included", includer) => Err(Problem::OnlyIncluded(from_hex(includer).filter(|name| !name.is_empty()))),
            _ => Err(Problem::Unknown(programs())),
        }
    }

    pub fn read(&self, file: &str) -> Result<String, Problem> {
        let path = self.out_dir.join(&self.folder).join(file);
        fs::read_to_string(&path).map_err(|error| Problem::Unreadable(path, error))
    }

    /// The kernel errors that the build script left for the macro to report.
    pub fn errors(&self) -> Result<Vec<String>, Problem> {
        if !self.failed {
            return Ok(Vec::new());
        }
        let errors = self.read("errors.txt")?;
        // rustc supplies the word "error" itself.
        let without_level = |error: &str| error.trim_start_matches("error").trim_start_matches(": ").trim_end().into();
        Ok(errors.split_terminator('\0').map(without_level).collect())
    }
}

/// The names of all programs, sorted.
fn programs() -> Vec<String> {
    let program = |(variable, value): (std::ffi::OsString, std::ffi::OsString)| {
        from_hex(variable.to_str()?.strip_prefix(PROGRAM)?)
            .filter(|_| !value.as_encoded_bytes().starts_with(b"included"))
    };
    let mut names: Vec<String> = env::vars_os().filter_map(program).collect();
    names.sort();
    names
}

fn to_hex(name: &str) -> String {
    name.bytes().map(|byte| format!("{byte:02X}")).collect()
}

fn from_hex(hex: &str) -> Option<String> {
    let bytes = (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok());
    String::from_utf8(bytes.collect::<Option<_>>()?).ok()
}
