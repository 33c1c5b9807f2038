//! Knuth's DLX text.

mod costs;
mod read;
mod write;

pub(super) use costs::CostSpellings;
pub(super) use read::{is_comment, read};
pub use write::write_dlx;
