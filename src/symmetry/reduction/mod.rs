//! Makes a search smaller by its symmetries.
//!
//! The result is a list of tasks with weights. Whatever can search tasks then gains from it: the
//! counter on any number of threads, checkpoints, parts, and the search for a first solution.

mod branching;
mod budget;
mod detection;
mod explorer;
mod layers;
mod method;
mod orbital;
mod reducer;
mod refutation;
mod subsets;

pub(crate) use budget::Budget;
pub(crate) use detection::{Detection, price};
pub(crate) use explorer::open_items;
pub(crate) use method::Reduction;
pub(crate) use orbital::{Orbital, orbital_branches};
pub(crate) use refutation::Refutation;
