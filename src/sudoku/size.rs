//! The sizes that a Sudoku comes in.

use super::SudokuError;
use std::fmt;
use std::str::FromStr;

/// The number of digits: 4, 6, 8, 9 (the default), 12, 16 or 25.
///
/// Boxes that are not square are wider than they are high.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    box_height: u8,
    box_width: u8,
}

impl Size {
    /// Every size, ascending.
    pub const ALL: &[Self] = &[
        Self::boxes(2, 2),
        Self::boxes(2, 3),
        Self::boxes(2, 4),
        Self::CLASSIC,
        Self::boxes(3, 4),
        Self::boxes(4, 4),
        Self::boxes(5, 5),
    ];
    pub(super) const CLASSIC: Self = Self::boxes(3, 3);
    pub(super) const MAX_SIDE: usize = 25;

    const fn boxes(box_height: u8, box_width: u8) -> Self {
        Self { box_height, box_width }
    }

    /// The size with `side` cells in a row.
    pub fn new(side: usize) -> Result<Self, SudokuError> {
        Self::with_side(side).ok_or(SudokuError::UnknownSize)
    }

    /// The cells in a row, and the number of digits.
    #[inline]
    pub fn side(self) -> usize {
        self.box_height() * self.box_width()
    }

    /// The cells in a grid.
    #[inline]
    pub fn cells(self) -> usize {
        self.side() * self.side()
    }

    pub(super) fn with_side(side: usize) -> Option<Self> {
        Self::ALL.iter().copied().find(|size| size.side() == side)
    }

    pub(super) fn with_cells(cells: usize) -> Option<Self> {
        Self::ALL.iter().copied().find(|size| size.cells() == cells)
    }

    pub(super) fn box_height(self) -> usize {
        self.box_height.into()
    }

    pub(super) fn box_width(self) -> usize {
        self.box_width.into()
    }

    /// Whether 1 to 9 are too few to spell the digits.
    pub(super) fn is_large(self) -> bool {
        self.side() > 9
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::CLASSIC
    }
}

/// Writes `9x9`.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.side())
    }
}

/// Reads `9` or `9x9`.
impl FromStr for Size {
    type Err = SudokuError;

    fn from_str(text: &str) -> Result<Self, SudokuError> {
        let spells = |size: &Self| text == size.side().to_string() || text == size.to_string();
        Self::ALL.iter().copied().find(spells).ok_or(SudokuError::UnknownSize)
    }
}
