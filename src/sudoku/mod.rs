//! Sudoku: reading, solving, explaining, grading, generating and printing.
//!
//! Sizes run from 4x4 to 25x25, and each [`Rule`] makes a variant. Every search goes through the
//! public [`Solver`](crate::Solver), on the encoding in [`Sudoku`].
//!
//! ```
//! use excover::sudoku::{Generator, Rules, SudokuSolver};
//!
//! let mut solver = SudokuSolver::new(Rules::default())?;
//! for puzzle in Generator::new(Rules::default()).seed(1).puzzles(3)? {
//!     let puzzle = puzzle?;
//!     let solution = solver.solve(puzzle.grid())?;
//!     assert_eq!(solution.as_ref(), Some(puzzle.solution()));
//! }
//! # Ok::<(), excover::sudoku::SudokuError>(())
//! ```

mod alphabet;
mod digits;
mod encoding;
mod error;
mod explain;
mod generate;
mod grid;
mod read;
mod rules;
mod size;
mod solver;
mod symbols;
mod write;

pub use alphabet::Alphabet;
pub use encoding::{Constraint, Placement, Sudoku};
pub use error::SudokuError;
pub use explain::{Difficulty, Step, Technique};
pub use generate::{Generator, Method, Pattern, Puzzle, Symmetry};
pub use grid::Grid;
pub use read::{CageFile, ReadError, Reader};
pub use rules::{Cage, Clash, Layout, Rule, Rules};
pub use size::Size;
pub use solver::SudokuSolver;
pub use symbols::Symbols;
pub use write::{Format, Writer};
