//! Finds parts of the remaining problem that share no item, whose counts therefore multiply.

use crate::engine::Backend;
use crate::model::{ItemId, Matrix, OptionId};

/// The open primary items of two independent halves.
pub(super) struct Halves {
    pub smaller: Vec<ItemId>,
    pub larger: Vec<ItemId>,
}

const UNSEEN: u32 = u32::MAX;

/// A union-find over the items, all unseen between uses.
#[derive(Default)]
pub(super) struct Splitter {
    parents: Vec<u32>,
    /// For a root, the live options of its component.
    sizes: Vec<u32>,
    seen: Vec<u32>,
    options: Vec<OptionId>,
}

impl Splitter {
    /// The halves if there are any, and the number of entries that were read.
    pub fn split(&mut self, matrix: &Matrix, engine: &mut dyn Backend) -> (Option<Halves>, usize) {
        self.parents.resize(matrix.item_count(), UNSEEN);
        self.sizes.resize(matrix.item_count(), 0);
        engine.live_options(&mut self.options);
        let mut entries = 0;
        for index in 0..self.options.len() {
            let row = matrix.row(self.options[index]);
            self.join(row.iter().map(|&entry| matrix.item(entry).index() as u32));
            entries += row.len();
        }
        let halves = self.halves(matrix);
        for item in self.seen.drain(..) {
            self.parents[item as usize] = UNSEEN;
        }
        (halves, entries)
    }

    fn root(&mut self, mut item: u32) -> u32 {
        if self.parents[item as usize] == UNSEEN {
            (self.parents[item as usize], self.sizes[item as usize]) = (item, 0);
            self.seen.push(item);
        }
        while self.parents[item as usize] != item {
            let grandparent = self.parents[self.parents[item as usize] as usize];
            self.parents[item as usize] = grandparent;
            item = grandparent;
        }
        item
    }

    /// Joins the items of one option.
    fn join(&mut self, mut items: impl Iterator<Item = u32>) {
        let Some(mut root) = items.next().map(|item| self.root(item)) else { return };
        for item in items {
            let mut other = self.root(item);
            if other != root {
                if self.sizes[other as usize] > self.sizes[root as usize] {
                    std::mem::swap(&mut root, &mut other);
                }
                self.parents[other as usize] = root;
                self.sizes[root as usize] += self.sizes[other as usize];
            }
        }
        self.sizes[root as usize] += 1;
    }

    /// Puts the smallest components in one half, up to half of all options. That bounds how deep
    /// the counting of halves nests.
    fn halves(&mut self, matrix: &Matrix) -> Option<Halves> {
        let mut roots: Vec<u32> =
            self.seen.iter().copied().filter(|&item| self.parents[item as usize] == item).collect();
        if roots.len() < 2 {
            return None;
        }
        roots.sort_by_key(|&root| self.sizes[root as usize]);
        let mut taken = 0;
        for root in roots {
            let size = &mut self.sizes[root as usize];
            taken += *size as usize;
            if 2 * taken > self.options.len() {
                break;
            }
            // A size of 0 marks the smaller half.
            *size = 0;
        }
        let mut halves = Halves { smaller: Vec::new(), larger: Vec::new() };
        for index in 0..self.seen.len() {
            let item = self.seen[index];
            if (item as usize) < matrix.primary_count() {
                let root = self.root(item);
                let half = if self.sizes[root as usize] == 0 {
                    &mut halves.smaller
                } else {
                    &mut halves.larger
                };
                half.push(ItemId::new(item as usize));
            }
        }
        Some(halves)
    }
}
