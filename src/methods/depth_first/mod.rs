//! Backtracking on an engine, and the counter and the branch and bound that are built on it.

pub(crate) mod bisection;
pub(crate) mod branch_and_bound;
pub(crate) mod counter;
pub(crate) mod key;
pub(crate) mod memoised;
pub(crate) mod policy;
pub(crate) mod probe;
pub(crate) mod recorder;
pub(crate) mod table;
pub(crate) mod tally;
pub(crate) mod trials;
pub(crate) mod walk;
