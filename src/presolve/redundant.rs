//! Finds items that forbid nothing which the other items allow.

use super::deductions::{Deductions, Fate};
use crate::model::{Entry, ItemId, OptionId};
use crate::runtime::budget::Budget;
use crate::work::Work;
use bitvec::prelude::{BitVec, bitvec};

/// For each item, whether the open options still need it. Each of them keeps a primary item.
pub(crate) fn needed_items(known: &Deductions<'_>, budget: &mut Budget) -> BitVec {
    let matrix = known.matrix;
    let supply = |item| known.open(ItemId::new(item)).count();
    let mut sieve = Sieve {
        known,
        needed: bitvec![1; matrix.item_count()],
        primaries: matrix.options().map(|option| matrix.primaries(option).count() as u32).collect(),
        supplies: (0..matrix.primary_count()).map(supply).collect(),
        in_row: bitvec![0; matrix.entry_bound()],
    };
    // Backwards, so that the first of several equal items stays.
    for item in (0..matrix.item_count()).rev().map(ItemId::new) {
        if sieve.is_idle(item) || (!budget.is_spent() && sieve.is_implied(item, budget)) {
            sieve.needed.set(item.index(), false);
            if known.bounds(item).is_some() {
                known.open(item).for_each(|option| sieve.primaries[option.index()] -= 1);
            }
        }
    }
    sieve.needed
}

struct Sieve<'k> {
    known: &'k Deductions<'k>,
    needed: BitVec,
    /// For each option, how many of its primary items are still needed.
    primaries: Vec<u32>,
    /// For each primary item, its open options.
    supplies: Vec<usize>,
    in_row: BitVec,
}

impl Sieve<'_> {
    /// Whether any choice among the item's options satisfies it.
    fn is_idle(&self, item: ItemId) -> bool {
        let known = self.known;
        if let Some(times) = known.bounds(item) {
            let has_another = |option: OptionId| self.primaries[option.index()] > 1;
            let open =
                known.matrix.weighted_column(item).filter(|it| known.fate(it.0) == Fate::Open);
            return times.min() == 0
                && times.most() >= open.map(|(_, weight)| weight).sum()
                && known.open(item).all(has_another);
        }
        let mut uses = known.matrix.entries(item).iter().flat_map(|&entry| {
            let holders = known.matrix.holders(entry).iter();
            holders.filter(|&&option| known.fate(option) == Fate::Open).map(move |_| entry)
        });
        let agree = |entry, other| entry == other && known.matrix.color(entry).is_some();
        uses.next().is_none_or(|first| uses.all(|other| agree(first, other)))
    }

    /// Whether all of the item's options share another item that is at least as strict.
    fn is_implied(&mut self, item: ItemId, budget: &mut Budget) -> bool {
        let matrix = self.known.matrix;
        let mut options = self.known.open(item);
        let Some(first) = options.next() else { return false };
        budget.spend(3 * matrix.row(first).len() as Work);
        let mut shared = matrix.row(first).to_vec();
        shared.retain(|&entry| self.is_as_strict(entry, item));
        for row in options.map(|option| matrix.row(option)) {
            if shared.is_empty() {
                break;
            }
            budget.spend(9 * row.len() as Work);
            row.iter().for_each(|entry| self.in_row.set(entry.index(), true));
            shared.retain(|entry| self.in_row[entry.index()]);
            row.iter().for_each(|entry| self.in_row.set(entry.index(), false));
        }
        !shared.is_empty()
    }

    /// Whether `entry` would make `item` redundant, if every option of `item` held it.
    fn is_as_strict(&self, entry: Entry, item: ItemId) -> bool {
        let (known, other) = (self.known, self.known.matrix.item(entry));
        if other == item || !self.needed[other.index()] || known.matrix.color(entry).is_some() {
            return false;
        }
        if known.matrix.is_weighted(item) || known.matrix.is_weighted(other) {
            return false;
        }
        match (known.bounds(item), known.bounds(other)) {
            (None, None) => true,
            (None, Some(strict)) => strict.max() <= 1,
            (Some(_), None) => false,
            // A lower bound carries over only between items with the very same options.
            (Some(lax), Some(strict)) => {
                let [supply, strict_supply] = [item, other].map(|it| self.supplies[it.index()]);
                strict.max().min(supply) <= lax.max()
                    && (lax.min() == 0 || (strict_supply == supply && strict.min() >= lax.min()))
            }
        }
    }
}
