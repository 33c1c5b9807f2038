//! What is precomputed from a matrix.

use super::layout::Layout;
use crate::engine::bits::bitset;
use crate::engine::bits::rows::Rows;
use crate::engine::simd::Vector;
use crate::model::{ItemId, Lists, Matrix, OptionId};

pub(super) struct Tables {
    pub layout: Layout,
    /// For each entry, the bits of the state that it rules out.
    pub rows: Rows,
    /// The options of each primary item.
    pub columns: Vec<Vector>,
    /// For each option, the options that survive it.
    pub kept_options: Vec<Vector>,
    /// For each option, the bits of the blocks that survive it.
    pub kept_blocks: Vec<Vector>,
    /// For each option, the bits of the state that say that it is live.
    pub live_bits: Lists<usize>,
    pub primaries: Lists<ItemId>,
}

impl Tables {
    pub fn new(matrix: &Matrix, layout: Layout) -> Self {
        let (vectors, length) = (layout.option_vectors, layout.length());
        let live_bits = layout.live_bits(matrix);
        let rows = Rows::new(matrix, length, |option| live_bits[option.index()].iter().copied());
        let mut tables = Self {
            layout,
            rows,
            columns: Vec::new(),
            kept_options: Vec::with_capacity(matrix.option_count() * vectors),
            kept_blocks: Vec::with_capacity(matrix.option_count() * (length - vectors)),
            live_bits,
            primaries: Lists::default(),
        };
        for item in (0..matrix.primary_count()).map(ItemId::new) {
            let row = tables.rows.row_mut(item.index());
            bitset::insert(row, layout.open_bit(item));
            tables.columns.extend_from_slice(&row[..vectors]);
        }
        let mut kept = vec![Vector::ZERO; length];
        for option in matrix.options() {
            kept.fill(Vector::FULL);
            for entry in matrix.row(option) {
                bitset::update(&mut kept, tables.rows.row(entry.index()), Vector::and_not);
            }
            tables.kept_options.extend_from_slice(&kept[..vectors]);
            tables.kept_blocks.extend_from_slice(&kept[vectors..]);
            tables.primaries.push(matrix.primaries(option));
        }
        tables
    }

    /// The state of the untouched problem.
    pub fn root(&self, matrix: &Matrix) -> Vec<Vector> {
        let mut root = vec![Vector::ZERO; self.layout.length()];
        for item in 0..matrix.primary_count() {
            bitset::update(&mut root, self.rows.row(item), Vector::or);
        }
        root
    }

    #[inline(always)]
    pub fn column(&self, item: ItemId) -> &[Vector] {
        let vectors = self.layout.option_vectors;
        &self.columns[item.index() * vectors..][..vectors]
    }

    pub fn options_kept_by(&self, option: OptionId) -> &[Vector] {
        let vectors = self.layout.option_vectors;
        &self.kept_options[option.index() * vectors..][..vectors]
    }

    pub fn blocks_kept_by(&self, option: OptionId) -> &[Vector] {
        let vectors = self.layout.blocks * self.layout.height;
        &self.kept_blocks[option.index() * vectors..][..vectors]
    }
}
