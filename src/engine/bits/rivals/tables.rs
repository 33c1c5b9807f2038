//! What is precomputed from a matrix and from a small remainder of it.

use super::state::{Bits, MOST_ITEMS, MOST_OPTIONS, Planes, RivalPlanes, Set};
use crate::engine::bits::planes;
use crate::model::{ItemId, Matrix, OptionId};
use bytemuck::Zeroable;

/// All but `rows` describe the latest remainder, and mean nothing for what lies outside it.
pub(super) struct Tables {
    /// The items of each option, by id. The last item is repeated to fill the places.
    pub rows: Vec<[ItemId; MOST_ITEMS]>,
    /// The options' local numbers by id, and their ids by local number. Both ascend together.
    pub locals: Vec<u8>,
    pub ids: [OptionId; MOST_OPTIONS],
    /// The options of each item.
    pub columns: [Set; planes::MOST_ITEMS],
    /// The same, set apart by the item's place in their rows.
    pub seats: Vec<Planes>,
    /// For each option, the bits that do not say that it stands.
    pub without: Vec<RivalPlanes>,
    /// For each option, the bits and the options that survive taking it. It is among them itself.
    pub kept: Vec<Bits>,
    pub survivors: [Set; MOST_OPTIONS],
}

impl Tables {
    pub fn new(matrix: &Matrix) -> Self {
        let row = |option| {
            let mut row = [ItemId::new(0); _];
            matrix.primaries(option).enumerate().for_each(|(place, item)| row[place..].fill(item));
            row
        };
        Self {
            rows: matrix.options().map(row).collect(),
            locals: vec![0; matrix.option_count()],
            ids: [OptionId::new(0); _],
            columns: [0; _],
            seats: Vec::new(),
            without: Vec::new(),
            kept: Vec::new(),
            survivors: [0; _],
        }
    }

    /// Allocates the large tables, which a short search never needs.
    pub fn make_room(&mut self) {
        self.seats.resize(planes::MOST_ITEMS, Zeroable::zeroed());
        self.without.resize(MOST_OPTIONS, Zeroable::zeroed());
        self.kept.resize(MOST_OPTIONS, Zeroable::zeroed());
    }
}
