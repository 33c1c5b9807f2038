//! A fast, general solver for exact-cover problems.
//!
//! An exact-cover problem has *items* and *options*. Each option covers some items, and a solution
//! is a set of options that covers every item exactly once. Sudoku, tilings, timetables and many
//! other problems are of this kind.
//!
//! # Encode a puzzle
//!
//! Items and options are your own types. Here the items are the guests, and an option seats two who
//! get along at one table:
//!
//! ```
//! use excover::{Builder, ExactCover, Solution};
//!
//! struct Dinner {
//!     guests: u32,
//!     friends: Vec<[u32; 2]>,
//! }
//!
//! impl ExactCover for Dinner {
//!     type Item = u32;
//!     type Choice = [u32; 2];
//!     type Output = Vec<[u32; 2]>;
//!
//!     fn encode(&self, builder: &mut Builder<u32, [u32; 2]>) {
//!         builder.primary(0..self.guests);
//!         for &pair in &self.friends {
//!             builder.option(pair, pair);
//!         }
//!     }
//!
//!     fn decode(&self, solution: &Solution<[u32; 2]>) -> Vec<[u32; 2]> {
//!         let mut tables: Vec<_> = solution.choices().copied().collect();
//!         tables.sort();
//!         tables
//!     }
//! }
//!
//! let dinner = Dinner { guests: 4, friends: vec![[0, 1], [1, 2], [2, 3]] };
//! assert_eq!(dinner.solve()?, Some(vec![[0, 1], [2, 3]]));
//! assert_eq!(dinner.count()?, 1);
//! # Ok::<(), excover::Error>(())
//! ```
//!
//! # Go further
//!
//! | To | Use |
//! |---|---|
//! | State a puzzle by variables and rules, with no matrix | [`rules`] |
//! | Cover an item at most once, in a colour, or several times; give options weights and costs | [`Builder`] |
//! | Visit, count, sample, estimate or minimise, with limits, threads and checkpoints | [`Solver`] |
//! | Prove that there is no solution, or no cheaper one | [`Solver::proof`] |
//! | Choose how the search branches, and see what works best | [`heuristic`], [`compare`] |
//! | Find out why an encoding has no solution | [`analysis`] |
//! | Read and write DLX text, tables, JSON and 0/1 programs | [`format`](mod@format) |
//! | Find symmetries, and solutions up to them | [`symmetry`] |
//! | Keep all solutions as a ZDD | [`diagram`] |
//! | Count on many machines | [`cluster`] |
//! | Solve, explain and generate Sudokus; tile boards | [`sudoku`], [`tiling`] |
//!
//! The default `cli` feature only builds the `excover` command. As a library, depend on the crate
//! with `default-features = false`.

pub mod analysis;
#[cfg(feature = "cli")]
pub mod cli;
pub mod compare;
pub mod diagram;
mod engine;
pub mod format;
pub mod heuristic;
mod lp;
mod methods;
mod model;
mod platform;
mod presolve;
mod proof;
mod puzzle;
mod readable;
pub mod rules;
mod runtime;
mod solver;
mod store;
pub mod sudoku;
pub mod symmetry;
mod text;
pub mod tiling;
mod tuning;
mod work;

pub use engine::{Engine, InstructionSet};
pub use model::{
    BuildError, Builder, Count, ItemId, Multiplicity, NewOption, OptionId, OptionRef,
    ParseCountError, PrimaryItems, Problem, Pruner, Solution, Violation, limits,
};
pub use platform::{AtomicFile, CancelToken};
pub use proof::Proof;
pub use puzzle::ExactCover;
pub use solver::{
    Best, Change, Error, Estimate, IntoSolutions, Memo, Progress, Settings, Solver, Spread, Stats,
    Step, StopReason, Stopped, Strategy, Symmetry, Trace, Uniqueness,
};
pub use store::cluster;
pub use store::envelope::StoreError;

/// Runs the Rust blocks of the README and the manual as doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/tutorial.md")]
    struct Tutorial;
    #[doc = include_str!("../docs/modelling.md")]
    struct Modelling;
    #[doc = include_str!("../docs/heuristics.md")]
    struct Heuristics;
    #[doc = include_str!("../docs/finding.md")]
    struct Finding;
    #[doc = include_str!("../docs/cheapest.md")]
    struct Cheapest;
    #[doc = include_str!("../docs/proofs.md")]
    struct Proofs;
    #[doc = include_str!("../docs/symmetry.md")]
    struct Symmetry;
    #[doc = include_str!("../docs/counting.md")]
    struct Counting;
    #[doc = include_str!("../docs/long-runs.md")]
    struct LongRuns;
    #[doc = include_str!("../docs/sudoku.md")]
    struct Sudoku;
    #[doc = include_str!("../docs/tilings.md")]
    struct Tilings;
    #[doc = include_str!("../docs/formats.md")]
    struct Formats;
    #[doc = include_str!("../docs/debugging.md")]
    struct Debugging;
}
