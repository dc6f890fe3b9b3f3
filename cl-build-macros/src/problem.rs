//! Why a name gives no program, and what to do about it.

use std::io;
use std::path::PathBuf;

const BUILD_SCRIPT: &str = "fn main() { cl_build::Build::new().dir(\"kernels\").compile(); }";
const MOST_NAMES_SHOWN: usize = 12;

pub enum Problem {
    NoBuildScript,
    NotCompiled,
    OtherVersion(String),
    /// With the names that there are.
    Unknown(Vec<String>),
    /// With a program that includes the file.
    OnlyIncluded(Option<String>),
    Unreadable(PathBuf, io::Error),
}

impl Problem {
    pub fn explain(&self, name: &str) -> String {
        match self {
            Self::NoBuildScript => format!(
                "cannot embed `{name}`: this package has no build script\n\
                 help: add `cl-build` under `[build-dependencies]`, and put this in a `build.rs` beside Cargo.toml:\n\
                 {BUILD_SCRIPT}\n\
                 note: an editor also shows this when the build script has failed; `cargo build` says why"
            ),
            Self::NotCompiled => format!(
                "cannot embed `{name}`: this package's build script did not run cl-build\n\
                 help: call `compile` in `build.rs`:\n{BUILD_SCRIPT}"
            ),
            Self::OtherVersion(version) => format!(
                "cannot embed `{name}`: cl-build {version} built it, and this is cl-build-runtime {}\n\
                 help: depend on the same version of both",
                env!("CARGO_PKG_VERSION")
            ),
            Self::Unknown(programs) => format!("there is no OpenCL program named `{name}`\n{}", advice(name, programs)),
            Self::OnlyIncluded(includer) => format!(
                "`{name}` is not a program: it is only included by {}\n\
                 help: embed the program that includes it, or make it a program with `.file(...)` in `build.rs`",
                includer.as_ref().map_or("other files".into(), |includer| format!("others, such as `{includer}`"))
            ),
            Self::Unreadable(path, error) => format!(
                "cannot embed `{name}`: cannot read {}: {error}\nhelp: `cargo clean` makes the build script write it again",
                path.display()
            ),
        }
    }
}

fn advice(name: &str, programs: &[String]) -> String {
    const NAMING: &str = "note: a program is named by its path below `.dir(...)`, or by its file name for `.file(...)`";
    if programs.is_empty() {
        return "help: `build.rs` has no programs; add some with `.dir(...)` or `.file(...)`".into();
    }
    if let Some(nearest) = nearest(name, programs) {
        return format!("help: did you mean `{nearest}`?\n{NAMING}");
    }
    let shown: Vec<String> = programs.iter().take(MOST_NAMES_SHOWN).map(|name| format!("`{name}`")).collect();
    let more = if programs.len() > shown.len() {
        format!(" and {} more", programs.len() - shown.len())
    } else {
        String::new()
    };
    format!("help: add it in `build.rs`, or use one of {}{more}\n{NAMING}", shown.join(", "))
}

/// The program whose file is spelt most like that of `name`, if any comes close.
fn nearest<'p>(name: &str, programs: &'p [String]) -> Option<&'p String> {
    let stem = |name: &str| name.rsplit(['/', '\\']).next().unwrap_or(name).trim_end_matches(".cl").to_lowercase();
    let wanted = stem(name);
    let scored = programs.iter().map(|program| (distance(&wanted, &stem(program)), distance(name, program), program));
    scored.min().filter(|&(edits, ..)| edits <= wanted.len().div_ceil(3)).map(|(.., program)| program)
}

/// Levenshtein's.
fn distance(from: &str, to: &str) -> usize {
    let mut row: Vec<usize> = (0..=to.chars().count()).collect();
    for old in from.chars() {
        let mut diagonal = row[0];
        row[0] += 1;
        for (at, new) in to.chars().enumerate() {
            let best = (diagonal + usize::from(old != new)).min(row[at].min(row[at + 1]) + 1);
            diagonal = std::mem::replace(&mut row[at + 1], best);
        }
    }
    row[row.len() - 1]
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_nearest_name_ignores_folders_case_and_typos() {
        let programs = ["blur.cl", "image/blur.cl", "saxpy.cl"].map(String::from);
        let nearest = |name| super::nearest(name, &programs).map(String::as_str);
        for name in ["saxpy", "kernels/saxpy.cl", "SAXPY.cl", "saxyp.cl"] {
            assert_eq!(nearest(name), Some("saxpy.cl"), "{name}");
        }
        assert_eq!(nearest("image\\blur.cl"), Some("image/blur.cl"));
        assert_eq!(nearest("reduce.cl"), None);
    }
}
