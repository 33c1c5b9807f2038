//! The board as the search and the pictures see it.

use crate::tiling::geometry::cell_map::CellMap;
use crate::tiling::geometry::grid::{Cell, Grid, widen};
use crate::tiling::geometry::motion::AXES;
use crate::tiling::geometry::shape::Shape;
use crate::tiling::picture::letters::{Letter, LetterSet};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// One piece of a [`Tiling`](crate::tiling::Tiling).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PlacedPiece {
    #[serde(serialize_with = "as_text")]
    pub(crate) name: Arc<str>,
    #[serde(skip)]
    pub(crate) kind: usize,
    /// The letter with which a started board draws it.
    #[serde(skip)]
    pub(crate) letter: Option<Letter>,
    pub(crate) cells: Vec<Cell>,
}

fn as_text<S: serde::Serializer>(name: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(name)
}

impl PlacedPiece {
    /// The name of the piece.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The cells that it covers, as `[layer, row, column]`, in reading order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = [usize; 3]> + Clone {
        self.cells.iter().copied().map(widen)
    }
}

/// What is on a board before the search.
#[derive(Default)]
pub(crate) struct Start {
    pub pieces: Vec<PlacedPiece>,
    pub labels: BTreeMap<Cell, String>,
    pub open: BTreeSet<Cell>,
}

/// The board, with its free cells numbered along the shortest side first.
///
/// The search takes the first of equally good cells, so its front stays short: dead ends show
/// early, and the memo meets the same front again.
pub(crate) struct Layout {
    pub shape: Shape,
    pub start: Start,
    /// The cells that are neither open nor under a piece of the start.
    pub cells: Vec<Cell>,
    pub numbers: CellMap<u32>,
    /// For each kind, the letters that name only other kinds.
    pub foreign_letters: Vec<LetterSet>,
    longest_first: [usize; 3],
}

impl Layout {
    /// `letters` are those that name each kind.
    pub fn new(shape: &Shape, start: Start, letters: &[LetterSet]) -> Self {
        let mut lengths = shape.size;
        lengths[2] = lengths[2].div_ceil(if shape.grid == Grid::Square { 1 } else { 2 });
        let mut longest_first = AXES;
        longest_first.sort_by_key(|&axis| Reverse(lengths[axis]));

        let taken = start.pieces.iter().flat_map(|piece| &piece.cells).chain(&start.open);
        let taken = CellMap::new(shape.size, taken.map(|&cell| (cell, ())));
        let mut cells = shape.cells.clone();
        cells.retain(|&cell| taken.get(cell).is_none());
        cells.sort_by_key(|cell| longest_first.map(|axis| cell[axis]));
        let numbers = CellMap::new(shape.size, cells.iter().copied().zip(0..));

        let all = letters.iter().copied().fold(LetterSet::default(), LetterSet::union);
        let foreign_letters = letters.iter().map(|&own| all.without(own)).collect();
        Self { shape: shape.clone(), start, cells, numbers, foreign_letters, longest_first }
    }

    /// Sorts cells, or steps between them, as the cells are numbered.
    pub fn sort_key<T: Copy>(&self, cell: &[T; 3]) -> [T; 3] {
        self.longest_first.map(|axis| cell[axis])
    }

    /// The cells with these numbers, in reading order.
    pub fn cells_of(&self, numbers: &[u32]) -> Vec<Cell> {
        let mut cells: Vec<_> = numbers.iter().map(|&number| self.cells[number as usize]).collect();
        cells.sort_unstable();
        cells
    }
}
