//! How far a running search has come.

use crate::model::Count;
use std::time::Duration;

/// How far a running search has come. See [`Solver::on_progress`](crate::Solver::on_progress).
#[derive(Clone, Debug)]
pub struct Progress {
    pub(crate) fraction: f64,
    /// What earlier runs had done, if this one resumed.
    pub(crate) resumed_fraction: f64,
    pub(crate) solutions: Count,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
    pub(crate) cost: Option<i128>,
    pub(crate) bound: Option<i128>,
}

/// A cost minus a bound, as a share of whichever is further from 0.
pub(crate) fn relative_gap(cost: i128, bound: i128) -> f64 {
    cost.abs_diff(bound) as f64 / cost.unsigned_abs().max(bound.unsigned_abs()).max(1) as f64
}

impl Progress {
    /// Nothing done yet, after so long.
    pub(crate) fn after(elapsed: Duration, resumed_fraction: f64) -> Self {
        let (fraction, solutions) = (resumed_fraction, Count::ZERO);
        Self { fraction, resumed_fraction, solutions, nodes: 0, elapsed, cost: None, bound: None }
    }

    /// The finished share of the tree, from 0 to 1. It assumes that the branches of a node are
    /// equally large, so it is rough on lopsided trees and under a memo or costs.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }

    /// The solutions found so far, those of earlier runs included.
    pub fn solutions(&self) -> &Count {
        &self.solutions
    }

    /// The nodes of this run.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time of this run.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// In [`best`](crate::Solver::best): the cost of the cheapest solution so far.
    pub fn cost(&self) -> Option<i128> {
        self.cost
    }

    /// In [`best`](crate::Solver::best): a cost that no solution undercuts.
    pub fn bound(&self) -> Option<i128> {
        self.bound
    }

    /// How far the cost is from the bound, as in [`Best::gap`](crate::Best::gap).
    pub fn gap(&self) -> Option<f64> {
        Some(relative_gap(self.cost?, self.bound?))
    }

    /// The time to the end at the pace so far, once there is a pace.
    pub fn time_left(&self) -> Option<Duration> {
        let pace = (self.fraction - self.resumed_fraction) / self.elapsed.as_secs_f64();
        Duration::try_from_secs_f64((1.0 - self.fraction) / pace).ok()
    }
}
