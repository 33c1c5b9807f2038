//! Keeps a solution that several methods find from being reported twice.

use crate::model::{Lists, Matrix, OptionId};
use crate::tuning::schedule::{MOST_KNOWN_OPTIONS, MOST_WALKED};
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Reported {
    /// The matrix, if it has helpers, which do not tell solutions apart.
    with_helpers: Option<Arc<Matrix>>,
    /// The depth-first solutions that are not yet in `known`, and the number of all.
    unsorted: Lists<OptionId>,
    walked: usize,
    known: foldhash::HashSet<Vec<OptionId>>,
    known_options: usize,
    /// The other methods' solutions that the depth-first search has yet to come across.
    unmet: usize,
}

impl Reported {
    pub fn new(matrix: &Arc<Matrix>) -> Self {
        Self { with_helpers: matrix.has_helpers().then(|| matrix.clone()), ..Self::default() }
    }

    fn key(&self, options: &[OptionId]) -> Vec<OptionId> {
        let mut options = options.to_vec();
        self.with_helpers.iter().for_each(|matrix| options.retain(|&it| !matrix.is_helper(it)));
        options.sort_unstable();
        options
    }

    /// Whether a solution of the depth-first search is new. It is kept if others `may_find` it.
    pub fn add_walked(&mut self, solution: &[OptionId], may_find: bool) -> bool {
        let is_new = self.unmet == 0 || !self.known.contains(&self.key(solution));
        self.unmet -= usize::from(!is_new);
        self.walked += 1;
        if is_new && may_find {
            self.unsorted.push_slice(solution);
        }
        is_new
    }

    /// Whether a solution of another method is new.
    pub fn add_found(&mut self, solution: &[OptionId]) -> bool {
        for walked in std::mem::take(&mut self.unsorted).iter() {
            self.known.insert(self.key(walked));
        }
        let is_new = self.known.insert(self.key(solution));
        self.unmet += usize::from(is_new);
        self.known_options += usize::from(is_new) * (solution.len() + 16);
        is_new
    }

    /// Whether the depth-first search needs no help, or remembering more would take too much.
    pub fn is_enough(&self) -> bool {
        self.walked >= MOST_WALKED || self.known_options > MOST_KNOWN_OPTIONS
    }

    pub fn has_unmet(&self) -> bool {
        self.unmet > 0
    }
}
