use super::per_item::{PerItem, ratio};
use super::{Candidate, Consult, DeadEnd, Heuristic};

/// The fewest options, divided by the share of the item's past branches that failed at once.
#[derive(Clone, Debug, Default)]
pub struct FailureRate {
    history: PerItem<History>,
}

#[derive(Clone, Copy, Debug, Default)]
struct History {
    branches: f64,
    failures: f64,
}

impl Heuristic for FailureRate {
    fn score(&mut self, item: &Candidate) -> u64 {
        let History { branches, failures } = self.history.get(item.item());
        // An item that was never tried starts at a rate of one half.
        ratio(item.branches() as f64, (failures + 0.5) / (branches + 1.0))
    }

    fn consult(&self) -> Consult {
        Consult::OnBranches
    }

    fn on_branch(&mut self, item: &Candidate) {
        self.history.get_mut(item.item()).branches += item.branches() as f64;
    }

    fn on_dead_end(&mut self, at: &DeadEnd) {
        if let Some(item) = at.branched_on() {
            self.history.get_mut(item).failures += 1.0;
        }
    }
}
