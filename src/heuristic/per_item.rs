//! What the learning heuristics remember.

use crate::model::ItemId;

/// A value for each item. It grows on demand, so a heuristic needs no problem to be made for.
#[derive(Clone, Debug, Default)]
pub(super) struct PerItem<T>(Vec<T>);

impl<T: Copy + Default> PerItem<T> {
    pub fn get(&self, item: ItemId) -> T {
        self.0.get(item.index()).copied().unwrap_or_default()
    }

    pub fn get_mut(&mut self, item: ItemId) -> &mut T {
        if item.index() >= self.0.len() {
            self.0.resize(item.index() + 1, T::default());
        }
        &mut self.0[item.index()]
    }
}

/// A score that orders as `numerator / denominator` does. Both must be positive.
pub(super) fn ratio(numerator: f64, denominator: f64) -> u64 {
    // Positive floats order as their bits do, and division rounds alike on every CPU.
    (numerator / denominator).to_bits()
}
