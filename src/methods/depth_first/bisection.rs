//! Cuts what is left at a node into two independent halves, as often as looking for them pays.

use super::walk::Walk;
use crate::model::{ItemId, Matrix, OptionId};
use crate::presolve::{Component, Splitter};
use crate::tuning::memo::{LOOKUP, SPLIT_ENTRY, SPLIT_TERMS};
use crate::work::{Account, Work};

/// The open primary items of two halves that share no item. The smaller half has at most half of
/// the options, which bounds how deep the work on such halves nests.
pub(crate) struct Halves {
    pub smaller: Vec<ItemId>,
    pub larger: Vec<ItemId>,
}

pub(crate) struct Bisector {
    splitter: Splitter,
    options: Vec<OptionId>,
    account: Account,
}

/// The primary items of some components.
pub(crate) fn primaries(matrix: &Matrix, components: &[Component]) -> Vec<ItemId> {
    components.iter().flat_map(|component| component.primaries(matrix)).copied().collect()
}

impl Bisector {
    pub fn new() -> Self {
        let account = Account::new(SPLIT_TERMS);
        Self { splitter: Splitter::default(), options: Vec::new(), account }
    }

    /// The components at the walk's open node, smallest first, if there are several.
    pub fn components(&mut self, walk: &mut Walk) -> Option<Vec<Component>> {
        walk.engine().live_options(&mut self.options);
        self.splitter.split(walk.matrix(), &self.options, 2)
    }

    /// The halves at the walk's open node, if it is time to look and there are any.
    #[inline]
    pub fn halves(&mut self, walk: &mut Walk, now: Work) -> Option<Halves> {
        if !self.account.allows(now) {
            return None;
        }
        let Some(components) = self.components(walk) else {
            self.note_vain(walk.matrix(), now);
            return None;
        };
        let (matrix, mut taken) = (walk.matrix(), 0);
        let fits = |component: &&Component| {
            taken += component.options.len();
            2 * taken <= self.options.len()
        };
        let (smaller, larger) = components.split_at(components.iter().take_while(fits).count());
        Some(Halves { smaller: primaries(matrix, smaller), larger: primaries(matrix, larger) })
    }

    /// Notes that the latest look gained nothing.
    pub fn note_vain(&mut self, matrix: &Matrix, now: Work) {
        let width = matrix.rows().values().len() / matrix.option_count().max(1);
        self.account.spend(LOOKUP + SPLIT_ENTRY * (self.options.len() * width) as Work, now);
    }

    /// Has the next call look in any case, as after halves that were of use.
    pub fn look_soon(&mut self) {
        self.account = Account::new(SPLIT_TERMS);
    }
}
