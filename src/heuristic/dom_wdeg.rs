use super::per_item::{PerItem, ratio};
use super::{Candidate, Consult, DeadEnd, Heuristic};

/// Dead-end weighting (dom/wdeg): the fewest options for each dead end that an item has caused.
///
/// It learns where the hard part of a problem is, and turns to that part first.
#[derive(Clone, Debug, Default)]
pub struct DomWdeg {
    dead_ends: PerItem<f64>,
}

impl Heuristic for DomWdeg {
    fn score(&mut self, item: &Candidate) -> u64 {
        ratio(item.branches() as f64, 1.0 + self.dead_ends.get(item.item()))
    }

    fn consult(&self) -> Consult {
        Consult::OnBranches
    }

    fn on_dead_end(&mut self, at: &DeadEnd) {
        *self.dead_ends.get_mut(at.item()) += 1.0;
    }
}
