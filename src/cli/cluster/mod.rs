//! The commands that spread a count over many machines.

mod folder;
pub mod merge;
pub mod split;
pub mod work;
