//! Questions that take several searches.

pub(super) mod challenge;
pub(super) mod packing;
mod random;
pub(super) mod refutation;
