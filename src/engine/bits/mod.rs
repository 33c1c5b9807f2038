//! The bit-parallel engine.
//!
//! The live options are a bitset, and taking an option subtracts its conflicts. Each level of the
//! search has its own copy of the state, so nothing is ever undone.

mod block;
mod level;
mod tables;

use super::backend::{Backend, Demand, ForcedMoves, OpenItem, Status};
use super::simd::{Kernel, Lanes, Simd};
use crate::engine::words;
use crate::model::{ItemId, Matrix, OptionId};
use block::Block;
use level::{Level, MOST_BRANCHES, Settle};
use tables::Tables;

pub(super) struct Bits {
    tables: Tables,
    /// `levels[0]` is the untouched problem. Levels above `current` are kept for their memory.
    levels: Vec<Level>,
    current: usize,
    simd: Simd,
}

impl Bits {
    /// An upper bound for the tables and the levels of the deepest search.
    pub fn bytes_needed(matrix: &Matrix) -> usize {
        let options = matrix.option_count();
        let room = matrix.multiplicities().iter().map(|times| times.max());
        let depth = room.fold(0, usize::saturating_add).min(options);
        let level = options / 4 + 10 * matrix.primary_count();
        Tables::bytes_needed(matrix).saturating_add(depth.saturating_mul(level))
    }

    pub fn new(matrix: &Matrix, simd: Simd) -> Self {
        let tables = Tables::new(matrix);
        let levels = vec![Level::root(&tables, matrix.option_count()); 2];
        Self { tables, levels, current: 1, simd }
    }

    fn level(&self) -> &Level {
        &self.levels[self.current]
    }
}

impl Backend for Bits {
    fn reset(&mut self) {
        self.current = 0;
        self.save();
    }

    fn save(&mut self) {
        match &mut self.levels[self.current..] {
            [current, next, ..] => next.copy_from(current),
            _ => self.levels.push(self.level().clone()),
        }
        self.current += 1;
    }

    fn restore(&mut self) {
        self.current -= 1;
    }

    fn is_live(&self, option: OptionId) -> bool {
        words::contains(block::words(&self.level().live), option)
    }

    fn take(&mut self, option: OptionId) {
        self.levels[self.current].take(&self.tables, option);
    }

    fn exclude(&mut self, option: OptionId) {
        words::remove(block::words_mut(&mut self.levels[self.current].live), option);
    }

    fn dismiss(&mut self, item: ItemId) {
        self.levels[self.current].dismiss(&self.tables, item.index());
    }

    fn settle(&mut self, forced: ForcedMoves, chosen: &mut Vec<OptionId>) -> Status {
        let level = &mut self.levels[self.current];
        self.simd.run(Settle { level, tables: &self.tables, forced, chosen })
    }

    fn demand(&self, item: ItemId) -> Demand {
        self.level().demand(&self.tables, item.index())
    }

    fn open_items(&self, most_branches: u32, items: &mut Vec<OpenItem>) {
        let limit = most_branches.min(MOST_BRANCHES as u32) as i16;
        self.simd.run(ListOpen { level: self.level(), limit, items });
    }

    fn options_of(&self, item: ItemId, options: &mut Vec<OptionId>) {
        let column = self.level().column(&self.tables, item.index());
        let first = self.tables.spans[item.index()].start * Block::BITS;
        words::append_options(first, column.flat_map(|block| block.0), options);
    }

    fn live_options(&self, options: &mut Vec<OptionId>) {
        options.clear();
        words::append_options(0, block::words(&self.level().live).iter().copied(), options);
    }

    fn live_words(&mut self) -> &[u64] {
        block::words(&self.level().live)
    }

    fn live_count(&self) -> Option<usize> {
        Some(self.level().live_count)
    }
}

struct ListOpen<'a> {
    level: &'a Level,
    limit: i16,
    items: &'a mut Vec<OpenItem>,
}

impl Kernel for ListOpen<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, lanes: impl Lanes) {
        for (n, group) in self.level.groups.iter().enumerate() {
            for lane in words::ones(lanes.at_most(&group.0, self.limit).into()) {
                self.items.push(OpenItem {
                    item: ItemId::new(32 * n + lane),
                    branches: group.0[lane] as u32,
                });
            }
        }
    }
}
