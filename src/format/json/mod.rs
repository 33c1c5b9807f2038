//! JSON files: the stored form of a problem, with text for names.

mod guard;
mod read;
mod write;

pub(super) use read::{read, without_place};
pub(super) use write::spell;
pub use write::write_json;
