//! Finds the symmetries of a problem, and tells which remainders are the same but for their names.
//!
//! A symmetry is a permutation of the options that takes items to items and colours to colours, and
//! keeps the bounds. Items that no option uses, or that repeat another, therefore add none.

mod automorphisms;
mod chain;
mod check;
mod elements;
mod form;
mod graph;
mod moves;
mod partition;
mod siblings;
mod tree;
mod whole;

pub(crate) use automorphisms::{Automorphisms, Orbits};
pub(crate) use chain::reaches_order;
pub(crate) use check::Checker;
pub(crate) use elements::Elements;
pub(crate) use form::Form;
pub(crate) use graph::{Graph, GraphMaker, View};
pub(crate) use moves::Moves;
pub(crate) use tree::{Tree, Watcher};
pub(crate) use whole::{Marks, Whole};
