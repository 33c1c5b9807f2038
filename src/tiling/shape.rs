//! Sets of unit cells: boards and pieces.

use super::error::{TilingError, at_most};
use super::motion::Motion;

/// Layer, row and column. They are small, since a shape's bounding box is limited.
pub(super) type Cell = [u32; 3];

/// The most cells in the bounding box of a shape, and in all the pieces of a puzzle.
pub(super) const MAX_CELLS: usize = 1_000_000;

/// A set of squares or cubes: a board, or the form of a piece.
///
/// A cell is `[layer, row, column]`. The bounding box starts at `[0, 0, 0]` and holds at most a
/// million cells. A flat shape always lies in layer 0.
///
/// ```
/// use excover::tiling::Shape;
///
/// let drawn: Shape = "##\n#.".parse()?;
/// assert_eq!(drawn, Shape::new([[0, 5, 5], [0, 5, 6], [0, 6, 5]])?);
/// assert_eq!(drawn.cells().len(), 3);
/// # Ok::<(), excover::tiling::TilingError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    /// Ascending.
    pub(super) cells: Vec<Cell>,
    pub(super) size: Cell,
}

impl Shape {
    /// The shape with these cells, moved to the origin.
    pub fn new(cells: impl IntoIterator<Item = [usize; 3]>) -> Result<Self, TilingError> {
        let cells: Vec<_> = cells.into_iter().take(MAX_CELLS + 1).collect();
        let first = *cells.first().ok_or(TilingError::EmptyShape)?;
        let corner = |pick: fn(usize, usize) -> usize| {
            cells.iter().fold(first, |far, cell| AXES.map(|axis| pick(far[axis], cell[axis])))
        };
        let (low, high) = (corner(usize::min), corner(usize::max));
        let size = AXES.map(|axis| (high[axis] - low[axis]).saturating_add(1));
        check_box(size, cells.len())?;
        let axes = match size {
            [1, _, _] => AXES,
            [_, 1, _] => [1, 0, 2],
            [_, _, 1] => [2, 0, 1],
            _ => AXES,
        };
        let moved = cells.iter().map(|cell| axes.map(|axis| (cell[axis] - low[axis]) as u32));
        Ok(Self::at_origin(moved.collect(), axes.map(|axis| size[axis] as u32)))
    }

    /// A full rectangle.
    pub fn rectangle(rows: usize, columns: usize) -> Result<Self, TilingError> {
        Self::cuboid(1, rows, columns)
    }

    /// A full box.
    pub fn cuboid(layers: usize, rows: usize, columns: usize) -> Result<Self, TilingError> {
        let volume = check_box([layers, rows, columns], 0)?;
        Self::new((0..volume).map(|at| [at / (rows * columns), at / columns % rows, at % columns]))
    }

    /// The cells, in reading order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = [usize; 3]> + Clone {
        self.cells.iter().copied().map(widen)
    }

    pub(super) fn area(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn is_flat(&self) -> bool {
        self.size[0] == 1
    }

    pub(super) fn moved(&self, motion: Motion) -> Self {
        let cells = self.cells.iter().map(|&cell| motion.apply(cell, self.size));
        Self::at_origin(cells.collect(), motion.permute(self.size))
    }

    /// The same shape for all that `motions`, a group, turn into each other.
    pub(super) fn canonical(&self, motions: &[Motion]) -> Self {
        motions.iter().map(|&motion| self.moved(motion)).min().unwrap_or_else(|| self.clone())
    }

    fn at_origin(mut cells: Vec<Cell>, size: Cell) -> Self {
        cells.sort_unstable();
        cells.dedup();
        Self { cells, size }
    }
}

pub(super) const AXES: [usize; 3] = [0, 1, 2];

pub(super) fn widen(cell: Cell) -> [usize; 3] {
    cell.map(|coordinate| coordinate as usize)
}

/// The volume of a box, if both it and the `listed` cells are within the limit.
fn check_box(size: [usize; 3], listed: usize) -> Result<usize, TilingError> {
    let volume = size.into_iter().fold(1, usize::saturating_mul);
    at_most(MAX_CELLS, "cells in the box around a shape", volume.max(listed))?;
    Ok(volume)
}

/// A value for some of the cells of a box.
pub(super) struct Grid<T> {
    size: Cell,
    values: Vec<Option<T>>,
}

impl<T: Copy> Grid<T> {
    pub fn new(size: Cell, entries: impl IntoIterator<Item = (Cell, T)>) -> Self {
        let mut grid = Self { size, values: vec![None; widen(size).into_iter().product()] };
        for (cell, value) in entries {
            let at = grid.position(cell);
            grid.values[at] = Some(value);
        }
        grid
    }

    /// `None` outside the box too, which includes coordinates that wrapped below zero.
    pub fn get(&self, cell: Cell) -> Option<T> {
        let inside = AXES.iter().all(|&axis| cell[axis] < self.size[axis]);
        if inside { self.values[self.position(cell)] } else { None }
    }

    fn position(&self, [layer, row, column]: Cell) -> usize {
        ((layer * self.size[1] + row) * self.size[2] + column) as usize
    }
}
