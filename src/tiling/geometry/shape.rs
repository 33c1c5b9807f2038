//! Sets of cells: the forms of boards and pieces.

use super::grid::{Cell, Grid, is_even, signed, widen};
use super::motion::{AXES, Motion, Point};
use crate::tiling::error::{TilingError, at_most};
use std::cmp::Ordering;
use std::collections::HashSet;
use std::hash::{Hash, Hasher};

/// The most cells in the bounding box of a shape, and in all the pieces of a puzzle.
pub(crate) const MAX_CELLS: usize = 1_000_000;

/// A set of cells of a [`Grid`]: the form of a board or a piece.
///
/// A cell is `[layer, row, column]`. The bounding box starts at `[0, 0, 0]` and holds at most a
/// million cells. A flat shape always lies in layer 0. A shape of triangles leaves column 0 empty
/// where that keeps them pointing the right way.
///
/// ```
/// use excover::tiling::Shape;
///
/// let drawn: Shape = "##\n#.".parse()?;
/// assert_eq!(drawn, Shape::new([[0, 5, 5], [0, 5, 6], [0, 6, 5]])?);
/// assert_eq!(drawn.cells().len(), 3);
/// # Ok::<(), excover::tiling::TilingError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shape {
    /// Ascending.
    pub(crate) cells: Vec<Cell>,
    pub(crate) size: Cell,
    pub(crate) grid: Grid,
    /// Which of the given axes each of its own is. They differ if it was laid down into layer 0.
    axes: [usize; 3],
}

impl Shape {
    /// The shape with these squares or cubes, moved to the origin.
    pub fn new(cells: impl IntoIterator<Item = [usize; 3]>) -> Result<Self, TilingError> {
        Self::on(Grid::Square, cells)
    }

    /// The shape with these cells of a grid, moved to the origin.
    pub fn on(
        grid: Grid,
        cells: impl IntoIterator<Item = [usize; 3]>,
    ) -> Result<Self, TilingError> {
        let cells: Vec<_> = cells.into_iter().take(MAX_CELLS + 1).collect();
        Ok(Self::with_images(grid, &cells)?.0)
    }

    /// The shape, and where in it each of the given cells lies.
    pub(crate) fn with_images(
        grid: Grid,
        cells: &[[usize; 3]],
    ) -> Result<(Self, Vec<Cell>), TilingError> {
        let first = *cells.first().ok_or(TilingError::EmptyShape)?;
        let corner = |pick: fn(usize, usize) -> usize| {
            cells.iter().fold(first, |far, cell| AXES.map(|axis| pick(far[axis], cell[axis])))
        };
        let (low, high) = (corner(usize::min), corner(usize::max));
        let margin = [0, 0, usize::from(grid == Grid::Triangle && (low[1] ^ low[2]) & 1 == 1)];
        let size = AXES.map(|axis| (high[axis] - low[axis]).saturating_add(1 + margin[axis]));
        check_box(size, cells.len())?;
        let axes = match size {
            [1, _, _] => AXES,
            _ if grid != Grid::Square => return Err(no_layers(grid)),
            [_, 1, _] => [1, 0, 2],
            [_, _, 1] => [2, 0, 1],
            _ => AXES,
        };
        let image = |cell: &[usize; 3]| axes.map(|a| (cell[a] - low[a] + margin[a]) as u32);
        let images: Vec<_> = cells.iter().map(image).collect();
        if grid == Grid::Hex && images.iter().any(|&cell| is_even(cell) != is_even(images[0])) {
            let cause = "row plus column must be even for all hexagons, or odd for all".into();
            return Err(TilingError::Grid { cause });
        }
        let shape = Self::at_origin(grid, images.iter().copied().map(signed));
        Ok((Self { axes, ..shape }, images))
    }

    /// The cells, in reading order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = [usize; 3]> + Clone {
        self.cells.iter().copied().map(widen)
    }

    /// The grid that the cells belong to.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The layers, rows and columns of the bounding box.
    pub fn size(&self) -> [usize; 3] {
        widen(self.size)
    }

    pub(crate) fn area(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn is_flat(&self) -> bool {
        self.size[0] == 1
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    pub(crate) fn is_connected(&self) -> bool {
        let mut left: HashSet<_> = self.cells[1..].iter().copied().collect();
        let mut border = vec![self.cells[0]];
        while let Some(cell) = border.pop() {
            border.extend(self.grid.neighbours(cell).filter(|next| left.remove(next)));
        }
        left.is_empty()
    }

    pub(crate) fn moved(&self, motion: Motion) -> Self {
        Self::at_origin(self.grid, self.cells.iter().map(|&cell| self.grid.moved(cell, motion)))
    }

    /// The same shape for all that `motions`, a group, turn into each other.
    pub(crate) fn canonical(&self, motions: &[Motion]) -> Self {
        motions.iter().map(|&motion| self.moved(motion)).min().unwrap_or_else(|| self.clone())
    }

    /// A piece as it was given, unless the board too was laid down.
    pub(crate) fn as_given_on(&self, board: &Self) -> Self {
        let axes = if board.axes == AXES { self.axes } else { AXES };
        let stand = |&cell: &Cell| {
            let mut given = cell;
            AXES.into_iter().for_each(|axis| given[axes[axis]] = cell[axis]);
            signed(given)
        };
        Self::at_origin(self.grid, self.cells.iter().map(stand))
    }

    /// Slides cells to the origin, and leaves them standing as they are.
    pub(crate) fn at_origin(grid: Grid, cells: impl Iterator<Item = Point>) -> Self {
        let cells: Vec<_> = cells.collect();
        let origin = grid.origin(cells.iter().copied());
        let slide = |cell: Point| AXES.map(|axis| (cell[axis] - origin[axis]) as u32);
        let mut cells: Vec<_> = cells.into_iter().map(slide).collect();
        cells.sort_unstable();
        cells.dedup();
        let size = cells.iter().fold([1; 3], |size, cell| AXES.map(|a| size[a].max(cell[a] + 1)));
        Self { cells, size, grid, axes: AXES }
    }

    fn key(&self) -> (&[Cell], Grid) {
        (&self.cells, self.grid)
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Shape {}

impl PartialOrd for Shape {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Shape {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl Hash for Shape {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

pub(crate) fn no_layers(grid: Grid) -> TilingError {
    TilingError::Grid { cause: format!("a shape on the {grid} grid has only one layer") }
}

/// The volume of a box, if both it and the `listed` cells are within the limit.
pub(crate) fn check_box(size: [usize; 3], listed: usize) -> Result<usize, TilingError> {
    let volume = size.into_iter().fold(1, usize::saturating_mul);
    at_most(MAX_CELLS, "cells in the box around a shape", volume.max(listed))?;
    Ok(volume)
}
