//! An item's weights as a sum, with one term from each group of options that exclude one another.
//!
//! The options that give a cell its digits are such a group. They add at least the least digit and
//! at most the greatest, which bounds the sum far better than taking each option by itself.

use super::{Entry, ItemId, Lists, Matrix, Multiplicity, OptionId};
use std::cmp::Reverse;

/// Only so many items of an option are tried as its group, so that grouping takes linear time.
const MOST_CANDIDATES: usize = 8;

/// A group takes in its item's other options, with the weight 0, if that makes it at most so many
/// times as large.
const MOST_GROWTH: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    pub option: OptionId,
    pub weight: u64,
}

#[derive(Debug)]
pub(crate) struct Sum {
    pub item: ItemId,
    /// The weights and the bounds here count in this unit, the weights' greatest common divisor.
    pub unit: u64,
    pub least: u64,
    pub most: u64,
    /// A solution has at most one option of each group. Each is sorted by weight.
    pub groups: Lists<Term>,
    /// For each group, whether a solution has exactly one.
    pub is_needed: Vec<bool>,
    /// Whether options may be ruled out because no subset of the others completes the sum.
    pub follows_subsets: bool,
}

impl Sum {
    /// One for each item with weights, ascending.
    pub fn all(matrix: &Matrix) -> Vec<Self> {
        if !matrix.has_weights() {
            return Vec::new();
        }
        let exclusive = match matrix.is_for_proof() {
            true => Lists::grouped(matrix.option_count(), std::iter::empty()),
            false => Self::exclusive_entries(matrix),
        };
        let items = (0..matrix.primary_count()).map(ItemId::new);
        let weighted = items.filter(|&item| matrix.is_weighted(item));
        weighted.map(|item| Self::of(matrix, item, &exclusive)).collect()
    }

    /// For each option, the entries that may define its group.
    pub fn exclusive_entries(matrix: &Matrix) -> Lists<Entry> {
        let is_exclusive = |entry: &Entry| matrix.is_exclusive(*entry);
        let rows = matrix.rows().iter();
        rows.map(|row| row.iter().copied().filter(is_exclusive).take(MOST_CANDIDATES)).collect()
    }

    pub fn of(matrix: &Matrix, item: ItemId, exclusive: &Lists<Entry>) -> Self {
        let unit = matrix.weight_unit(item);
        let term = |(option, weight)| Term { option, weight: weight / unit };
        let terms: Vec<_> = matrix.weighted_column(item).map(term).collect();
        let mut shared = Vec::new();
        for (at, term) in terms.iter().enumerate() {
            shared.extend(exclusive[term.option.index()].iter().map(|&entry| (entry, at)));
        }
        shared.sort_unstable();
        let mut candidates: Vec<_> = shared.chunk_by(|a, b| a.0 == b.0).collect();
        candidates.sort_by_key(|candidate| Reverse(candidate.len()));

        let (mut groups, mut is_needed) = (Lists::default(), Vec::new());
        let mut is_grouped = vec![false; terms.len()];
        for candidate in candidates {
            let free: Vec<_> =
                candidate.iter().map(|it| it.1).filter(|&at| !is_grouped[at]).collect();
            if free.len() < 2 {
                continue;
            }
            free.iter().for_each(|&at| is_grouped[at] = true);
            let mut group: Vec<_> = free.iter().map(|&at| terms[at]).collect();
            let (entry, holders) = (candidate[0].0, matrix.holders(candidate[0].0));
            let is_outside =
                |option: &&OptionId| terms.binary_search_by_key(*option, |it| it.option).is_err();
            let outside = || holders.iter().filter(is_outside);
            let is_whole = matrix.multiplicities().get(entry.index()) == Some(&Multiplicity::ONCE)
                && holders.len() <= MOST_GROWTH * group.len()
                && outside().count() + group.len() == holders.len();
            if is_whole {
                group.extend(outside().map(|&option| Term { option, weight: 0 }));
            }
            group.sort_by_key(|term| term.weight);
            groups.push(group);
            is_needed.push(is_whole);
        }
        for (&term, _) in terms.iter().zip(is_grouped).filter(|(_, is_grouped)| !is_grouped) {
            groups.push([term]);
            is_needed.push(false);
        }
        let (least, most) = matrix.bounds(item);
        let (least, most, follows_subsets) =
            (least.div_ceil(unit), most / unit, !matrix.is_for_proof());
        Self { item, unit, least, most, groups, is_needed, follows_subsets }
    }
}
