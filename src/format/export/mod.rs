//! Problems as input for SAT and integer programming solvers.
//!
//! The options determine every other variable, so the models match the solutions one to one.

mod cnf;
mod columns;
mod linear;

pub(super) use cnf::cnf;
pub(crate) use columns::Columns;
pub(super) use linear::lp;
pub(crate) use linear::{Layout, opb};
