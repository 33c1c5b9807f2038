//! What a count makes of the solutions below a node: their number, or something that stands for them.

use crate::model::{Count, OptionId};

/// A value is kept as a [`Count`], so that the memo can store it. 0 must stand for no solution, and
/// 1 for the one solution that takes no more options.
pub(crate) trait Tally {
    /// The branches of a node so far.
    type Sum: Clone + Default;

    /// Whether it needs to see every node, and the options that lead from each to the next.
    const FOLLOWS_PATHS: bool;

    fn is_zero(sum: &Self::Sum) -> bool;

    /// Adds a branch that takes the options of `path`, and then has `below`.
    fn add(&self, sum: &mut Self::Sum, path: &[OptionId], below: &Count);

    /// The value of a node, times that of the components that were split off there.
    fn total(&self, sum: Self::Sum, factor: Option<&Count>) -> Count;
}

pub(crate) struct Numbers;

impl Tally for Numbers {
    type Sum = Count;

    const FOLLOWS_PATHS: bool = false;

    fn is_zero(sum: &Count) -> bool {
        *sum == 0
    }

    #[inline]
    fn add(&self, sum: &mut Count, _: &[OptionId], below: &Count) {
        *sum += below;
    }

    #[inline]
    fn total(&self, sum: Count, factor: Option<&Count>) -> Count {
        match factor {
            Some(factor) => sum * factor,
            None => sum,
        }
    }
}
