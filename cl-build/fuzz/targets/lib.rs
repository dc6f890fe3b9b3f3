//! What the fuzz targets share.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use cl_build_frontend::flatten::{Bytes, Files, Flattened, Input, Part};
use cl_build_frontend::limits::{STACK_BYTES, on_deep_stack};
use cl_build_frontend::target::Target;

/// Runs `work` on a stack that is deep enough. Waiting for a thread that has one would take longer than most inputs do.
pub fn deep(work: impl FnOnce()) {
    let stack = corosensei::stack::DefaultStack::new(STACK_BYTES).expect("the system can reserve a stack");
    corosensei::on_stack(stack, || on_deep_stack(work));
}

/// The pieces of one input between form feeds. The first is `main.cl`, and the others are `a.h`, `b.h` and so on.
pub struct Pieces<'a>(Vec<&'a [u8]>);

impl<'a> Pieces<'a> {
    pub fn of(data: &'a [u8]) -> Self {
        Self(data.split(|&byte| byte == b'\x0c').collect())
    }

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

    fn read(&self, path: &Path) -> std::io::Result<Bytes> {
        self.get(path).map(|bytes| bytes.to_vec().into()).ok_or(std::io::ErrorKind::NotFound.into())
    }
}

/// The default configuration, whose profile is read only once.
pub static TARGET: LazyLock<Target> = LazyLock::new(Target::default);

/// The program `main.cl`, with one macro that the host may define.
pub fn input() -> Input {
    Input { parts: vec![Part::File("main.cl".into())], runtime_defines: vec!["OPEN".into()], ..Input::default() }
}

/// Flattens the files in `data`.
pub fn flattened(data: &[u8]) -> Flattened {
    cl_build_frontend::flatten(&input(), &Pieces::of(data))
}
