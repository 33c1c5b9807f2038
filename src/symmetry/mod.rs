//! The symmetries of a problem.
//!
//! A symmetry is a permutation of the options that takes items to items with the same bounds, and
//! colours to colours. It turns every solution into a solution. [`Solver::group`](crate::Solver::group)
//! finds them all, [`Solver::count`](crate::Solver::count) uses them unasked, and
//! [`Solver::count_distinct`](crate::Solver::count_distinct) counts solutions up to them.
//!
//! ```
//! use excover::symmetry::{Group, Permutation};
//! use excover::{Builder, Solver};
//!
//! // Six guests at a round table shake hands in pairs.
//! let mut builder = Builder::new();
//! builder.primary(0..6);
//! for a in 0..6 {
//!     (0..a).for_each(|b| _ = builder.option((), [a, b]));
//! }
//! let problem = builder.build()?;
//! let mut solver = Solver::new(&problem);
//! assert_eq!(*solver.group()?.order(), 720);
//! assert_eq!(solver.count_distinct()?, 1);
//!
//! // The matrix knows nothing of the table. Only its turns are to count:
//! let turn = Permutation::of_items(&problem, |guest| (guest + 1) % 6)?;
//! assert_eq!(solver.count_distinct_under(&Group::generated_by(&problem, [turn])?)?, 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod automorphism;
pub(crate) mod classes;
mod error;
mod group;
mod permutation;
pub(crate) mod reduction;

pub use error::GroupError;
pub use group::Group;
pub use permutation::Permutation;
