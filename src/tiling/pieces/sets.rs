//! The built-in sets of pieces.

use super::piece::{Piece, default_name};
use crate::tiling::error::{TilingError, at_most};
use crate::tiling::geometry::grid::{Grid, signed};
use crate::tiling::geometry::shape::Shape;
use std::collections::BTreeSet;

/// The twelve pentominoes, named F, I, L, N, P and T to Z.
pub fn pentominoes() -> Vec<Piece> {
    drawn(&[
        ("F", ".## ##. .#."),
        ("I", "#####"),
        ("L", "#### #..."),
        ("N", "###. ..##"),
        ("P", "### ##."),
        ("T", "### .#. .#."),
        ("U", "#.# ###"),
        ("V", "#.. #.. ###"),
        ("W", "#.. ##. .##"),
        ("X", ".#. ### .#."),
        ("Y", "#### .#.."),
        ("Z", "##. .#. .##"),
    ])
}

/// The five tetrominoes, named I, L, O, S and T.
pub fn tetrominoes() -> Vec<Piece> {
    drawn(&[("I", "####"), ("L", "### #.."), ("O", "## ##"), ("S", ".## ##."), ("T", "### .#.")])
}

/// The seven pieces of the Soma cube, named V, L, T, Z, A, B and P. A is the mirror image of B.
pub fn soma() -> Vec<Piece> {
    drawn(&[
        ("V", "## #."),
        ("L", "### #.."),
        ("T", "### .#."),
        ("Z", "##. .##"),
        ("A", "## #. + .# .."),
        ("B", "## #. + .. #."),
        ("P", "## #. + #. .."),
    ])
}

/// Every polyomino of `order` cells, from 1 to 12, without mirror images.
///
/// ```
/// assert_eq!(excover::tiling::polyominoes(6)?.len(), 35);
/// # Ok::<(), excover::tiling::TilingError>(())
/// ```
pub fn polyominoes(order: usize) -> Result<Vec<Piece>, TilingError> {
    // In each family, the cells of the next set would exceed what a puzzle may hold.
    at_most(12, "cells in each polyomino of a full set", order)?;
    match order {
        4 => Ok(tetrominoes()),
        5 => Ok(pentominoes()),
        _ => polyforms(Grid::Square, true, order),
    }
}

/// Every polyhex of `order` hexagons, from 1 to 10, without mirror images.
pub fn polyhexes(order: usize) -> Result<Vec<Piece>, TilingError> {
    at_most(10, "cells in each polyhex of a full set", order)?;
    polyforms(Grid::Hex, true, order)
}

/// Every polyiamond of `order` triangles, from 1 to 14, without mirror images.
pub fn polyiamonds(order: usize) -> Result<Vec<Piece>, TilingError> {
    at_most(14, "cells in each polyiamond of a full set", order)?;
    polyforms(Grid::Triangle, true, order)
}

/// Every polycube of `order` cubes, from 1 to 9. Mirror images are two pieces, since no rotation
/// turns one into the other.
///
/// ```
/// assert_eq!(excover::tiling::polycubes(5)?.len(), 29);
/// # Ok::<(), excover::tiling::TilingError>(())
/// ```
pub fn polycubes(order: usize) -> Result<Vec<Piece>, TilingError> {
    at_most(9, "cells in each polycube of a full set", order)?;
    polyforms(Grid::Square, false, order)
}

/// Flat pieces, and the mirror image of each that differs from it: a set for puzzles
/// [without flipping](crate::tiling::Rules::flip). The image of `F` is named `f`.
///
/// ```
/// use excover::tiling::{one_sided, pentominoes};
///
/// assert_eq!(one_sided(&pentominoes()).len(), 18);
/// ```
pub fn one_sided(pieces: &[Piece]) -> Vec<Piece> {
    let images = pieces.iter().filter(|piece| piece.shape().is_flat()).filter_map(|piece| {
        let grid = piece.shape().grid();
        let mut turns = grid.motions(true);
        turns.retain(|&motion| grid.is_rotation(motion));
        let image = piece.shape().moved(grid.mirror());
        let differs = image.canonical(&turns) != piece.shape().canonical(&turns);
        differs.then(|| Piece::new(piece.name().to_lowercase(), image).with_copies(piece.copies()))
    });
    pieces.iter().cloned().chain(images).collect()
}

/// Every connected shape of `order` cells.
fn polyforms(grid: Grid, flat: bool, order: usize) -> Result<Vec<Piece>, TilingError> {
    let mut motions = grid.motions(flat);
    motions.retain(|&motion| flat || grid.is_rotation(motion));
    let mut shapes = BTreeSet::from([Shape::on(grid, [[0; 3]].into_iter().take(order))?]);
    for _ in 1..order {
        let larger = shapes.iter().flat_map(|shape| grown(shape, flat));
        shapes = larger.fold(BTreeSet::new(), |mut shapes, shape| {
            shapes.insert(shape.canonical(&motions));
            shapes
        });
    }
    let named = |(index, shape): (usize, &Shape)| {
        Ok(Piece::new(default_name(index), Shape::on(grid, shape.cells())?))
    };
    shapes.iter().enumerate().map(named).collect()
}

/// Each way to add a cell to a shape.
fn grown(shape: &Shape, flat: bool) -> impl Iterator<Item = Shape> {
    let around = shape.cells.iter().flat_map(|&cell| shape.grid.neighbours(cell));
    let border: BTreeSet<_> =
        around.filter(|&cell| !shape.contains(cell) && (!flat || cell[0] == 0)).collect();
    let with = |cell| shape.cells.iter().copied().chain([cell]).map(signed);
    border.into_iter().map(move |cell| Shape::at_origin(shape.grid, with(cell)))
}

/// In these drawings a space ends a line.
fn drawn(pieces: &[(&str, &str)]) -> Vec<Piece> {
    let shape = |drawing: &str| drawing.replace(' ', "\n").parse().expect("a valid drawing");
    pieces.iter().map(|&(name, drawing)| Piece::new(name, shape(drawing))).collect()
}
