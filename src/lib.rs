//! Exact cover.

pub mod analysis;
mod atomic_file;
pub mod compare;
mod engine;
pub mod format;
pub mod heuristic;
mod model;
mod puzzle;
mod search;
pub mod sudoku;
mod text;
pub mod tiling;

pub use atomic_file::AtomicFile;
pub use engine::{Engine, InstructionSet};
pub use model::{
    BuildError, Builder, Count, ItemId, Multiplicity, NewOption, OptionId, OptionRef,
    ParseCountError, PrimaryItems, Problem, Solution, Violation, limits,
};
pub use puzzle::ExactCover;
pub use search::{
    Best, CancelToken, Error, Estimate, IntoSolutions, Memo, Progress, Solver, Spread, Stats,
    StopReason, Stopped, StoreError, Uniqueness, cluster,
};
