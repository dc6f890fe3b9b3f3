//! What the fuzz targets share.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use cl_build_frontend::flatten::{Files, Flattened, Input, Part};
use cl_build_frontend::target::Target;

/// The pieces of one input between form feeds. The first is `main.cl`, and the others are `a.h`, `b.h` and so on.
struct Pieces<'a>(Vec<&'a [u8]>);

impl Pieces<'_> {
    fn get(&self, path: &Path) -> Option<&[u8]> {
        match path.file_name()?.as_encoded_bytes() {
            b"main.cl" => self.0.first().copied(),
            &[letter @ b'a'..=b'z', b'.', b'h'] => self.0.get(usize::from(letter - b'a') + 1).copied(),
            _ => None,
        }
    }
}

impl Files for Pieces<'_> {
    fn identify(&self, path: &Path) -> Option<PathBuf> {
        self.get(path).and(path.file_name()).map(PathBuf::from)
    }

    fn read(&self, path: &Path) -> std::io::Result<Arc<[u8]>> {
        self.get(path).map(Arc::from).ok_or(std::io::ErrorKind::NotFound.into())
    }
}

/// The default configuration, whose profile is read only once.
pub static TARGET: LazyLock<Target> = LazyLock::new(Target::default);

/// Flattens the files in `data`.
pub fn flattened(data: &[u8]) -> Flattened {
    let input =
        Input { parts: vec![Part::File("main.cl".into())], runtime_defines: vec!["OPEN".into()], ..Input::default() };
    cl_build_frontend::flatten(&input, &Pieces(data.split(|&byte| byte == b'\x0c').collect()))
}
