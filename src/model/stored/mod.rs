//! The stored form of a [`Problem`](super::Problem), which is also the JSON file format.
//!
//! No field holds either an item or something else, because a user's item may serialise as
//! anything. That is why bounds, colours and weights stand beside the lists of items, and not in them.

mod de;
mod option;
mod ser;
mod visit;

pub(crate) use de::{Dialect, FIELDS, read};
pub(crate) use ser::{Stored, StoredOption};
pub(crate) use visit::Name;

/// Raised whenever an older reader would misread the stored form.
const VERSION: u64 = 2;

/// The oldest version that can hold a problem. Version 2 adds weights and helpers.
pub(crate) fn version_of<I, C>(problem: &super::Problem<I, C>) -> u64 {
    if problem.has_weights() || problem.has_helpers() { 2 } else { 1 }
}
