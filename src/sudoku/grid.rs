//! A grid of digits, complete or not.

use super::digits::{self, Digits};
use super::{Size, SudokuError, Symbols};
use smallvec::SmallVec;
use std::fmt;
use std::hash::{Hash, Hasher};

/// Up to 9x9, a grid needs no allocation.
pub(super) type Cells = SmallVec<[u8; INLINE_CELLS]>;
const INLINE_CELLS: usize = 96;

/// The first `count` of a long run of cells.
#[inline]
pub(super) fn first_cells(cells: &[u8], count: usize) -> Cells {
    // Moving a grid stalls after a copy of varying length, but not after one of constant length.
    match cells.first_chunk() {
        Some(&chunk) if count <= INLINE_CELLS => Cells::from_buf_and_len(chunk, count),
        _ => Cells::from_slice(&cells[..count]),
    }
}

/// A puzzle or a completed grid.
///
/// It parses from any text that a [`Reader`](super::Reader) accepts, and displays as one line. It
/// remembers how its digits were spelled, which plays no part in comparing grids.
///
/// ```
/// use excover::sudoku::Grid;
///
/// let grid: Grid = "1 0 | 0 0\n0 0 | 2 0\n0 3 | 0 0\n0 0 | 0 4".parse()?;
/// assert_eq!(grid.cells()[..4], [1, 0, 0, 0]);
/// assert_eq!(grid.to_string(), "1.....2..3.....4");
/// # Ok::<(), excover::sudoku::ReadError>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    size: Size,
    symbols: Symbols,
    cells: Cells,
    /// The digits that pencil marks leave for each cell.
    marks: Option<Box<[Digits]>>,
}

impl Grid {
    /// A grid of blanks.
    pub fn empty(size: Size) -> Self {
        Self::from_valid_cells(size, Cells::from_elem(0, size.cells()))
    }

    /// A grid from its cells, row by row: digits counted from 1, and 0 for a blank.
    pub fn from_cells(cells: &[u8]) -> Result<Self, SudokuError> {
        let size = Size::with_cells(cells.len()).ok_or(SudokuError::UnknownSize)?;
        match cells.iter().find(|&&digit| usize::from(digit) > size.side()) {
            Some(&digit) => Err(SudokuError::UnknownDigit { digit, size }),
            None => Ok(Self::from_valid_cells(size, Cells::from_slice(cells))),
        }
    }

    /// The same grid, spelled another way.
    #[must_use]
    pub fn with_symbols(self, symbols: Symbols) -> Self {
        Self { symbols, ..self }
    }

    /// Its size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Its cells, row by row: digits counted from 1, and 0 for a blank.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The number of cells that hold a digit.
    pub fn givens(&self) -> usize {
        self.cells.iter().filter(|&&digit| digit != 0).count()
    }

    pub(super) fn from_valid_cells(size: Size, cells: Cells) -> Self {
        Self { size, symbols: Symbols::default(), cells, marks: None }
    }

    /// A cell with a single mark becomes a given.
    pub(super) fn from_marks(size: Size, marks: Box<[Digits]>) -> Self {
        let given =
            |&marks: &Digits| if marks.is_power_of_two() { digits::lowest(marks) } else { 0 };
        let cells = marks.iter().map(given).collect();
        Self { marks: Some(marks), ..Self::from_valid_cells(size, cells) }
    }

    pub(super) fn cells_mut(&mut self) -> &mut [u8] {
        &mut self.cells
    }

    pub(super) fn symbols(&self) -> Symbols {
        self.symbols
    }

    pub(super) fn has_marks(&self) -> bool {
        self.marks.is_some()
    }

    /// The digits that a cell's own given or marks allow, whatever the other cells hold.
    pub(super) fn allowed(&self, cell: usize) -> Digits {
        match (self.cells[cell], &self.marks) {
            (0, None) => digits::all(self.size),
            (0, Some(marks)) => marks[cell],
            (given, _) => digits::only(given),
        }
    }

    /// Whether some digit takes two characters.
    pub(super) fn is_wide(&self) -> bool {
        self.symbols == Symbols::Numbers && self.size.is_large()
    }

    /// Appends the grid as one line, without a line ending.
    pub(super) fn spell_line(&self, text: &mut Vec<u8>) {
        let symbols = self.symbols;
        if self.is_wide() {
            let numbers: Vec<_> = self.cells.iter().map(|&digit| symbols.spell(digit)).collect();
            text.extend(numbers.join(" ").bytes());
        } else {
            text.extend(self.cells.iter().map(|&digit| symbols.character(digit)));
        }
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.cells == other.cells && self.marks == other.marks
    }
}

impl Eq for Grid {}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.cells.hash(state);
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.spell_line(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
