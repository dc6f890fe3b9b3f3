//! The user's files with fixes applied, in memory.
//!
//! A fix speaks of the text as it was checked: lines without their ends, no byte order mark, and U+FFFD for bytes that
//! are not UTF-8. Its places are turned back into offsets in the file's own bytes, and only those are replaced.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cl_build::__private::Unit;
use cl_build::__private::frontend::diagnostic::{Diagnostic, Replacement};

#[derive(Clone, Default)]
pub struct Draft {
    /// By real path, so that a header is one file however it is reached.
    files: BTreeMap<PathBuf, File>,
}

#[derive(Clone)]
pub struct File {
    pub original: Arc<[u8]>,
    pub content: Arc<[u8]>,
    pub edits: usize,
}

/// One fix. It is applied whole or not at all.
pub struct Change {
    edits: Vec<(PathBuf, Replacement)>,
    /// The same for this fix after others have moved it to another line.
    pub identity: Vec<(PathBuf, String, String)>,
}

impl Change {
    pub fn all_of(unit: &Unit) -> Vec<Self> {
        let files = unit.outcome.flattened.files.iter();
        let paths: HashMap<_, _> =
            files.filter_map(|file| Some((&file.name, fs::canonicalize(file.path.as_ref()?).ok()?))).collect();
        let change = |diagnostic: &Diagnostic| {
            let replacements = diagnostic.fix.as_ref()?.replacements.iter();
            let edits: Vec<_> = replacements
                .map(|edit| Some((paths.get(&edit.at.file)?.clone(), edit.clone())))
                .collect::<Option<_>>()?;
            let identity =
                edits.iter().map(|(path, edit)| (path.clone(), edit.at.text.clone(), edit.text.clone())).collect();
            Some(Self { edits, identity })
        };
        unit.diagnostics.iter().filter_map(change).collect()
    }
}

/// The edits of one round to one file.
struct Round {
    file: File,
    /// The start of each line.
    lines: Vec<usize>,
    /// By start: the end, and what takes the place. No two touch.
    edits: BTreeMap<usize, (usize, Vec<u8>)>,
}

impl Draft {
    /// The files that differ from the disk.
    pub fn files(&self) -> impl Iterator<Item = (&Path, &File)> {
        self.files.iter().filter(|(_, file)| file.content != file.original).map(|(path, file)| (&**path, file))
    }

    pub fn contents(&self) -> HashMap<PathBuf, Arc<[u8]>> {
        self.files.iter().map(|(path, file)| (path.clone(), file.content.clone())).collect()
    }

    /// This draft with `changes`, which were found in it. One that touches an earlier one waits for the next round.
    pub fn with(&self, changes: &[Change]) -> Result<Self, String> {
        let mut rounds = HashMap::new();
        for path in changes.iter().flat_map(|change| &change.edits).map(|(path, _)| path).collect::<HashSet<_>>() {
            rounds.insert(path, Round::new(self.file(path)?));
        }
        for change in changes {
            let mut placed = Vec::new();
            for (path, edit) in &change.edits {
                let bytes = rounds[path].place(edit).ok_or_else(|| changed_meanwhile(path))?;
                placed.push((path, bytes, edit));
            }
            if placed.iter().all(|(path, bytes, edit)| rounds[path].is_free(bytes, &edit.text)) {
                for (path, bytes, edit) in placed {
                    rounds.entry(path).and_modify(|round| round.add(bytes, &edit.text));
                }
            }
        }
        let mut draft = self.clone();
        draft.files.extend(rounds.into_iter().map(|(path, round)| (path.clone(), round.finish())));
        Ok(draft)
    }

    fn file(&self, path: &Path) -> Result<File, String> {
        if let Some(file) = self.files.get(path) {
            return Ok(file.clone());
        }
        let content: Arc<[u8]> =
            fs::read(path).map_err(|error| format!("cannot read `{}`: {error}", path.display()))?.into();
        Ok(File { original: content.clone(), content, edits: 0 })
    }
}

pub fn changed_meanwhile(path: &Path) -> String {
    format!("`{}` was changed while it was being fixed; nothing is written", path.display())
}

impl Round {
    fn new(file: File) -> Self {
        let content = &file.content;
        let ends_line =
            |&at: &usize| content[at] == b'\n' || (content[at] == b'\r' && content.get(at + 1) != Some(&b'\n'));
        let first = if content.starts_with("\u{feff}".as_bytes()) { '\u{feff}'.len_utf8() } else { 0 };
        let lines = [first].into_iter().chain((0..content.len()).filter(ends_line).map(|at| at + 1)).collect();
        Self { file, lines, edits: BTreeMap::new() }
    }

    /// The bytes that `edit` replaces, or `None` if its line is not the one that was checked.
    fn place(&self, edit: &Replacement) -> Option<Range<usize>> {
        let (at, content) = (&edit.at, &self.file.content);
        let start = *self.lines.get(at.line as usize - 1)?;
        let line = &content[start..self.lines.get(at.line as usize).copied().unwrap_or(content.len())];
        let is_same = String::from_utf8_lossy(line).get(at.bytes.start..)?.starts_with(&at.text[at.range.clone()]);
        Some(start + undecoded(line, at.bytes.start)?..start + undecoded(line, at.bytes.end)?).filter(|_| is_same)
    }

    /// Any number of whole lines can be inserted at one place.
    fn is_free(&self, bytes: &Range<usize>, text: &str) -> bool {
        self.edits.range(..=bytes.end).next_back().is_none_or(|(&start, (end, earlier))| {
            let are_lines = text.ends_with('\n') && matches!(earlier[..], [.., b'\n' | b'\r']);
            *end < bytes.start || (are_lines && bytes.is_empty() && (start..*end) == *bytes)
        })
    }

    /// A new line ends as the file's first does.
    fn add(&mut self, bytes: Range<usize>, text: &str) {
        let ending = match self.lines.get(1).map(|&second| &self.file.content[..second]) {
            Some([.., b'\r', b'\n']) => "\r\n",
            Some([.., b'\r']) => "\r",
            _ => "\n",
        };
        self.edits.entry(bytes.start).or_insert((bytes.end, Vec::new())).1.extend(text.replace('\n', ending).bytes());
        self.file.edits += 1;
    }

    fn finish(self) -> File {
        let (mut content, mut copied) = (Vec::new(), 0);
        for (&start, (end, text)) in &self.edits {
            content.extend_from_slice(&self.file.content[copied..start]);
            content.extend_from_slice(text);
            copied = *end;
        }
        content.extend_from_slice(&self.file.content[copied..]);
        File { content: content.into(), ..self.file }
    }
}

/// The offset in `line` of what is at `offset` once it is decoded.
fn undecoded(line: &[u8], mut offset: usize) -> Option<usize> {
    let mut passed = 0;
    for chunk in line.utf8_chunks() {
        if offset <= chunk.valid().len() {
            return Some(passed + offset);
        }
        offset = offset.checked_sub(chunk.valid().len() + char::REPLACEMENT_CHARACTER.len_utf8())?;
        passed += chunk.valid().len() + chunk.invalid().len();
    }
    (offset == 0).then_some(passed)
}
