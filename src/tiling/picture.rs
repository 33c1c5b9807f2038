//! A finished tiling, and its picture as text.

use super::Puzzle;
use super::placements::{Board, PlacementId};
use super::shape::{AXES, Cell, Grid, widen};
use serde::Serialize;
use std::collections::HashSet;
use std::fmt::{self, Write};
use std::sync::Arc;

const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/// Colours from the 6x6x6 cube that terminals know, as levels of red, green and blue.
#[rustfmt::skip]
const PALETTE: [[u8; 3]; 12] = [
    [5, 2, 2], [2, 4, 5], [5, 4, 1], [2, 4, 2], [4, 2, 4], [5, 3, 1],
    [1, 3, 3], [5, 3, 4], [2, 2, 5], [4, 4, 2], [4, 3, 2], [3, 5, 4],
];

/// Pieces on a board.
///
/// It displays as rows of letters, with the layers side by side, `.` where the board has no cell
/// and `-` where a cell is empty. If every piece on it has a one-letter name of its own, those are
/// the letters. Otherwise the pieces are lettered in turn.
#[derive(Clone, Serialize)]
pub struct Tiling {
    #[serde(skip)]
    pub(super) board: Arc<Board>,
    pieces: Vec<PlacedPiece>,
}

/// One piece of a [`Tiling`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PlacedPiece {
    #[serde(serialize_with = "as_text")]
    name: Arc<str>,
    #[serde(skip)]
    kind: usize,
    pub(super) cells: Vec<Cell>,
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

impl Tiling {
    pub(super) fn new(puzzle: &Puzzle, placements: &[PlacementId]) -> Self {
        let place = |&id| {
            let numbers = puzzle.placements.cells(id).iter();
            let mut cells: Vec<_> = numbers.map(|&n| puzzle.board.cells[n as usize]).collect();
            cells.sort_unstable();
            let kind = puzzle.placements.kind(id);
            PlacedPiece { name: puzzle.kinds[kind].name.clone(), kind, cells }
        };
        let mut pieces: Vec<_> = placements.iter().map(place).collect();
        pieces.sort_unstable_by_key(|piece| piece.cells[0]);
        Self { board: puzzle.board.clone(), pieces }
    }

    /// The pieces, in the reading order of their first cells.
    pub fn pieces(&self) -> &[PlacedPiece] {
        &self.pieces
    }

    /// The same picture for a terminal, with each piece on a coloured background.
    pub fn colored(&self) -> impl fmt::Display {
        Text { tiling: self, colored: true }
    }

    /// Which piece covers each cell.
    pub(super) fn owners(&self) -> Grid<usize> {
        let pieces = self.pieces.iter().enumerate();
        let cells = pieces.flat_map(|(index, piece)| piece.cells.iter().map(move |&c| (c, index)));
        Grid::new(self.board.shape.size, cells)
    }

    /// A letter or digit for each piece.
    pub(super) fn letters(&self, owners: &Grid<usize>) -> Vec<char> {
        let mut seen = HashSet::new();
        let own_letter = |piece: &PlacedPiece| {
            piece.name.parse().ok().filter(|&c: &char| c.is_ascii_alphanumeric() && seen.insert(c))
        };
        self.pieces.iter().map(own_letter).collect::<Option<_>>().unwrap_or_else(|| {
            let marks = self.tell_apart(owners, LETTERS.len(), |index| index);
            marks.into_iter().map(|mark| LETTERS[mark].into()).collect()
        })
    }

    /// A colour for each piece: that of its kind, unless a neighbour has it.
    pub(super) fn colors(&self, owners: &Grid<usize>) -> Vec<[u8; 3]> {
        let marks = self.tell_apart(owners, PALETTE.len(), |index| self.pieces[index].kind);
        marks.into_iter().map(|mark| PALETTE[mark]).collect()
    }

    /// Gives each piece the first of `count` marks, from its `wish` on, that no neighbour has.
    fn tell_apart(
        &self,
        owners: &Grid<usize>,
        count: usize,
        wish: impl Fn(usize) -> usize,
    ) -> Vec<usize> {
        let mut marks: Vec<usize> = Vec::with_capacity(self.pieces.len());
        for (index, piece) in self.pieces.iter().enumerate() {
            let around = piece.cells.iter().flat_map(|&cell| neighbours(cell));
            let taken = around.filter_map(|cell| marks.get(owners.get(cell)?));
            let taken = taken.fold(0u64, |set, mark| set | 1 << mark);
            let mut choices = (wish(index)..).map(|mark| mark % count).take(count);
            marks.push(choices.find(|mark| taken >> mark & 1 == 0).unwrap_or(wish(index) % count));
        }
        marks
    }
}

fn neighbours(cell: Cell) -> impl Iterator<Item = Cell> {
    AXES.into_iter().flat_map(move |axis| {
        [-1, 1].map(|step| {
            let mut next = cell;
            next[axis] = next[axis].wrapping_add_signed(step);
            next
        })
    })
}

impl fmt::Debug for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.pieces).finish()
    }
}

impl fmt::Display for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Text { tiling: self, colored: false }.fmt(f)
    }
}

struct Text<'t> {
    tiling: &'t Tiling,
    colored: bool,
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (board, owners) = (&self.tiling.board, self.tiling.owners());
        let letters = self.tiling.letters(&owners);
        let colors = self.colored.then(|| self.tiling.colors(&owners));
        let [layers, rows, columns] = board.shape.size;
        let mut text = String::new();
        for row in 0..rows {
            for layer in 0..layers {
                for cell in (0..columns).map(|column| [layer, row, column]) {
                    match (owners.get(cell), &colors) {
                        (Some(piece), Some(colors)) => {
                            let [red, green, blue] = colors[piece];
                            let code = 16 + 36 * red + 6 * green + blue;
                            write!(text, "\x1b[38;5;16;48;5;{code}m{} \x1b[0m", letters[piece])?;
                        }
                        (Some(piece), None) => text.extend([letters[piece], ' ']),
                        (None, _) if board.numbers.get(cell).is_some() => text.push_str("- "),
                        (None, _) => text.push_str(". "),
                    }
                }
                text.push_str("  ");
            }
            text.truncate(text.trim_end().len());
            text.push('\n');
        }
        f.write_str(text.trim_end())
    }
}
