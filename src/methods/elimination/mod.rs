//! Counting by elimination, whose cost follows the width of a problem and not the order of its file.
//!
//! Take some of the options. An item that has options both among them and among the rest is on their
//! *boundary*, and all that the rest needs to know of a partial solution is its *state*: how it
//! uses those items. A *table* holds the number of partial solutions for each state. Joining tables,
//! until one covers all options and has no boundary left, counts the problem. A *decomposition* says
//! in which order to join, and is good if all boundaries are narrow.
//!
//! With costs in the state, the same pass counts by cost, and with the least in place of the sum it
//! finds the cheapest solution. Its tables, read backwards, give samples, the counts by option and
//! the diagram.

mod accumulator;
mod annealing;
mod beam;
mod contraction;
mod decomposition;
mod graph;
mod join;
mod method;
mod pass;
mod planner;
mod program;
mod prover;
mod record;
mod slicing;
mod table;

pub(crate) use method::{Elimination, Purpose};
pub(crate) use prover::Cheapest;
pub(crate) use slicing::slices;
