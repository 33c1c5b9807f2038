//! Pieces on a board, and how they are drawn.

use super::svg::{self, Scene};
use super::text::{self, Color};
use crate::tiling::geometry::cell_map::CellMap;
use crate::tiling::geometry::grid::{Cell, widen};
use crate::tiling::geometry::shape::Shape;
use crate::tiling::model::board::Board;
use crate::tiling::model::layout::{Layout, PlacedPiece};
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::{fmt, io};

/// Pieces on a board.
///
/// It displays as rows of letters, with the layers side by side, `.` where the board has no cell,
/// `-` where a cell is empty, and the label of an open cell in brackets. If every piece on it has a
/// one-letter name of its own, those are the letters. Otherwise the pieces are lettered in turn,
/// skipping the names of other pieces. [`Board::read`] reads the picture back.
#[derive(Clone, Serialize)]
pub struct Tiling {
    #[serde(skip)]
    pub(super) board: Arc<Layout>,
    pieces: Vec<PlacedPiece>,
    /// How an empty cell is drawn.
    #[serde(skip)]
    empty: &'static str,
}

impl Tiling {
    /// Adds pieces to those that the board starts with.
    pub(crate) fn new(board: &Arc<Layout>, added: impl Iterator<Item = PlacedPiece>) -> Self {
        let mut pieces: Vec<_> = board.start.pieces.iter().cloned().chain(added).collect();
        pieces.sort_unstable_by_key(|piece| piece.cells[0]);
        Self { board: board.clone(), pieces, empty: "-" }
    }

    /// Draws the empty cells as still to be filled.
    pub(crate) fn unfinished(self) -> Self {
        Self { empty: "#", ..self }
    }

    /// Fixes the letters that the pieces of `start`, a part of this tiling, have there.
    pub(crate) fn lettered_like(mut self, start: &Self) -> Self {
        let (owners, letters) = (start.owners(), start.marks(&start.owners()));
        for piece in &mut self.pieces {
            piece.letter = owners.get(piece.cells[0]).map(|index| letters[index]);
        }
        self
    }

    /// The pieces, in the reading order of their first cells.
    pub fn pieces(&self) -> &[PlacedPiece] {
        &self.pieces
    }

    /// The whole board.
    pub fn shape(&self) -> &Shape {
        &self.board.shape
    }

    /// The cells that are neither covered nor left open, in reading order.
    pub fn gaps(&self) -> Vec<[usize; 3]> {
        let (owners, open) = (self.owners(), &self.board.start.open);
        let cells = self.shape().cells.iter().filter(|cell| !open.contains(*cell));
        cells.filter(|&&cell| owners.get(cell).is_none()).copied().map(widen).collect()
    }

    /// The letter or digit with which each piece is drawn.
    pub fn letters(&self) -> Vec<char> {
        self.marks(&self.owners()).iter().flat_map(|letter| letter.as_str().chars()).collect()
    }

    /// The red, green and blue with which each piece is drawn.
    pub fn colors(&self) -> Vec<[u8; 3]> {
        self.shades(&self.owners()).into_iter().map(Color::rgb).collect()
    }

    /// The board with these pieces placed, and its labels and open cells.
    pub fn to_board(&self) -> Board {
        let placed = |piece: &PlacedPiece| (piece.name.to_string(), piece.cells.clone());
        let (start, owners) = (&self.board.start, self.owners());
        let mut marks = start.labels.clone();
        marks.retain(|&cell, _| owners.get(cell).is_none());
        Board {
            shape: self.shape().clone(),
            marks,
            open: start.open.clone(),
            placed: self.pieces.iter().map(placed).collect(),
        }
    }

    /// The same picture for a terminal, with each piece on a coloured background.
    pub fn colored(&self) -> impl fmt::Display {
        self.text(true)
    }

    /// Which piece covers each cell.
    fn owners(&self) -> CellMap<usize> {
        let pieces = self.pieces.iter().enumerate();
        let cells = pieces.flat_map(|(index, piece)| piece.cells.iter().map(move |&c| (c, index)));
        CellMap::new(self.board.shape.size, cells)
    }

    fn text(&self, colored: bool) -> String {
        let (start, owners) = (&self.board.start, self.owners());
        let letters = self.marks(&owners);
        let colors = colored.then(|| self.shades(&owners));
        let bracketed = |cell: &Cell| (*cell, text::bracketed(&start.labels[cell]));
        let open: BTreeMap<_, _> = start.open.iter().map(bracketed).collect();
        let width = open.values().map(|label| label.chars().count()).max().unwrap_or(1);
        text::draw(self.shape(), width, |cell| match owners.get(cell) {
            Some(piece) => (letters[piece].as_str(), colors.as_ref().map(|colors| colors[piece])),
            None if self.board.numbers.get(cell).is_some() => (self.empty, None),
            None => (open.get(&cell).map_or(".", String::as_str), None),
        })
    }

    fn scene(&self) -> Scene<'_> {
        let (owners, mut scene) = (self.owners(), Scene::new(self.shape()));
        let marks = self.marks(&owners).into_iter().zip(self.colors());
        for (piece, (letter, color)) in self.pieces.iter().zip(marks) {
            scene.regions.push((piece.cells.clone(), color));
            // In a box, the letters show which parts belong together. Flat, only a name says anything.
            let named = usize::from(*piece.name == *letter.as_str());
            let cells = if self.shape().is_flat() { &piece.cells[..named] } else { &piece.cells };
            scene.texts.extend(cells.iter().map(|&cell| (cell, letter.as_str().into())));
        }
        let start = &self.board.start;
        scene.regions.extend(start.open.iter().map(|&cell| (vec![cell], [255; 3])));
        let visible = start.labels.iter().filter(|(cell, _)| owners.get(**cell).is_none());
        scene.texts.extend(visible.map(|(&cell, label)| (cell, label.as_str().into())));
        scene
    }
}

impl fmt::Debug for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.pieces).finish()
    }
}

impl fmt::Display for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(false))
    }
}

/// Draws tilings on one sheet, with each piece outlined and the layers of a box side by side.
/// `out` should be buffered.
///
/// ```
/// use excover::ExactCover;
/// use excover::tiling::{Puzzle, Rules, Shape, soma, write_svg};
///
/// let puzzle = Puzzle::new(&Shape::cuboid(3, 3, 3)?, &soma(), Rules::default())?;
/// let tilings: Vec<_> = puzzle.solutions()?.take(4).collect();
/// let mut svg = Vec::new();
/// write_svg(&tilings, &mut svg)?;
/// assert!(svg.starts_with(b"<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_svg(tilings: &[Tiling], out: impl io::Write) -> io::Result<()> {
    svg::write_sheet(&tilings.iter().map(Tiling::scene).collect::<Vec<_>>(), out)
}
