//! Exact cover.

pub mod analysis;
mod atomic_file;
pub mod compare;
pub mod format;
mod model;
pub mod sudoku;
mod text;
pub mod tiling;

pub use atomic_file::AtomicFile;
pub use model::{
    BuildError, Builder, Count, ItemId, Multiplicity, NewOption, OptionId, OptionRef,
    ParseCountError, PrimaryItems, Problem, Solution, Violation, limits,
};
