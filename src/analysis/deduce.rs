//! What follows without search: options that every solution has, and options that none has.
//!
//! Invariant: the solutions of the problem are exactly the forced options together with a solution
//! of the open options under the remaining demands. No open option clashes with a forced one.

use crate::model::{Entry, Lists, Matrix};
use crate::{ItemId, OptionId};
use bitvec::prelude::{BitVec, bitvec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Open,
    Forced,
    Impossible,
}

/// What a primary item still asks of the open options.
#[derive(Clone, Copy, Debug)]
pub(super) struct Demand {
    pub min: usize,
    pub max: usize,
    /// The open options that contain it.
    pub supply: usize,
}

/// A primary item that was left with too few options, so that there is no solution.
#[derive(Clone, Copy, Debug)]
pub(super) struct Starved(pub ItemId);

pub(super) struct Deductions<'m> {
    pub matrix: &'m Matrix,
    /// For each entry, the options that hold it.
    holders: Lists<OptionId>,
    /// For each item, its entries: the plain one, and one for each colour.
    entries: Lists<Entry>,
    fates: Vec<Fate>,
    demands: Vec<Demand>,
    /// Items whose clashing options are gone, so that each column is cleared only once.
    cleared: BitVec,
    /// Primary items with no option to spare.
    tight: Vec<ItemId>,
}

impl<'m> Deductions<'m> {
    /// Call [`Self::propagate`] next.
    pub fn new(matrix: &'m Matrix) -> Self {
        let held = |option| matrix.row(option).iter().map(move |entry| (entry.index(), option));
        let holders = Lists::grouped(matrix.entry_bound(), matrix.options().flat_map(held));
        let entries = (0..matrix.entry_bound() as u32).map(Entry);
        let entries = entries.map(|entry| (matrix.item(entry).index(), entry));
        let demand = |(item, times): (usize, &crate::Multiplicity)| Demand {
            min: times.min(),
            max: times.max(),
            supply: holders[item].len(),
        };
        let mut this = Self {
            matrix,
            entries: Lists::grouped(matrix.item_count(), entries),
            fates: vec![Fate::Open; matrix.option_count()],
            demands: matrix.multiplicities().iter().enumerate().map(demand).collect(),
            cleared: bitvec![0; matrix.item_count()],
            tight: (0..matrix.primary_count()).rev().map(ItemId::new).collect(),
            holders,
        };
        for item in (0..matrix.primary_count()).filter(|&at| matrix.multiplicities()[at].max() == 0)
        {
            this.clear(Entry(item as u32));
        }
        this
    }

    pub fn fate(&self, option: OptionId) -> Fate {
        self.fates[option.index()]
    }

    pub fn options(&self, fate: Fate) -> impl Iterator<Item = OptionId> {
        self.matrix.options().filter(move |&option| self.fate(option) == fate)
    }

    /// `None` for a secondary item.
    pub fn demand(&self, item: ItemId) -> Option<Demand> {
        self.demands.get(item.index()).copied()
    }

    pub fn entries(&self, item: ItemId) -> &[Entry] {
        &self.entries[item.index()]
    }

    /// The options that hold an entry, whatever their fate.
    pub fn holders(&self, entry: Entry) -> &[OptionId] {
        &self.holders[entry.index()]
    }

    /// The options that contain an item, in any colour and whatever their fate.
    pub fn column(&self, item: ItemId) -> impl Iterator<Item = OptionId> + Clone {
        self.entries(item).iter().flat_map(|&entry| self.holders(entry)).copied()
    }

    /// Whether an option with `other` can join one with `entry`, an entry of the same item, when
    /// that item has no room left.
    pub fn agree(&self, entry: Entry, other: Entry) -> bool {
        entry == other && self.matrix.color(entry).is_some()
    }

    /// Forces the options of each item that needs all that it has, until none does. All calls
    /// together take linear time.
    pub fn propagate(&mut self) -> Result<(), Starved> {
        while let Some(item) = self.tight.pop() {
            let Demand { min, supply, .. } = self.demands[item.index()];
            if supply < min {
                return Err(Starved(item));
            }
            if supply == min && min > 0 {
                for at in self.holders.span(item.index()) {
                    self.force(self.holders.values()[at]);
                }
            }
        }
        Ok(())
    }

    pub fn rule_out(&mut self, option: OptionId) {
        if self.settle(option, Fate::Impossible) {
            for item in self.matrix.primaries(option) {
                let demand = &mut self.demands[item.index()];
                demand.supply -= 1;
                if demand.min > 0 && demand.supply <= demand.min {
                    self.tight.push(item);
                }
            }
        }
    }

    fn force(&mut self, option: OptionId) {
        if !self.settle(option, Fate::Forced) {
            return;
        }
        for &entry in self.matrix.row(option) {
            if let Some(demand) = self.demands.get_mut(entry.index()) {
                demand.supply -= 1;
                demand.min = demand.min.saturating_sub(1);
                demand.max -= usize::from(demand.max != usize::MAX);
                if demand.max > 0 {
                    continue;
                }
            }
            self.clear(entry);
        }
    }

    /// Rules out the open options that cannot share an item with `entry`.
    fn clear(&mut self, entry: Entry) {
        let item = self.matrix.item(entry).index();
        if self.cleared.replace(item, true) {
            return;
        }
        for at in self.entries.span(item) {
            let other = self.entries.values()[at];
            if !self.agree(entry, other) {
                for at in self.holders.span(other.index()) {
                    self.rule_out(self.holders.values()[at]);
                }
            }
        }
    }

    /// Whether the option was still open.
    fn settle(&mut self, option: OptionId, fate: Fate) -> bool {
        let was_open = self.fate(option) == Fate::Open;
        if was_open {
            self.fates[option.index()] = fate;
        }
        was_open
    }
}
