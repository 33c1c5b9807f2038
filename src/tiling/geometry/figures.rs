//! Regular shapes, such as boards usually have.

use super::grid::Grid;
use super::shape::{Shape, check_box};
use crate::tiling::error::TilingError;
use std::ops::Range;

impl Shape {
    /// A full rectangle.
    pub fn rectangle(rows: usize, columns: usize) -> Result<Self, TilingError> {
        Self::cuboid(1, rows, columns)
    }

    /// A full box.
    pub fn cuboid(layers: usize, rows: usize, columns: usize) -> Result<Self, TilingError> {
        let volume = check_box([layers, rows, columns], 0)?;
        Self::new((0..volume).map(|at| [at / (rows * columns), at / columns % rows, at % columns]))
    }

    /// A parallelogram with sides of these lengths. It is a rectangle on the square grid, and has
    /// `2 * columns` triangles in each row on the triangle grid.
    ///
    /// ```
    /// use excover::tiling::{Grid, Shape};
    ///
    /// assert_eq!(Shape::parallelogram(Grid::Triangle, 6, 6)?.cells().len(), 72);
    /// # Ok::<(), excover::tiling::TilingError>(())
    /// ```
    pub fn parallelogram(grid: Grid, rows: usize, columns: usize) -> Result<Self, TilingError> {
        if grid == Grid::Square || check_box([1, rows, columns], 0)? == 0 {
            return Self::rectangle(rows, columns);
        }
        Self::of_rows(grid, rows, |row| row + 1..row + 1 + 2 * columns)
    }

    /// A triangle that points up, with sides of this length. On the square grid it is a staircase.
    pub fn triangle(grid: Grid, side: usize) -> Result<Self, TilingError> {
        check_box([1, side, side], 0)?;
        let apex = side.next_multiple_of(2);
        Self::of_rows(grid, side, |row| match grid {
            Grid::Square => 0..row + 1,
            _ => apex - row..apex + row + 1,
        })
    }

    /// A regular hexagon with sides of this length, on the hex or the triangle grid.
    pub fn hexagon(grid: Grid, side: usize) -> Result<Self, TilingError> {
        check_box([1, side, side], 0)?;
        match grid {
            Grid::Square => {
                Err(TilingError::Grid { cause: "a hexagon needs the hex or triangle grid".into() })
            }
            Grid::Hex => Self::of_rows(grid, (2 * side).saturating_sub(1), |row| {
                let inset = row.abs_diff(side - 1);
                inset..4 * side - 3 - inset
            }),
            Grid::Triangle => Self::of_rows(grid, 2 * side, |row| {
                let (inset, margin) = ((2 * row + 1).abs_diff(2 * side) / 2, (side - 1) % 2);
                margin + inset..margin + 4 * side - 1 - inset
            }),
        }
    }

    fn of_rows(
        grid: Grid,
        rows: usize,
        columns: impl Fn(usize) -> Range<usize>,
    ) -> Result<Self, TilingError> {
        let step = if grid == Grid::Hex { 2 } else { 1 };
        let row = |row| columns(row).step_by(step).map(move |column| [0, row, column]);
        Self::on(grid, (0..rows).flat_map(row))
    }
}
