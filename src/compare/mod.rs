//! Compares heuristics over many problems and seeds, and reports which does best, if any does.
//!
//! ```
//! use excover::compare::{Comparison, families};
//! use excover::heuristic::{Candidate, Heuristic, Named};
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
//! let problems = [families::select("queens-6")?, families::select("langford-4")?].concat();
//! let report = Comparison::of(problems).also(Named::new("rightmost", Rightmost)).seeds(3).run()?;
//! assert!(report.counts_agree());
//! println!("{report}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod comparison;
mod error;
pub mod families;
mod grid;
mod numbers;
mod plot;
mod report;
mod results;
mod run;
mod runner;
mod shuffle;
mod statistics;
mod summary;
mod table;

pub use comparison::Comparison;
pub use error::SetupError;
pub use grid::Measure;
pub use plot::{Figure, Plot};
pub use report::Report;
pub use run::{Run, Status};
pub use summary::{Ratio, Row, Score, Summary, Verdict};
