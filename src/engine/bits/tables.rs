//! What the bit-parallel engine precomputes from a matrix.

use super::bitset;
use super::level::MOST_BRANCHES;
use crate::engine::backend::Demand;
use crate::engine::simd::Vector;
use crate::engine::words;
use crate::model::{Entry, ItemId, Lists, Matrix, Multiplicity, OptionId};
use std::ops::Range;

/// Up to this size, each option gets one row with all its conflicts. A larger table would miss the
/// cache, and lose to combining the rows of the option's entries each time.
const CONFLICT_TABLE_BYTES: usize = 512 << 10;

pub(super) struct Tables {
    /// The length of every bitset, in vectors.
    pub vectors: usize,
    /// Bitsets, back to back. Row `e` holds the options that clash with entry `e`; for a plain
    /// item that is its column. Whole conflict rows may follow.
    pub rows: Vec<Vector>,
    /// For each option, the rows that taking it subtracts from the live options.
    pub clashes: Lists<u32>,
    /// The primary items of each option.
    pub primaries: Lists<u32>,
    /// Their number, if it is the same for all options.
    pub width: Option<usize>,
    /// Where the options' whole conflict rows start, if they replace `clashes`.
    pub first_conflict_row: Option<usize>,
    /// The vectors in which each primary item's column has any option.
    pub spans: Vec<Range<usize>>,
    /// The options of each primary item.
    pub sizes: Vec<usize>,
    /// Whether some item has too many options for its branches to be exact.
    pub saturated: bool,
    /// For each primary item that has a multiplicity, its place among `demands`.
    pub demand_of: Vec<Option<u32>>,
    pub demands: Vec<Demand>,
    /// When more options than this have died, recounting the items beats subtracting each option.
    pub recount_above: usize,
}

impl Tables {
    pub fn bytes_needed(matrix: &Matrix) -> usize {
        let row = matrix.option_count().div_ceil(Vector::BITS) * size_of::<Vector>();
        row.saturating_mul(matrix.entry_bound())
    }

    pub fn new(matrix: &Matrix) -> Self {
        let vectors = matrix.option_count().div_ceil(Vector::BITS).max(1);
        let mut tables = Self {
            vectors,
            rows: vec![Vector::ZERO; vectors * matrix.entry_bound()],
            clashes: Lists::default(),
            primaries: Lists::default(),
            width: None,
            first_conflict_row: None,
            spans: Vec::new(),
            sizes: Vec::new(),
            saturated: false,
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
        let widths = || tables.primaries.iter().map(<[u32]>::len);
        tables.width = widths().max().filter(|&widest| widths().all(|width| width == widest));
        let recount: usize = tables.spans.iter().map(|span| 3 + span.len()).sum();
        let subtract = 2 + tables.primaries.values().len() / matrix.option_count().max(1);
        tables.recount_above = recount / subtract;
        if matrix.option_count() * vectors * size_of::<Vector>() <= CONFLICT_TABLE_BYTES {
            tables.merge_clashes(matrix);
        }
        tables
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[Vector] {
        &self.rows[row * self.vectors..][..self.vectors]
    }

    fn row_mut(&mut self, row: usize) -> &mut [Vector] {
        &mut self.rows[row * self.vectors..][..self.vectors]
    }

    fn fill_entry_rows(&mut self, matrix: &Matrix) {
        for option in matrix.options() {
            for &entry in matrix.row(option) {
                words::insert(bitset::words_mut(self.row_mut(matrix.item(entry).index())), option);
                words::insert(bitset::words_mut(self.row_mut(entry.index())), option);
            }
        }
        // A coloured entry clashes with all users of its item but those of the same colour.
        for entry in matrix.item_count()..matrix.entry_bound() {
            let item = matrix.item(Entry(entry as u32)).index();
            for n in 0..self.vectors {
                self.row_mut(entry)[n] =
                    self.row(item)[n].zip(self.row(entry)[n], |all, same| all & !same);
            }
        }
    }

    fn add_primary(&mut self, item: ItemId, times: Multiplicity) {
        let column = self.row(item.index());
        let used = |vector: &Vector| vector.0 != [0; 4];
        let start = column.iter().position(used).unwrap_or(0);
        let end = column.iter().rposition(used).map_or(0, |last| last + 1);
        let size = bitset::words(column).iter().map(|word| word.count_ones() as usize).sum();
        let demand = Demand::initial(times, size);
        self.sizes.push(size);
        self.saturated |= size >= MOST_BRANCHES as usize;
        self.spans.push(start..end);
        self.demand_of.push((times != Multiplicity::ONCE).then(|| {
            self.demands.push(demand);
            self.demands.len() as u32 - 1
        }));
    }

    fn merge_clashes(&mut self, matrix: &Matrix) {
        let parts = std::mem::take(&mut self.clashes);
        self.first_conflict_row = Some(matrix.entry_bound());
        self.rows.reserve_exact(self.vectors * matrix.option_count());
        for option in matrix.options().map(OptionId::index) {
            for n in 0..self.vectors {
                let union =
                    |all: Vector, &row: &u32| all.zip(self.row(row as usize)[n], |a, b| a | b);
                let conflicts = parts[option].iter().fold(Vector::ZERO, union);
                self.rows.push(conflicts);
            }
        }
    }
}
