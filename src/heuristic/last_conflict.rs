use super::per_item::PerItem;
use super::{Candidate, Consult, DeadEnd, Heuristic};

/// Last conflict: the fewest options, and on ties the item whose latest dead end is the most recent.
///
/// Trying that item again after backtracking shows soon whether the cause lies higher up. The
/// textbook rule takes it even if it has more options than others, which makes most trees larger.
#[derive(Clone, Debug, Default)]
pub struct LastConflict {
    /// The number of each item's latest dead end, from 1.
    latest: PerItem<u64>,
    dead_ends: u64,
}

impl Heuristic for LastConflict {
    fn score(&mut self, item: &Candidate) -> u64 {
        self.dead_ends - self.latest.get(item.item())
    }

    fn consult(&self) -> Consult {
        Consult::OnTies
    }

    fn on_dead_end(&mut self, at: &DeadEnd) {
        self.dead_ends += 1;
        *self.latest.get_mut(at.item()) = self.dead_ends;
    }
}
