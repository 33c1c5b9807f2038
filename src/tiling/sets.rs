//! The built-in sets of pieces.

use super::error::{TilingError, at_most};
use super::motion::Motion;
use super::piece::default_name;
use super::{Piece, Shape};
use std::collections::BTreeSet;

/// The cells of all 13-ominoes would exceed what a puzzle may hold.
const MAX_ORDER: usize = 12;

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
    at_most(MAX_ORDER, "cells in each polyomino of a full set", order)?;
    match order {
        0 => Err(TilingError::EmptyShape),
        4 => Ok(tetrominoes()),
        5 => Ok(pentominoes()),
        _ => {
            let mut shapes = BTreeSet::from([Shape::rectangle(1, 1)?]);
            for _ in 1..order {
                shapes = grown(&shapes)?;
            }
            let named = |(index, shape)| Piece::new(default_name(index), shape);
            Ok(shapes.into_iter().enumerate().map(named).collect())
        }
    }
}

/// Flat pieces, and the mirror image of each that differs from it: a set for puzzles
/// [without flipping](super::Rules::flip). The image of `F` is named `f`.
///
/// ```
/// use excover::tiling::{one_sided, pentominoes};
///
/// assert_eq!(one_sided(&pentominoes()).len(), 18);
/// ```
pub fn one_sided(pieces: &[Piece]) -> Vec<Piece> {
    let turns: Vec<_> = Motion::of_plane().filter(|motion| motion.is_rotation()).collect();
    let images = pieces.iter().filter(|piece| piece.shape().is_flat()).filter_map(|piece| {
        let image = piece.shape().moved(Motion::MIRROR);
        let differs = image.canonical(&turns) != piece.shape().canonical(&turns);
        differs.then(|| Piece::new(piece.name().to_lowercase(), image).with_copies(piece.copies()))
    });
    pieces.iter().cloned().chain(images).collect()
}

/// The polyominoes with one more cell.
fn grown(shapes: &BTreeSet<Shape>) -> Result<BTreeSet<Shape>, TilingError> {
    let motions: Vec<_> = Motion::of_plane().collect();
    let mut larger = BTreeSet::new();
    for shape in shapes {
        let cells: Vec<_> =
            shape.cells().map(|[_, row, column]| [0, row + 1, column + 1]).collect();
        let around =
            |&[_, r, c]: &[usize; 3]| [[0, r - 1, c], [0, r + 1, c], [0, r, c - 1], [0, r, c + 1]];
        let border: BTreeSet<_> = cells.iter().flat_map(around).collect();
        for cell in border.into_iter().filter(|cell| !cells.contains(cell)) {
            larger.insert(Shape::new(cells.iter().copied().chain([cell]))?.canonical(&motions));
        }
    }
    Ok(larger)
}

/// In these drawings a space ends a line.
fn drawn(pieces: &[(&str, &str)]) -> Vec<Piece> {
    let shape = |drawing: &str| drawing.replace(' ', "\n").parse().expect("a valid drawing");
    pieces.iter().map(|&(name, drawing)| Piece::new(name, shape(drawing))).collect()
}
