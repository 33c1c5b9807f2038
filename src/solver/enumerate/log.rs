//! A sequence of solutions, each stored as its difference from the one before.

use super::Change;
use crate::model::OptionId;
use std::ops::Range;

/// A solution's [`Change::kept`], and where its added options end.
#[derive(Clone, Copy)]
struct Head {
    kept: u32,
    end: u32,
}

/// The solutions below a node, as a range of the log, and the options chosen above that node.
#[derive(Clone)]
pub(super) struct Below {
    pub solutions: Range<u32>,
    pub depth: u32,
}

pub(super) struct Log {
    /// Solution `n` has head `n + 1`, so that the one before tells where it starts.
    heads: Vec<Head>,
    added: Vec<OptionId>,
}

impl Log {
    pub fn with_capacity(options: usize) -> Self {
        Self { heads: vec![Head { kept: 0, end: 0 }], added: Vec::with_capacity(options) }
    }

    #[inline]
    pub fn solutions(&self) -> u32 {
        self.heads.len() as u32 - 1
    }

    /// Its size, in units of an option.
    #[inline]
    pub fn size(&self) -> usize {
        self.added.len() + 2 * self.heads.len()
    }

    /// Keeps only the first so many solutions.
    pub fn cut(&mut self, solutions: u32) {
        self.added.truncate(self.heads[solutions as usize].end as usize);
        self.heads.truncate(solutions as usize + 1);
    }

    #[inline]
    pub fn push(&mut self, Change { kept, added }: Change<'_>) {
        self.added.extend_from_slice(added);
        self.heads.push(Head { kept: kept as u32, end: self.added.len() as u32 });
    }

    /// Appends the solutions below a node again, of which there must be one, now below the node
    /// that `path` leads to.
    #[inline]
    pub fn repeat(&mut self, Below { solutions, depth }: Below, path: Change<'_>) {
        let (first, last) = (solutions.start as usize + 1, solutions.end as usize);
        let new_depth = (path.kept + path.added.len()) as u32;
        // Only the first solution holds options from above the node.
        let start = self.heads[first - 1].end + depth - self.heads[first].kept;
        self.added.extend_from_slice(path.added);
        let shift = self.added.len() as u32 - start;
        self.added.extend_from_within(start as usize..self.heads[last].end as usize);
        let new_first = self.heads.len();
        self.heads.extend_from_within(first..last + 1);
        let heads = &mut self.heads[new_first..];
        for Head { kept, end } in &mut *heads {
            *kept = kept.saturating_sub(depth) + new_depth;
            *end += shift;
        }
        heads[0].kept = path.kept as u32;
    }

    /// The solutions after the first so many.
    #[inline]
    pub fn since(&self, solutions: u32) -> impl Iterator<Item = Change<'_>> {
        self.heads[solutions as usize..].windows(2).map(|pair| Change {
            kept: pair[1].kept as usize,
            added: &self.added[pair[0].end as usize..pair[1].end as usize],
        })
    }
}
