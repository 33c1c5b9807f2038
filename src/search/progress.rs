//! How far a running search has come.

use crate::model::Count;
use std::time::Duration;

/// How far a running search has come. See [`Solver::on_progress`](crate::Solver::on_progress).
#[derive(Clone, Debug)]
pub struct Progress {
    pub(super) fraction: f64,
    /// What earlier runs had done, if this one resumed.
    pub(super) resumed_fraction: f64,
    pub(super) solutions: Count,
    pub(super) nodes: u64,
    pub(super) elapsed: Duration,
}

impl Progress {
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

    /// The time to the end at the pace so far, once there is a pace.
    pub fn time_left(&self) -> Option<Duration> {
        let pace = (self.fraction - self.resumed_fraction) / self.elapsed.as_secs_f64();
        Duration::try_from_secs_f64((1.0 - self.fraction) / pace).ok()
    }
}
