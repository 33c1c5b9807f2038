//! Finds the terms of a sum that are in no way of meeting its bounds.

use super::reach;
use crate::engine::words;
use crate::model::{Lists, OptionId, Sum};
use crate::work::Work;
use num_integer::Integer;

/// The most words that following the reachable sums may read, for one sum at one node.
const MOST_REACH_WORDS: usize = 4096;

/// One way to go on in a group: a live option, or none of them.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub option: Option<OptionId>,
    /// What it weighs more than the lightest way of its group.
    pub excess: u64,
    pub is_possible: bool,
}

#[derive(Default)]
pub(super) struct Narrower {
    pub ruled_out: Vec<OptionId>,
    pub forced: Vec<OptionId>,
    pub work: Work,
    /// The ways of each group that has live options, the lightest first.
    ways: Lists<Way>,
    sets: Vec<u64>,
}

impl Narrower {
    /// Adds to `ruled_out` and `forced`. Returns the weight and the number of the live options, or
    /// `None` if the sum cannot be met.
    pub fn narrow(&mut self, sum: &Sum, taken: u64, live: &[u64]) -> Option<(u64, u32)> {
        self.work += 20 + 2 * sum.groups.values().len() as Work;
        let (mut supply, mut options) = (0, 0);
        let (mut lightest, mut span, mut widest) = (taken, 0, 0);
        for (group, &is_needed) in sum.groups.iter().zip(&sum.is_needed) {
            let (mut least, mut most) = (if is_needed { u64::MAX } else { 0 }, 0);
            for term in group {
                let is_live = words::contains(live, term.option.index());
                let weight = if is_live { term.weight } else { 0 };
                (supply, options) = (supply + weight, options + u32::from(weight > 0));
                (least, most) =
                    (least.min(if is_live { weight } else { u64::MAX }), most.max(weight));
            }
            let least = least.min(most);
            (lightest, span, widest) =
                (lightest + least, span + most - least, widest.max(most - least));
        }
        let low = sum.least.saturating_sub(lightest);
        let high = sum.most.checked_sub(lightest)?.min(span);
        if low > high {
            return None;
        }
        // Sums in steps of at most `widest` cannot jump over a range that wide.
        let has_gaps = sum.follows_subsets && high - low + 1 < widest && low > 0 && high < span;
        let is_tight = widest > high.min(span - low);
        if !has_gaps && !is_tight {
            return Some((supply, options));
        }
        self.list_ways(sum, live);
        if !(has_gaps && self.follow_sums(low, high)?) {
            self.apply_bounds(high, span - low);
        }
        self.collect().then_some((supply, options))
    }

    fn list_ways(&mut self, sum: &Sum, live: &[u64]) {
        self.work += 4 * sum.groups.values().len() as Work;
        self.ways.clear();
        for (group, &is_needed) in sum.groups.iter().zip(&sum.is_needed) {
            let terms = group.iter().filter(|term| words::contains(live, term.option.index()));
            let Some(first) = terms.clone().next() else { continue };
            let base = if is_needed { first.weight } else { 0 };
            let way = |option, excess| Way { option, excess, is_possible: true };
            let none = (!is_needed).then_some(way(None, 0));
            self.ways.push(
                none.into_iter().chain(terms.map(|it| way(Some(it.option), it.weight - base))),
            );
        }
    }

    /// Marks the ways that are too heavy even if all others are lightest, or the other way round.
    fn apply_bounds(&mut self, room: u64, spare: u64) {
        for group in 0..self.ways.len() {
            let span = self.ways.span(group);
            let ways = &mut self.ways.values_mut()[span];
            let heaviest = ways[ways.len() - 1].excess;
            ways.iter_mut()
                .for_each(|it| it.is_possible = it.excess <= room && heaviest - it.excess <= spare);
        }
    }

    /// Marks the ways that lead to no sum in the range, and tells whether that was cheap enough.
    /// Otherwise it checks only that the range holds a multiple of the weights' common divisor.
    fn follow_sums(&mut self, low: u64, high: u64) -> Option<bool> {
        let Self { ways, sets, work, .. } = self;
        let count = ways.values().len();
        let fits = |words: usize| high < 64 * words as u64 && count * words <= MOST_REACH_WORDS;
        *work += if fits(1) {
            reach::mark::<1>(ways, low, high, sets)
        } else if fits(4) {
            reach::mark::<4>(ways, low, high, sets)
        } else if fits(32) {
            reach::mark::<32>(ways, low, high, sets)
        } else {
            let mut divisor = 0;
            for way in ways.values() {
                divisor = way.excess.gcd(&divisor);
                if divisor == 1 {
                    break;
                }
            }
            return (high / divisor * divisor >= low).then_some(false);
        };
        Some(true)
    }

    /// Turns the marks into moves. Tells whether each group has a way left.
    fn collect(&mut self) -> bool {
        for ways in self.ways.iter() {
            let mut possible = ways.iter().filter(|way| way.is_possible);
            match (possible.next(), possible.next()) {
                (None, _) => return false,
                (Some(only), None) => self.forced.extend(only.option),
                _ => {}
            }
            self.ruled_out
                .extend(ways.iter().filter(|it| !it.is_possible).filter_map(|it| it.option));
        }
        true
    }
}
