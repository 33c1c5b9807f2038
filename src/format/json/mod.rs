//! JSON files: the stored form of a problem, with text for names.

mod guard;
mod read;
mod write;

pub(super) use read::{error_at, read};
pub use write::write_json;
pub(super) use write::{stored, write};
