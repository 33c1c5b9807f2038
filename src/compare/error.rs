//! Why a comparison cannot be set up as asked.

use crate::StoreError;
use std::path::PathBuf;

/// Why a comparison, or a view of its report, cannot be set up as asked.
#[derive(thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the culprits that each variant describes")]
pub enum SetupError {
    /// No heuristic or family has this name.
    #[error("there is no {what} {name:?}; choose from {}", choices.join(", "))]
    #[non_exhaustive]
    UnknownName { what: &'static str, name: String, choices: Vec<String> },
    /// A family has no problem of this size or seed.
    #[error("there is no problem {name:?}; write {form}")]
    #[non_exhaustive]
    NoSuchProblem { name: String, form: String },
    /// The result file cannot be read or written. It is left as it was.
    #[error("result file {}: {cause}", path.display())]
    #[non_exhaustive]
    Store { path: PathBuf, cause: StoreError },
    /// The result file is of other problems or settings. It is left as it was.
    #[error("result file {} belongs to another comparison: {difference}", path.display())]
    #[non_exhaustive]
    Foreign { path: PathBuf, difference: String },
}

crate::readable::debug_as_display!(SetupError);
