//! Every way to put a piece on the board.

use super::item::PlacementId;
use super::layout::Layout;
use crate::tiling::error::{TilingError, at_most};
use crate::tiling::geometry::grid::{Cell, signed, stepped};
use crate::tiling::geometry::motion::{AXES, Motion, Point};
use crate::tiling::geometry::shape::Shape;
use crate::tiling::settings::Settings;
use std::collections::BTreeSet;
use std::ops::Range;

/// Bounds both the memory for placements and the time to find them.
const MAX_PLACED_CELLS: usize = 32_000_000;

/// A piece, turned one way.
struct Orientation {
    kind: u32,
    /// Its first cell in the order in which the board numbers cells.
    first: Cell,
    /// From there to each cell, in that order.
    steps: Vec<Point>,
    /// From there to the corners of its box.
    low: Point,
    high: Point,
}

impl Orientation {
    fn new(kind: u32, mut cells: Vec<Cell>, board: &Layout) -> Self {
        cells.sort_by_key(|cell| board.sort_key(cell));
        let first = cells[0];
        let step = |cell| AXES.map(|axis| signed(cell)[axis] - signed(first)[axis]);
        let steps: Vec<_> = cells.into_iter().map(step).collect();
        let corner = |pick: fn(i32, i32) -> i32| {
            steps.iter().fold([0; 3], |far, step| AXES.map(|axis| pick(far[axis], step[axis])))
        };
        Self { kind, first, low: corner(i32::min), high: corner(i32::max), steps }
    }

    /// Sorts orientations as their placements from one first cell are sorted.
    fn sort_key(&self, board: &Layout) -> Vec<Point> {
        self.steps.iter().map(|step| board.sort_key(step)).collect()
    }

    /// How many places it has in the board's box.
    fn room(&self, board: &Layout) -> usize {
        let length = |axis: usize| self.high[axis].abs_diff(self.low[axis]);
        AXES.iter().map(|&a| board.shape.size[a].saturating_sub(length(a)) as usize).product()
    }

    /// The numbers of its cells when the first lies on `first`, up to one that is off the board.
    fn numbers(&self, first: Cell, board: &Layout) -> impl Iterator<Item = u32> {
        let in_box = |step| AXES.iter().all(|&a| stepped(first, step)[a] < board.shape.size[a]);
        let fits =
            board.shape.grid.slides(self.first, first) && in_box(self.low) && in_box(self.high);
        let steps = if fits { &self.steps[..] } else { &[] };
        steps.iter().map_while(move |&step| board.numbers.get(stepped(first, step)))
    }
}

struct Placement {
    kind: u32,
    cells: Range<u32>,
}

/// Sorted by their lists of cell numbers, which are ascending and all different.
pub(crate) struct Placements {
    list: Vec<Placement>,
    cells: Vec<u32>,
}

impl Placements {
    /// No two of `shapes` may be congruent under `motions`.
    pub fn new<'s>(
        board: &Layout,
        shapes: impl Iterator<Item = &'s Shape>,
        motions: &[Motion],
        settings: &Settings,
    ) -> Result<Self, TilingError> {
        let (mut orientations, mut work) = (Vec::new(), 0usize);
        for (kind, shape) in (0..).zip(shapes) {
            settings.check()?;
            for turned in motions.iter().map(|&motion| shape.moved(motion)).collect::<BTreeSet<_>>()
            {
                let orientation = Orientation::new(kind, turned.cells, board);
                let places = orientation.room(board).min(board.cells.len());
                if places > 0 {
                    work = work
                        .saturating_add(places.saturating_mul(shape.area()).max(board.cells.len()));
                    at_most(MAX_PLACED_CELLS, "cells in all the ways to place a piece", work)?;
                    orientations.push(orientation);
                }
            }
        }
        orientations.sort_by_cached_key(|orientation| orientation.sort_key(board));

        let (mut list, mut cells) = (Vec::new(), Vec::new());
        for (number, &first) in board.cells.iter().enumerate() {
            settings.check_at(number)?;
            for orientation in &orientations {
                let start = cells.len();
                cells.extend(orientation.numbers(first, board));
                if cells.len() - start == orientation.steps.len() {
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

    /// Those whose lowest cell has this number.
    pub fn starting_at(&self, cell: u32) -> impl Iterator<Item = PlacementId> + use<> {
        let before = |cell| self.list.partition_point(|p| self.cells_of(p)[0] < cell) as u32;
        (before(cell)..before(cell + 1)).map(PlacementId)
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
