//! How often a primary item must be covered.

use std::ops::{Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};

/// How often a primary item must be covered. It converts from a number or a range:
/// `2`, `1..=3`, `1..4`, `..=3` or `1..`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Multiplicity {
    min: usize,
    max: usize,
}

impl Multiplicity {
    /// Exactly once, the default.
    pub const ONCE: Self = Self { min: 1, max: 1 };

    /// The fewest options that may cover the item, each counted by its weight.
    pub const fn min(self) -> usize {
        self.min
    }

    /// The most options that may cover the item; `usize::MAX` if there is no bound.
    pub const fn max(self) -> usize {
        self.max
    }

    /// The upper bound on a sum of weights, which may exceed a `usize`.
    pub(crate) const fn most(self) -> u64 {
        if self.max == usize::MAX { u64::MAX } else { self.max as u64 }
    }

    /// The bounds on a sum of weights. Where a `usize` is too small, `most` was no bound anyway.
    pub(crate) fn between(least: u64, most: u64) -> Self {
        let [min, max] = [least, most].map(|it| usize::try_from(it).unwrap_or(usize::MAX));
        Self { min, max }
    }
}

impl From<usize> for Multiplicity {
    fn from(times: usize) -> Self {
        (times..=times).into()
    }
}

impl From<RangeInclusive<usize>> for Multiplicity {
    fn from(range: RangeInclusive<usize>) -> Self {
        let (min, max) = range.into_inner();
        Self { min, max }
    }
}

impl From<Range<usize>> for Multiplicity {
    fn from(range: Range<usize>) -> Self {
        match range.end.checked_sub(1) {
            Some(max) => (range.start..=max).into(),
            // An empty range must stay empty, so that `build` rejects it.
            None => Self { min: range.start.max(1), max: 0 },
        }
    }
}

impl From<RangeToInclusive<usize>> for Multiplicity {
    fn from(range: RangeToInclusive<usize>) -> Self {
        (0..=range.end).into()
    }
}

impl From<RangeFrom<usize>> for Multiplicity {
    fn from(range: RangeFrom<usize>) -> Self {
        (range.start..=usize::MAX).into()
    }
}

impl From<RangeTo<usize>> for Multiplicity {
    fn from(range: RangeTo<usize>) -> Self {
        (0..range.end).into()
    }
}

impl From<RangeFull> for Multiplicity {
    fn from(_: RangeFull) -> Self {
        (0..).into()
    }
}
