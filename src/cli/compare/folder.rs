//! Finds the problems in the files and folders that are named.

use crate::cli::failure::{Failure, Outcome, warn};
use crate::cli::paths::entries;
use std::path::{Path, PathBuf};

/// What a folder of problems often holds besides them.
const OTHER_STEMS: [&str; 3] = ["readme", "license", "licence"];
const OTHER_EXTENSIONS: [&str; 5] = ["md", "pdf", "png", "svg", "html"];

/// The named files, and those in the named folders in order of name. A folder may hold the result
/// file, which is no problem.
pub fn problem_files(named: &[&Path], results: Option<&Path>) -> Outcome<Vec<PathBuf>> {
    let (mut files, results) = (Vec::new(), results.and_then(identity));
    for &path in named {
        let before = files.len();
        if path.is_dir() {
            add_folder(path, results.as_deref(), &mut files)?;
        } else {
            files.push(path.into());
        }
        if files.len() == before {
            return Err(Failure::at(path.display(), "the folder holds no problem"));
        }
    }
    // A problem that counted twice would narrow the confidence intervals.
    let mut seen = std::collections::HashSet::new();
    files.retain(|file| {
        let is_new = seen.insert(identity(file).unwrap_or_else(|| file.clone()));
        if !is_new {
            warn(format_args!("{} is given twice, and runs once", file.display()));
        }
        is_new
    });
    Ok(files)
}

fn add_folder(folder: &Path, results: Option<&Path>, files: &mut Vec<PathBuf>) -> Outcome {
    for entry in entries(folder)? {
        let path = entry.path();
        let is_among = |part: Option<&std::ffi::OsStr>, names: &[&str]| {
            part.is_some_and(|part| names.iter().any(|name| part.eq_ignore_ascii_case(name)))
        };
        if results.is_some() && identity(&path).as_deref() == results {
            continue;
        }
        // This follows no link to a folder, which could lead in a circle.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            add_folder(&path, results, files)?;
        } else if !path.is_file()
            || is_among(path.file_stem(), &OTHER_STEMS)
            || is_among(path.extension(), &OTHER_EXTENSIONS)
        {
            warn(format_args!("{} is skipped, as it is no problem file", path.display()));
        } else {
            files.push(path);
        }
    }
    Ok(())
}

/// The same for all paths to one file, if it exists.
fn identity(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}
