//! What a problem and a solution are. Nothing here searches.

mod builder;
mod count;
mod error;
mod ids;
pub mod limits;
mod lists;
mod literal;
mod matrix;
mod multiplicity;
mod problem;
mod pruner;
mod rename;
mod solution;
pub(crate) mod stored;
mod sum;
mod verify;

pub use builder::{Builder, NewOption, PrimaryItems};
pub use count::{Count, ParseCountError};
pub use error::BuildError;
pub use ids::{ItemId, OptionId};
pub use multiplicity::Multiplicity;
pub use problem::{OptionRef, Problem};
pub use pruner::Pruner;
pub use solution::Solution;
pub use verify::Violation;

pub(crate) use builder::{Slot, Use};
pub(crate) use lists::Lists;
pub(crate) use literal::Literal;
pub(crate) use matrix::{Color, Entry, Matrix};
pub(crate) use problem::Options;
pub(crate) use pruner::{AnyPruner, Follower};
pub(crate) use sum::Sum;
