//! Lists folders, and keeps an output from replacing an input or another output of the same run.

use super::failure::{Failure, Outcome};
use crate::AtomicFile;
use std::collections::BTreeMap;
use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Input,
    Output,
    Checkpoint,
}

static CLAIMS: Mutex<BTreeMap<PathBuf, Use>> = Mutex::new(BTreeMap::new());

/// What a folder holds that is not hidden, by name.
pub fn entries(folder: &Path) -> Outcome<Vec<DirEntry>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries.map_err(|error| Failure::at(folder.display(), error))?;
    // Hidden files are others': macOS, for one, leaves a `._` twin beside each file that it copies.
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_cached_key(DirEntry::file_name);
    Ok(entries)
}

/// Devices and pipes are not replaced, and may be named any number of times.
fn file_at(path: &Path) -> Option<PathBuf> {
    match path.metadata() {
        Ok(found) => found.is_file().then(|| path.canonicalize().ok())?,
        Err(_) => AtomicFile::target(path).ok(),
    }
}

/// Notes what the run does with a file, unless that clashes with another use of it.
pub fn claim(path: &Path, wanted: Use) -> io::Result<()> {
    let Some(file) = file_at(path) else { return Ok(()) };
    let held = CLAIMS.lock().unwrap_or_else(PoisonError::into_inner).insert(file, wanted);
    let cause = match (held, wanted) {
        (None, _) | (Some(Use::Input), Use::Input) | (Some(Use::Checkpoint), Use::Checkpoint) => {
            return Ok(());
        }
        (Some(Use::Input), _) | (_, Use::Input) => "writing it would overwrite the input",
        (Some(Use::Output), Use::Output) => "two outputs would overwrite each other",
        _ => "the result would overwrite the checkpoint",
    };
    Err(io::Error::other(format!("{}: {cause}; choose another path", path.display())))
}
