//! Every way to put a piece on the board.

use super::error::{TilingError, at_most};
use super::motion::Motion;
use super::shape::{AXES, Cell, Grid, Shape, widen};
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

/// Bounds both the memory for placements and the time to find them.
const MAX_PLACED_CELLS: usize = 32_000_000;

/// The board, with its cells numbered along the shortest side first.
///
/// The search takes the first of equally good cells, so its front stays short: dead ends show
/// early, and the memo meets the same front again.
pub(super) struct Board {
    pub shape: Shape,
    pub cells: Vec<Cell>,
    pub numbers: Grid<u32>,
    longest_first: [usize; 3],
}

impl Board {
    pub fn new(shape: &Shape) -> Self {
        let mut longest_first = AXES;
        longest_first.sort_by_key(|&axis| Reverse(shape.size[axis]));
        let mut cells = shape.cells.clone();
        cells.sort_by_key(|cell| longest_first.map(|axis| cell[axis]));
        let numbers = Grid::new(shape.size, cells.iter().copied().zip(0..));
        Self { shape: shape.clone(), cells, numbers, longest_first }
    }

    /// How many places a shape has in the bounding box.
    fn room_for(&self, shape: &Shape) -> usize {
        let (room, size) = (widen(self.shape.size), widen(shape.size));
        AXES.iter().map(|&axis| (room[axis] + 1).saturating_sub(size[axis])).product()
    }

    fn sort_key<T: Copy>(&self, cell: &[T; 3]) -> [T; 3] {
        self.longest_first.map(|axis| cell[axis])
    }
}

/// A piece, turned one way.
struct Orientation {
    kind: u32,
    size: Cell,
    /// In the order in which the board numbers cells.
    cells: Vec<Cell>,
}

impl Orientation {
    fn new(kind: u32, Shape { mut cells, size }: Shape, board: &Board) -> Self {
        cells.sort_by_key(|cell| board.sort_key(cell));
        Self { kind, size, cells }
    }

    /// Sorts orientations as their placements from one first cell are sorted.
    fn sort_key(&self, board: &Board) -> Vec<[i32; 3]> {
        let step = |cell: &Cell| AXES.map(|axis| cell[axis] as i32 - self.cells[0][axis] as i32);
        self.cells.iter().map(|cell| board.sort_key(&step(cell))).collect()
    }

    /// The numbers of its cells when the first lies on `first`, up to one that is off the board.
    fn numbers(&self, first: Cell, board: &Board) -> impl Iterator<Item = u32> {
        let origin = AXES.map(|axis| first[axis].wrapping_sub(self.cells[0][axis]));
        let fits =
            AXES.iter().all(|&axis| origin[axis] <= board.shape.size[axis] - self.size[axis]);
        let cells = if fits { &self.cells[..] } else { &[] };
        cells
            .iter()
            .map_while(move |cell| board.numbers.get(AXES.map(|axis| origin[axis] + cell[axis])))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PlacementId(u32);

struct Placement {
    kind: u32,
    cells: Range<u32>,
}

/// Sorted by their lists of cell numbers, which are ascending and all different.
pub(super) struct Placements {
    list: Vec<Placement>,
    cells: Vec<u32>,
}

impl Placements {
    /// No two of `shapes` may be congruent under `motions`.
    pub fn new<'s>(
        board: &Board,
        shapes: impl Iterator<Item = &'s Shape>,
        motions: &[Motion],
    ) -> Result<Self, TilingError> {
        let (mut orientations, mut work) = (Vec::new(), 0usize);
        for (kind, shape) in (0..).zip(shapes) {
            for turned in motions.iter().map(|&motion| shape.moved(motion)).collect::<BTreeSet<_>>()
            {
                let places = board.room_for(&turned).min(board.cells.len());
                if places > 0 {
                    work = work
                        .saturating_add(places.saturating_mul(shape.area()).max(board.cells.len()));
                    at_most(MAX_PLACED_CELLS, "cells in all the ways to place a piece", work)?;
                    orientations.push(Orientation::new(kind, turned, board));
                }
            }
        }
        orientations.sort_by_cached_key(|orientation| orientation.sort_key(board));

        let (mut list, mut cells) = (Vec::new(), Vec::new());
        for &first in &board.cells {
            for orientation in &orientations {
                let start = cells.len();
                cells.extend(orientation.numbers(first, board));
                if cells.len() - start == orientation.cells.len() {
                    let cells = start as u32..cells.len() as u32;
                    list.push(Placement { kind: orientation.kind, cells });
                } else {
                    cells.truncate(start);
                }
            }
        }
        Ok(Self { list, cells })
    }

    pub fn ids(&self) -> impl Iterator<Item = PlacementId> + use<> {
        (0..self.list.len() as u32).map(PlacementId)
    }

    /// The position of its piece among the shapes.
    pub fn kind(&self, id: PlacementId) -> usize {
        self.list[id.0 as usize].kind as usize
    }

    pub fn cells(&self, id: PlacementId) -> &[u32] {
        self.cells_of(&self.list[id.0 as usize])
    }

    /// The placement with exactly these ascending cells.
    pub fn find(&self, cells: &[u32]) -> Option<PlacementId> {
        let found = self.list.binary_search_by(|placement| self.cells_of(placement).cmp(cells));
        found.ok().map(|index| PlacementId(index as u32))
    }

    fn cells_of(&self, placement: &Placement) -> &[u32] {
        &self.cells[placement.cells.start as usize..placement.cells.end as usize]
    }
}
