//! What the bit-parallel engine precomputes from a matrix.

use super::block::{self, Block};
use crate::engine::backend::Demand;
use crate::engine::words;
use crate::model::{Entry, ItemId, Lists, Matrix, Multiplicity, OptionId};
use std::ops::Range;

/// Up to this size, each option gets one row with all its conflicts. A larger table would miss the
/// cache, and lose to combining the rows of the option's entries each time.
const CONFLICT_TABLE_BYTES: usize = 512 << 10;

pub(super) struct Tables {
    /// The length of every bitset, in blocks.
    pub blocks: usize,
    /// Bitsets, back to back. Row `e` holds the options that clash with entry `e`; for a plain
    /// item that is its column. Whole conflict rows may follow.
    rows: Vec<Block>,
    /// For each option, the rows that taking it subtracts from the live options.
    pub clashes: Lists<u32>,
    /// The primary items of each option.
    pub primaries: Lists<u32>,
    /// The blocks in which each primary item's column has any option.
    pub spans: Vec<Range<usize>>,
    /// For each primary item that has a multiplicity, its place among `demands`.
    pub demand_of: Vec<Option<u32>>,
    pub demands: Vec<Demand>,
    /// When more options than this have died, recounting the items beats subtracting each option.
    pub recount_above: usize,
}

impl Tables {
    pub fn bytes_needed(matrix: &Matrix) -> usize {
        let row = matrix.option_count().div_ceil(Block::BITS) * size_of::<Block>();
        row.saturating_mul(matrix.entry_bound())
    }

    pub fn new(matrix: &Matrix) -> Self {
        let blocks = matrix.option_count().div_ceil(Block::BITS).max(1);
        let mut tables = Self {
            blocks,
            rows: vec![Block::default(); blocks * matrix.entry_bound()],
            clashes: Lists::default(),
            primaries: Lists::default(),
            spans: Vec::new(),
            demand_of: Vec::new(),
            demands: Vec::new(),
            recount_above: 0,
        };
        tables.fill_entry_rows(matrix);
        for (item, &times) in matrix.multiplicities().iter().enumerate() {
            tables.add_primary(ItemId::new(item), times);
        }
        for option in matrix.options() {
            tables.primaries.push(matrix.primaries(option).map(|item| item.index() as u32));
            // An item with a multiplicity clashes only once it is full.
            let exclusive =
                |entry: &&Entry| tables.demand_of.get(entry.index()).is_none_or(Option::is_none);
            tables.clashes.push(matrix.row(option).iter().filter(exclusive).map(|entry| entry.0));
        }
        let recount: usize = tables.spans.iter().map(|span| 2 + span.len()).sum();
        let subtract = 2 + tables.primaries.values().len() / matrix.option_count().max(1);
        tables.recount_above = recount / subtract;
        if matrix.option_count() * blocks * size_of::<Block>() <= CONFLICT_TABLE_BYTES {
            tables.merge_clashes(matrix);
        }
        tables
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[Block] {
        &self.rows[row * self.blocks..][..self.blocks]
    }

    fn row_mut(&mut self, row: usize) -> &mut [Block] {
        &mut self.rows[row * self.blocks..][..self.blocks]
    }

    fn fill_entry_rows(&mut self, matrix: &Matrix) {
        for option in matrix.options() {
            for &entry in matrix.row(option) {
                words::insert(block::words_mut(self.row_mut(matrix.item(entry).index())), option);
                words::insert(block::words_mut(self.row_mut(entry.index())), option);
            }
        }
        // A coloured entry clashes with all users of its item but those of the same colour.
        for entry in matrix.item_count()..matrix.entry_bound() {
            let item = matrix.item(Entry(entry as u32)).index();
            for n in 0..self.blocks {
                self.row_mut(entry)[n] = self.row(item)[n].and_not(self.row(entry)[n]);
            }
        }
    }

    fn add_primary(&mut self, item: ItemId, times: Multiplicity) {
        let column = self.row(item.index());
        let used = |block: &Block| block.0 != [0; 4];
        let start = column.iter().position(used).unwrap_or(0);
        let end = column.iter().rposition(used).map_or(0, |last| last + 1);
        let demand = Demand::initial(times, block::count(column.iter().copied()));
        self.spans.push(start..end);
        self.demand_of.push((times != Multiplicity::ONCE).then(|| {
            self.demands.push(demand);
            self.demands.len() as u32 - 1
        }));
    }

    fn merge_clashes(&mut self, matrix: &Matrix) {
        let parts = std::mem::take(&mut self.clashes);
        self.rows.reserve_exact(self.blocks * matrix.option_count());
        for option in matrix.options().map(OptionId::index) {
            self.clashes.push([(matrix.entry_bound() + option) as u32]);
            for n in 0..self.blocks {
                let union = |all: Block, &row: &u32| {
                    Block(std::array::from_fn(|w| all.0[w] | self.row(row as usize)[n].0[w]))
                };
                let conflicts = parts[option].iter().fold(Block::default(), union);
                self.rows.push(conflicts);
            }
        }
    }
}
