use super::{Candidate, Consult, Heuristic};
use crate::model::{ItemId, limits};
use bitvec::vec::BitVec;
use std::sync::Arc;

/// Forced moves, then the preferred item with the fewest options, and other items only when no
/// preferred one is open. Knuth calls it the sharp preference.
#[derive(Clone, Debug)]
pub struct Preferred(Arc<BitVec>);

impl Preferred {
    /// Prefers these items. [`Problem::item_id`](crate::Problem::item_id) gives the ids.
    pub fn new(items: impl IntoIterator<Item = ItemId>) -> Self {
        let mut preferred = BitVec::new();
        for index in items.into_iter().map(ItemId::index).filter(|&index| index < limits::ITEMS) {
            preferred.resize(preferred.len().max(index + 1), false);
            preferred.set(index, true);
        }
        Self(Arc::new(preferred))
    }
}

impl Heuristic for Preferred {
    fn score(&mut self, item: &Candidate) -> u64 {
        let preferred = self.0.get(item.item().index()).is_some_and(|bit| *bit);
        (u64::from(!preferred) << 32) | item.branches() as u64
    }

    fn consult(&self) -> Consult {
        Consult::OnBranches
    }
}
