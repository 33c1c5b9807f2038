//! Knuth's DLX text.

mod costs;
mod fit;
mod read;
mod write;

pub(super) use costs::CostSpellings;
pub(super) use fit::{Fit, is_comment};
pub(super) use read::read;
pub use write::write_dlx;
pub(super) use write::{knuth_warnings, write};
