//! Keeps a solution that several methods find from being reported twice.

use crate::model::{Lists, OptionId};
use crate::tuning::schedule::{MOST_KNOWN_OPTIONS, MOST_WALKED};

#[derive(Default)]
pub(super) struct Reported {
    /// The depth-first solutions that are not yet in `known`, and the number of all.
    unsorted: Lists<OptionId>,
    walked: usize,
    known: foldhash::HashSet<Vec<OptionId>>,
    known_options: usize,
    /// The other methods' solutions that the depth-first search has yet to come across.
    unmet: usize,
}

fn sorted(options: &[OptionId]) -> Vec<OptionId> {
    let mut options = options.to_vec();
    options.sort_unstable();
    options
}

impl Reported {
    /// Whether a solution of the depth-first search is new. It is kept if others `may_find` it.
    pub fn add_walked(&mut self, solution: &[OptionId], may_find: bool) -> bool {
        let is_new = self.unmet == 0 || !self.known.contains(&sorted(solution));
        self.unmet -= usize::from(!is_new);
        self.walked += 1;
        if is_new && may_find {
            self.unsorted.push_slice(solution);
        }
        is_new
    }

    /// Whether a solution of another method is new.
    pub fn add_found(&mut self, solution: &[OptionId]) -> bool {
        self.known.extend(std::mem::take(&mut self.unsorted).iter().map(sorted));
        let is_new = self.known.insert(sorted(solution));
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
