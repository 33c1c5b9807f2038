//! The stored form of a [`Problem`](super::Problem), which is also the JSON file format.
//!
//! No field holds either an item or something else, because a user's item may serialise as
//! anything. That is why bounds, colours and weights stand beside the lists of items, and not in them.

mod de;
mod option;
mod part;
mod ser;
mod visit;

pub(crate) use de::{Dialect, FIELDS, read};
pub(crate) use ser::{Stored, StoredOption};
pub(crate) use visit::{Name, exact};

/// Raised whenever an older reader would misread it. Version 2 adds weights and helpers.
const VERSION: u64 = 2;
