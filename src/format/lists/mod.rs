//! Nested lists and dictionaries of sets, as JSON, Python, NumPy and R print them.

mod parse;
mod table;
mod tokens;
mod tree;

pub(super) use parse::{opens, read};
pub(super) use table::Meaning;
pub(crate) use tree::Tree;
