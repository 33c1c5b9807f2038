//! Counting on many machines: [`Solver::split`](crate::Solver::split) a problem into parts, count
//! each anywhere with [`Solver::count_part`](crate::Solver::count_part), and [`merge`] the results.
//!
//! ```
//! use excover::cluster::{self, Part};
//! use excover::{Builder, Solver};
//!
//! let mut builder = Builder::new();
//! builder.primary(0..6);
//! (0..18).for_each(|n| _ = builder.option((), [n / 3]));
//! let parts = Solver::new(&builder.build()?).split(4)?;
//!
//! let mut results = Vec::new();
//! for part in &parts {
//!     let mut file = Vec::new();
//!     part.write(&mut file)?;
//!     // On another machine:
//!     let part = Part::read(file.as_slice())?;
//!     results.push(part.solver().count_part(&part)?);
//! }
//! assert_eq!(cluster::merge(parts[0].label(), &results)?, 729);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod merge;
mod part;
mod split;

pub use merge::{MergeError, merge};
pub use part::{Job, Label, Part, PartResult};
