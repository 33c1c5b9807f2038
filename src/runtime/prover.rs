//! What the methods that look for the cheapest solutions have in common.

use super::incumbents::Incumbents;
use super::meter::Meter;
use super::task::{Givens, Task};
use crate::engine::{Backend, Engine, Simd};
use crate::heuristic::Chooser;
use crate::model::Matrix;
use crate::solver::pruner::AnyPruner;
use crate::solver::stats::Stats;
use crate::work::Work;
use std::sync::Arc;

/// A problem, and how to search it.
#[derive(Clone)]
pub(crate) struct Setup {
    pub matrix: Arc<Matrix>,
    pub givens: Arc<Givens>,
    pub incumbents: Arc<Incumbents>,
    pub engine: Engine,
    pub simd: Simd,
    pub chooser: Arc<dyn Chooser>,
    pub pruner: Option<Arc<dyn AnyPruner>>,
    pub seed: u64,
    /// For each thread.
    pub memory: usize,
}

impl Setup {
    pub fn new_engine(&self) -> Box<dyn Backend> {
        self.engine.build(&self.matrix, self.simd)
    }
}

/// A search through some subtrees, on one thread at a time. It offers the incumbents every solution
/// there that could beat them.
pub(crate) trait Prover: Send {
    /// Does a little work. The meter has just been polled with [`Self::nodes`].
    fn step(&mut self, meter: &mut Meter);

    fn work(&self) -> Work;

    fn nodes(&self) -> u64;

    /// No solution that is left and could beat the incumbents costs less. It is `i128::MAX` at the end.
    fn bound(&self) -> i128;

    /// The share of the whole tree that is left, if all branches were equally large.
    fn open_share(&self) -> f64;

    /// Whether a depth-first search has reached a solution by itself.
    fn has_solved(&self) -> bool {
        false
    }

    /// What is left.
    fn tasks(&self) -> Vec<Task>;

    /// Gives up some of what is left, for another thread.
    fn split(&mut self) -> Option<Box<dyn Prover>> {
        None
    }

    /// Whether more work would be of no use, though it has not finished.
    fn has_given_up(&self) -> bool {
        false
    }

    fn stats(&mut self) -> &Stats;
}
