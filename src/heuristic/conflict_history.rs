use super::per_item::{PerItem, ratio};
use super::{Candidate, Consult, DeadEnd, Heuristic};

/// The weight of a new reward starts high, and falls with each dead end.
const FIRST_STEP: f64 = 0.4;
const STEP_DECAY: f64 = 1e-6;
const LAST_STEP: f64 = 0.06;

/// Added to every weight, so that the options decide among items without a history.
const BASE_WEIGHT: f64 = 1e-4;

/// Conflict-history search (CHS): as [`DomWdeg`](super::DomWdeg), but an item's weight is a moving
/// average of how soon its dead ends followed each other, so it can fall again.
#[derive(Clone, Debug, Default)]
pub struct ConflictHistory {
    history: PerItem<History>,
    dead_ends: u64,
}

#[derive(Clone, Copy, Debug, Default)]
struct History {
    weight: f64,
    /// The number of the item's latest dead end.
    latest: u64,
}

impl Heuristic for ConflictHistory {
    fn score(&mut self, item: &Candidate) -> u64 {
        ratio(item.branches() as f64, BASE_WEIGHT + self.history.get(item.item()).weight)
    }

    fn consult(&self) -> Consult {
        Consult::OnBranches
    }

    fn on_dead_end(&mut self, at: &DeadEnd) {
        let step = (FIRST_STEP - STEP_DECAY * self.dead_ends as f64).max(LAST_STEP);
        let history = self.history.get_mut(at.item());
        let reward = 1.0 / (self.dead_ends - history.latest + 1) as f64;
        history.weight += step * (reward - history.weight);
        history.latest = self.dead_ends;
        self.dead_ends += 1;
    }
}
