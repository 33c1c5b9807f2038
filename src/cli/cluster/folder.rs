//! A job's folder: `problem.job`, `00001.part`, its `00001.result`, and so on.

use crate::cli::failure::{Failure, Outcome};
use crate::cli::paths::entries;
use crate::{AtomicFile, StoreError};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

pub const PART: &str = "part";
pub const RESULT: &str = "result";
/// The file with the problem, which the parts beside it share.
pub const JOB: &str = "problem.job";

pub fn part_name(number: usize) -> String {
    format!("{number:05}.{PART}")
}

/// The number in a part's name, unless the file was renamed.
pub fn part_number(path: &Path) -> Option<usize> {
    path.file_stem()?.to_str()?.parse().ok()
}

/// Creates a folder and those above it, so that they survive a power cut.
pub fn create(folder: &Path) -> Outcome {
    let made = std::path::absolute(folder).and_then(|folder| {
        let new = folder.ancestors().take_while(|it| !it.exists()).count();
        fs::create_dir_all(&folder)?;
        folder.ancestors().skip(1).take(new).try_for_each(AtomicFile::sync_folder)
    });
    made.map_err(|error| Failure::at(folder.display(), error))
}

/// The files in `folder` with this extension, by name.
pub fn list(folder: &Path, extension: &str) -> Outcome<Vec<PathBuf>> {
    let paths = entries(folder)?.into_iter().map(|entry| entry.path());
    Ok(paths.filter(|path| path.extension().is_some_and(|other| other == extension)).collect())
}

pub fn load<T>(path: &Path, read: impl FnOnce(File) -> Result<T, StoreError>) -> Outcome<T> {
    File::open(path)
        .map_err(StoreError::from)
        .and_then(read)
        .map_err(|error| Failure::at(path.display(), error))
}
