//! Rules out options that block an item: choosing one would leave that item too few options.

use super::budget::Budget;
use super::deduce::{Deductions, Fate, Starved};
use crate::{ItemId, OptionId};
use bitvec::prelude::{BitVec, bitvec};

/// Propagates and probes until nothing changes (`true`) or the budget is spent (`false`).
pub(super) fn deduce_all(known: &mut Deductions<'_>, budget: &mut Budget) -> Result<bool, Starved> {
    known.propagate()?;
    let matrix = known.matrix;
    let mut probe = Probe {
        is_rival: bitvec![0; matrix.option_count()],
        rivals: Vec::new(),
        losses: vec![0; matrix.primary_count()],
    };
    // A removal often enables one nearby, so sweeps alternate to follow a chain either way.
    for backwards in [false, true].into_iter().cycle() {
        let mut changed = false;
        for step in 0..matrix.option_count() {
            let index = if backwards { matrix.option_count() - 1 - step } else { step };
            let option = OptionId::new(index);
            budget.spend(1);
            if known.fate(option) != Fate::Open {
                continue;
            }
            if budget.is_spent() {
                return Ok(false);
            }
            if probe.blocks_an_item(known, option, budget) {
                known.rule_out(option);
                known.propagate()?;
                changed = true;
            }
        }
        if !changed {
            break;
        }
    }
    Ok(true)
}

/// Scratch space, which is all zero between probes.
struct Probe {
    /// The open options that clash with the probed one.
    is_rival: BitVec,
    rivals: Vec<OptionId>,
    /// For each primary item, how many of its options are rivals.
    losses: Vec<u32>,
}

impl Probe {
    fn blocks_an_item(
        &mut self,
        known: &Deductions<'_>,
        option: OptionId,
        budget: &mut Budget,
    ) -> bool {
        let blocks = self.count_losses(known, option, budget).is_some();
        for rival in self.rivals.drain(..) {
            self.is_rival.set(rival.index(), false);
            known.matrix.primaries(rival).for_each(|item| self.losses[item.index()] = 0);
            budget.spend(2 * known.matrix.row(rival).len());
        }
        blocks
    }

    /// Stops at the first item that is blocked.
    fn count_losses(
        &mut self,
        known: &Deductions<'_>,
        option: OptionId,
        budget: &mut Budget,
    ) -> Option<ItemId> {
        let matrix = known.matrix;
        budget.spend(matrix.row(option).len());
        for &entry in matrix.row(option) {
            let item = matrix.item(entry);
            if known.demand(item).is_some_and(|demand| demand.max > 1) {
                continue;
            }
            for &other in known.entries(item).iter().filter(|&&other| !known.agree(entry, other)) {
                budget.spend(1 + known.holders(other).len());
                for &rival in known.holders(other) {
                    if rival == option
                        || known.fate(rival) != Fate::Open
                        || self.is_rival.replace(rival.index(), true)
                    {
                        continue;
                    }
                    self.rivals.push(rival);
                    let blocked = matrix.primaries(rival).find(|&item| self.lose_one(known, item));
                    if blocked.is_some() {
                        return blocked;
                    }
                }
            }
        }
        None
    }

    /// Whether the item is now short. The probed option still counts towards its supply.
    fn lose_one(&mut self, known: &Deductions<'_>, item: ItemId) -> bool {
        let losses = &mut self.losses[item.index()];
        *losses += 1;
        known.demand(item).is_some_and(|demand| demand.supply - (*losses as usize) < demand.min)
    }
}
