//! Puts a draft in the place of the user's files.
//!
//! Each new file is written in full beside the old one, and only when all are ready are they renamed over them. So a
//! full disk or a file that may not be written changes nothing, and no reader ever sees half a file.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::draft::{Draft, changed_meanwhile};

pub fn save(draft: &Draft) -> Result<(), String> {
    let failure = |path: &Path, error: io::Error| format!("cannot write `{}`: {error}", path.display());
    let mut ready = Vec::new();
    for (path, file) in draft.files() {
        if fs::read(path).map_err(|error| failure(path, error))? != *file.original {
            return Err(changed_meanwhile(path));
        }
        ready.push((path, beside(path, &file.content).map_err(|error| failure(path, error))?));
    }
    ready
        .into_iter()
        .try_for_each(|(path, new)| new.persist(path).map(drop).map_err(|failed| failure(path, failed.error)))
}

/// A file in the folder of `path`, with its permissions and its owner.
fn beside(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let old = fs::metadata(path)?;
    if old.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let mut new = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    new.write_all(content)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only the superuser may give a file away. Anyone else's edit makes it theirs, as an editor's would.
        let _ = fchown(new.as_file(), Some(old.uid()), Some(old.gid()));
    }
    new.as_file().set_permissions(old.permissions())?;
    new.as_file().sync_all()?;
    Ok(new)
}
