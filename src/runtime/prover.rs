//! What the methods that look for the cheapest solutions have in common.

use super::method::Method;
use super::task::Task;
use crate::solver::stats::Stats;

/// A search through some subtrees. It offers the incumbents every solution there that could beat
/// them, and its bound tells when it has finished.
pub(crate) trait Prover: Method {
    /// No solution that is left and could beat the incumbents costs less. It is `i128::MAX` at the end.
    fn bound(&self) -> i128;

    /// The share of the whole tree that is left, if all branches were equally large.
    fn open_share(&self) -> f64 {
        1.0
    }

    /// The share of the gap between the root's bound and the incumbents that its bound has closed.
    fn gap_closed(&self) -> f64 {
        0.0
    }

    /// What is left.
    fn tasks(&self) -> Vec<Task> {
        vec![Task::ROOT]
    }

    /// Whether a depth-first search has reached a solution by itself.
    fn has_solved(&self) -> bool {
        false
    }

    /// Gives up some of what is left, for another thread.
    fn split(&mut self) -> Option<Box<dyn Prover>> {
        None
    }

    /// The statistics of its tree, if it has one.
    fn stats(&mut self) -> Option<&Stats> {
        None
    }
}
