//! Tells Cargo when to run the script again: when something that the run depended on changes, and at no other time.
//!
//! Cargo watches a folder with all that is below it, and takes a missing path, or one that changed during the script's
//! run, as changed at every build. So:
//!
//! - nothing in `OUT_DIR` is watched, since the script itself writes there;
//! - of a folder that holds Cargo's output, only the other folders in it are watched;
//! - for a missing file, the nearest folder is watched if that is a part of the workspace which holds neither the
//!   package nor Cargo's output. Otherwise a [tripwire](tripwires) stands for the file.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Directives, as_value};
use crate::disk::{lock, real};
use crate::host::{CargoDirs, Host};

pub(super) fn tell(host: &Host, directives: &mut Directives) {
    // Any such line also stops Cargo from watching the whole package.
    lock(&host.variables).iter().for_each(|name| directives.add("rerun-if-env-changed", &name.to_string_lossy()));
    let Some(cargo) = &host.cargo else { return };
    let mut watches = Watches { cargo, out: real(&cargo.out), paths: BTreeSet::new() };
    let wanted = lock(&host.watched);
    let (present, absent): (Vec<_>, Vec<_>) = wanted.iter().map(Path::new).partition(|path| path.exists());
    present.into_iter().for_each(|path| watches.add(path));

    let package = real(&host.base);
    let mut wired = Vec::new();
    for path in absent {
        let Some(folder) = path.ancestors().find(|folder| folder.exists()).map(real) else { continue };
        if folder.starts_with(&watches.out) || watches.covers(&folder) {
            continue;
        }
        if folder.starts_with(&host.root) && !package.starts_with(&folder) && !cargo.target.starts_with(&folder) {
            watches.add(&folder);
        } else {
            wired.push((path, folder));
        }
    }
    if !wired.is_empty() {
        match tripwires(cargo, wired.iter().map(|&(path, _)| path)) {
            Ok(folder) => _ = watches.paths.insert(folder.into()),
            Err(_) => wired.iter().filter(|(_, folder)| !package.starts_with(folder)).for_each(|(_, f)| watches.add(f)),
        }
    }
    watches
        .paths
        .iter()
        .filter_map(|path| as_value(path.as_ref()))
        .for_each(|path| directives.add("rerun-if-changed", path));
}

struct Watches<'a> {
    cargo: &'a CargoDirs,
    out: PathBuf,
    paths: BTreeSet<OsString>,
}

impl Watches<'_> {
    fn covers(&self, path: &Path) -> bool {
        path.ancestors().any(|ancestor| self.paths.contains(ancestor.as_os_str()))
    }

    /// Watches a path that exists.
    fn add(&mut self, path: &Path) {
        let real = real(path);
        if real.starts_with(&self.out) || real == self.cargo.target {
            return;
        }
        if self.cargo.target.starts_with(&real) {
            let entries = fs::read_dir(path).into_iter().flatten().flatten();
            let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
            let folders = visible.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
            folders.for_each(|folder| self.add(&folder.path()));
        } else if as_value(path).is_some() {
            self.paths.insert(path.into());
        } else if let Some(folder) = path.parent() {
            self.add(folder);
        }
    }
}

/// Makes a folder of links to `missing` paths. Cargo passes over a broken link, and sees a change once it leads
/// somewhere. The folder is dated back, or making it would itself count as a change.
#[cfg(unix)]
fn tripwires<'a>(cargo: &CargoDirs, missing: impl Iterator<Item = &'a Path>) -> io::Result<PathBuf> {
    use std::sync::atomic::{AtomicUsize, Ordering};
    static BUILDS: AtomicUsize = AtomicUsize::new(0);

    let folder = cargo.out.join(format!("cl-build/missing/{}", BUILDS.fetch_add(1, Ordering::Relaxed)));
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    for (index, path) in missing.enumerate() {
        std::os::unix::fs::symlink(path, folder.join(index.to_string()))?;
    }
    fs::File::open(&folder)?.set_modified(std::time::SystemTime::UNIX_EPOCH)?;
    Ok(folder)
}

#[cfg(not(unix))]
fn tripwires<'a>(_: &CargoDirs, _: impl Iterator<Item = &'a Path>) -> io::Result<PathBuf> {
    Err(io::ErrorKind::Unsupported.into())
}
