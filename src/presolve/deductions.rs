//! What follows without search: options that every solution has, and options that none has.
//!
//! Invariant: the solutions of the problem are exactly the forced options together with a solution
//! of the open options under the remaining bounds. No open option clashes with a forced one.

use super::probe::{Uncoverable, probe};
use crate::engine::{self, Engine, InstructionSet, Simd};
use crate::model::{ItemId, Matrix, Multiplicity, OptionId};
use crate::runtime::budget::Budget;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Open,
    Forced,
    Impossible,
}

pub(crate) struct Deductions<'m> {
    pub matrix: &'m Matrix,
    fates: Vec<Fate>,
    /// What each primary item still asks of the open options.
    bounds: Vec<Multiplicity>,
    /// Whether the budget sufficed to probe every option.
    pub is_complete: bool,
}

impl<'m> Deductions<'m> {
    pub fn new(matrix: &'m Arc<Matrix>, budget: &mut Budget) -> Result<Self, Uncoverable> {
        let mut engine = Engine::Cells.build(matrix, Simd::best_up_to(InstructionSet::Portable));
        engine::barred_items(matrix).for_each(|item| engine.dismiss(item));
        let mut forced = Vec::new();
        let is_complete = probe(&mut *engine, &mut forced, budget)?;
        let fate = |option| if engine.is_live(option) { Fate::Open } else { Fate::Impossible };
        let mut fates: Vec<_> = matrix.options().map(fate).collect();
        let mut bounds = matrix.multiplicities().to_vec();
        for option in forced {
            fates[option.index()] = Fate::Forced;
            for (entry, weight) in matrix.weighted_row(option) {
                let Some(times) = bounds.get_mut(entry.index()) else { continue };
                let most = if times.most() == u64::MAX { u64::MAX } else { times.most() - weight };
                *times = Multiplicity::between((times.min() as u64).saturating_sub(weight), most);
            }
        }
        Ok(Self { matrix, fates, bounds, is_complete })
    }

    pub fn fate(&self, option: OptionId) -> Fate {
        self.fates[option.index()]
    }

    pub fn options(&self, fate: Fate) -> impl Iterator<Item = OptionId> {
        self.matrix.options().filter(move |&option| self.fate(option) == fate)
    }

    /// The open options that contain an item, in any colour.
    pub fn open(&self, item: ItemId) -> impl Iterator<Item = OptionId> + Clone {
        self.matrix.column(item).filter(|&option| self.fate(option) == Fate::Open)
    }

    /// `None` for a secondary item.
    pub fn bounds(&self, item: ItemId) -> Option<Multiplicity> {
        self.bounds.get(item.index()).copied()
    }
}
