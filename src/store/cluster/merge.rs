//! Adds up the results of a job.

use super::part::MOST_PARTS;
use super::{Label, PartResult};
use crate::model::Count;

/// The results are not exactly one for each part of the job.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{} parts have no result, {} results repeat a part, and {} belong to another job", missing.len(), repeated.len(), foreign.len())]
pub struct MergeError {
    missing: Vec<usize>,
    repeated: Vec<usize>,
    foreign: Vec<usize>,
}

crate::readable::debug_as_display!(MergeError);

impl MergeError {
    /// The numbers of the parts without a result.
    pub fn missing(&self) -> &[usize] {
        &self.missing
    }

    /// The positions, among the results, of those for a part that already had one.
    pub fn repeated(&self) -> &[usize] {
        &self.repeated
    }

    /// The positions, among the results, of those from another job.
    pub fn foreign(&self) -> &[usize] {
        &self.foreign
    }
}

/// The total of the job that `job` labels any part of, given exactly one result for each part.
pub fn merge(job: &Label, results: &[PartResult]) -> Result<Count, MergeError> {
    let mut error = MergeError { missing: Vec::new(), repeated: Vec::new(), foreign: Vec::new() };
    let (mut seen, mut total) = (bitvec::bitvec![0; job.parts.min(MOST_PARTS) + 1], Count::ZERO);
    for (position, result) in results.iter().enumerate() {
        let label = result.label();
        if (&label.job, label.parts) != (&job.job, job.parts) {
            error.foreign.push(position);
        } else if seen.replace(label.number, true) {
            error.repeated.push(position);
        } else {
            total += result.count();
        }
    }
    error.missing = seen.iter_zeros().skip(1).collect();
    let complete =
        error.missing.is_empty() && error.repeated.is_empty() && error.foreign.is_empty();
    if complete { Ok(total) } else { Err(error) }
}
