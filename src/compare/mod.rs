//! Runs every heuristic on every engine, and reports which does best on your problem.
//!
//! ```
//! use excover::compare::Comparison;
//! use excover::heuristic::{Candidate, Heuristic, Named};
//! use excover::tiling::{Puzzle, Rules, Shape, tetrominoes};
//! use excover::ExactCover;
//! use std::time::Duration;
//!
//! #[derive(Clone)]
//! struct Rightmost;
//!
//! impl Heuristic for Rightmost {
//!     fn score(&mut self, candidate: &Candidate) -> u64 {
//!         u64::MAX - candidate.item().index() as u64
//!     }
//! }
//!
//! let puzzle = Puzzle::new(&Shape::rectangle(3, 7)?, &tetrominoes(), Rules::default().gaps(true))?;
//! let report = Comparison::new(&puzzle.problem()?)
//!     .also(Named::new("rightmost", Rightmost))
//!     .timeout(Duration::from_millis(100))
//!     .run()?;
//! assert!(report.counts_agree());
//! println!("{report}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canvas;
mod chart;
mod comparison;
mod numbers;
mod report;
mod table;

pub use comparison::Comparison;
pub use report::{Report, Run, Status};
