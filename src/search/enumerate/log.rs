//! A sequence of solutions, each stored as its difference from the one before.

use crate::model::{Lists, OptionId};

/// A solution, and how many of its first options it shares with the one before.
#[derive(Clone, Copy)]
pub(super) struct Successor<'a> {
    pub options: &'a [OptionId],
    pub shared: usize,
}

pub(super) struct Log {
    shared: Vec<u32>,
    tails: Lists<OptionId>,
    /// The options of all solutions, shared or not. The replay forgets by this number and not by
    /// the memory in use, because seeded output depends on when it forgets.
    options: usize,
}

impl Log {
    pub fn with_capacity(options: usize) -> Self {
        Self { shared: Vec::new(), tails: Lists::with_capacity(options), options: 0 }
    }

    pub fn len(&self) -> usize {
        self.shared.len()
    }

    pub fn options(&self) -> usize {
        self.options
    }

    pub fn clear(&mut self) {
        self.shared.clear();
        self.tails.clear();
        self.options = 0;
    }

    #[inline]
    pub fn push(&mut self, Successor { options, shared }: Successor<'_>) {
        self.shared.push(shared as u32);
        self.tails.push_slice(&options[shared..]);
        self.options += options.len();
    }

    /// A solution without its first `depth` options: how many of the others it shares with the one
    /// before, and the rest.
    #[inline]
    pub fn below(&self, solution: usize, depth: usize) -> (usize, &[OptionId]) {
        let shared = self.shared[solution] as usize;
        (shared.saturating_sub(depth), &self.tails[solution][depth.saturating_sub(shared)..])
    }
}
