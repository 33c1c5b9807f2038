//! Checks a permutation of the options against the matrix. It shares nothing with the search.
//!
//! The permutation is a symmetry if it takes the options of each item to those of an item with the
//! same bounds, weight by weight and colour by colour, and no two items to the same one.

use super::moves::Moves;
use crate::model::{Entry, ItemId, Lists, Matrix, OptionId};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// An item without its name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Column {
    bounds: Option<(u64, u64)>,
    /// The options whose weight is not 1.
    weights: Vec<(OptionId, u64)>,
    /// The options without a colour, and then those of each colour.
    options: Vec<Vec<OptionId>>,
}

pub(crate) struct Checker<'m> {
    matrix: &'m Matrix,
    options: Lists<OptionId>,
    colors: Lists<Entry>,
}

impl<'m> Checker<'m> {
    pub fn new(matrix: &'m Matrix) -> Self {
        let uses = |option| matrix.row(option).iter().map(move |entry| (entry.index(), option));
        let colors = (matrix.item_count()..matrix.entry_bound()).map(|entry| Entry(entry as u32));
        let colors = colors.map(|entry| (matrix.item(entry).index(), entry));
        Self {
            matrix,
            options: Lists::grouped(matrix.entry_bound(), matrix.options().flat_map(uses)),
            colors: Lists::grouped(matrix.item_count(), colors),
        }
    }

    /// What a symmetry does to items and colours; or else an item that has no image.
    pub fn entry_moves(&self, moves: &Moves<OptionId>) -> Result<Moves<Entry>, ItemId> {
        let rows = moves.pairs().iter().flat_map(|&(option, _)| self.matrix.row(option));
        let touched: BTreeSet<_> = rows.map(|&entry| self.matrix.item(entry)).collect();
        let (mut pairs, mut homeless) = (Vec::new(), Vec::new());
        let mut vacant: BTreeMap<_, VecDeque<_>> = BTreeMap::new();
        for item in touched {
            let (column, entries) = self.column(item, |option| option);
            let (image, moved) = self.column(item, |option| moves.image(option));
            if column == image {
                pairs.extend(moved.into_iter().zip(entries));
            } else {
                vacant.entry(column).or_default().push_back(entries);
                homeless.push((item, image, moved));
            }
        }
        for (item, image, moved) in homeless {
            let entries = vacant.get_mut(&image).and_then(VecDeque::pop_front).ok_or(item)?;
            pairs.extend(moved.into_iter().zip(entries));
        }
        Ok(Moves::new(pairs))
    }

    /// An item with its options mapped, and the entry that each list of options came from.
    fn column(&self, item: ItemId, map: impl Fn(OptionId) -> OptionId) -> (Column, Vec<Entry>) {
        let mapped = |&entry: &Entry| {
            let mut options: Vec<_> = self.options[entry.index()].iter().map(|&o| map(o)).collect();
            options.sort_unstable();
            (options, entry)
        };
        let entries = [Entry(item.index() as u32)];
        let entries = entries.iter().chain(&self.colors[item.index()]);
        let mut lists: Vec<_> = entries.map(mapped).collect();
        lists[1..].sort_unstable();
        let bounds = (item.index() < self.matrix.primary_count()).then(|| self.matrix.bounds(item));
        let heavy = self.matrix.weighted_column(item).filter(|&(_, weight)| weight != 1);
        let mut weights: Vec<_> = heavy.map(|(option, weight)| (map(option), weight)).collect();
        weights.sort_unstable();
        let (options, entries) = lists.into_iter().unzip();
        (Column { bounds, weights, options }, entries)
    }
}
