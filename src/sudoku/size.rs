//! The sizes that a Sudoku comes in.

use super::SudokuError;
use std::fmt;
use std::str::FromStr;

/// An overlapping grid starts at one of this many boxes, across and down.
const CORNERS: usize = 5;

/// The number of digits, from 4 to 25, the shape of the boxes, and where any overlapping grids lie.
/// The default is 9.
///
/// Unless [told otherwise](Self::with_boxes), boxes are as square as they can be, and no higher than
/// they are wide. Boxes of one row or column add nothing to the rules, which leaves a Latin square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    box_height: u8,
    box_width: u8,
    width: u8,
    /// A bit for each box at which a grid starts. As bytes, it adds no padding to a `Grid`.
    corners: [u8; 4],
}

impl Size {
    /// The common sizes, ascending: 4, 6, 8, 9, 12, 16 and 25.
    pub const ALL: &[Self] = &[
        Self::boxes(2, 2),
        Self::boxes(2, 3),
        Self::boxes(2, 4),
        Self::CLASSIC,
        Self::boxes(3, 4),
        Self::boxes(4, 4),
        Self::boxes(5, 5),
    ];
    /// Five classic grids, of which the middle one shares a corner box with each of the others.
    pub const SAMURAI: Self = Self {
        width: 21,
        corners: 0b10001_00000_00100_00000_10001_u32.to_le_bytes(),
        ..Self::CLASSIC
    };
    pub(super) const CLASSIC: Self = Self::boxes(3, 3);
    pub(super) const MAX_SIDE: usize = 25;

    const fn boxes(box_height: u8, box_width: u8) -> Self {
        Self { box_height, box_width, width: box_height * box_width, corners: 1u32.to_le_bytes() }
    }

    /// The size with `side` cells in a row. A prime has no boxes, and so gives a Latin square.
    pub fn new(side: usize) -> Result<Self, SudokuError> {
        Self::with_side(side).ok_or(SudokuError::UnknownSize)
    }

    /// The size whose boxes have this many rows and columns.
    pub fn with_boxes(rows: usize, columns: usize) -> Result<Self, SudokuError> {
        if !(4..=Self::MAX_SIDE).contains(&rows.saturating_mul(columns)) {
            return Err(SudokuError::UnknownBoxes);
        }
        Ok(Self::boxes(rows as u8, columns as u8))
    }

    /// Several grids with these boxes, which share the cells in which they overlap. Each is given by
    /// the row and column of its top left cell, counted from 1, which must be that of a box.
    ///
    /// ```
    /// use excover::sudoku::Size;
    ///
    /// let corners = [(1, 1), (1, 13), (7, 7), (13, 1), (13, 13)];
    /// assert_eq!(Size::new(9)?.overlapping(corners)?, Size::SAMURAI);
    /// # Ok::<(), excover::sudoku::SudokuError>(())
    /// ```
    pub fn overlapping(
        self,
        corners: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, SudokuError> {
        let (mut bits, mut width) = (0u32, 0);
        for (row, column) in corners {
            let boxes_before = |line: usize, step: usize| {
                let fits = |&boxes: &usize| boxes * step + self.side() <= Self::MAX_SIDE;
                (0..CORNERS).filter(fits).find(|boxes| boxes * step + 1 == line)
            };
            let place = boxes_before(row, self.box_height());
            let Some((down, across)) = place.zip(boxes_before(column, self.box_width())) else {
                return Err(SudokuError::invalid(format!(
                    "no grid can start at r{row}c{column}: it must start with one of the first \
                     {CORNERS} boxes down and across, and end within 25 rows and columns"
                )));
            };
            bits |= 1 << (down * CORNERS + across);
            width = width.max(row.max(column) - 1 + self.side());
        }
        if bits.count_ones() < 2 || !self.has_boxes() {
            return Err(SudokuError::invalid("overlapping takes at least two grids with boxes"));
        }
        Ok(Self { width: width as u8, corners: bits.to_le_bytes(), ..self })
    }

    /// The cells in a row of one grid, and the number of digits.
    #[inline]
    pub fn side(self) -> usize {
        self.box_height() * self.box_width()
    }

    /// The rows, and the columns, of the whole picture. Only overlapping grids make it exceed the
    /// [side](Self::side).
    #[inline]
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The cells in the whole picture, with the holes between overlapping grids.
    #[inline]
    pub fn cells(self) -> usize {
        self.width() * self.width()
    }

    /// Whether a position in [`Grid::cells`](super::Grid::cells) lies in a grid, and is no hole.
    #[inline]
    pub fn has_cell(self, cell: usize) -> bool {
        let holds = |(top, left): (usize, usize)| {
            let (row, column) = self.coordinates(cell);
            row.wrapping_sub(top) < self.side() && column.wrapping_sub(left) < self.side()
        };
        if self.is_overlapping() { self.corners().any(holds) } else { cell < self.cells() }
    }

    /// The row and column, counted from 1, of a position in [`Grid::cells`](super::Grid::cells).
    pub fn coordinates(self, cell: usize) -> (usize, usize) {
        (cell / self.width() + 1, cell % self.width() + 1)
    }

    /// The rows of a box.
    pub fn box_height(self) -> usize {
        self.box_height.into()
    }

    /// The columns of a box.
    pub fn box_width(self) -> usize {
        self.box_width.into()
    }

    pub(super) fn with_side(side: usize) -> Option<Self> {
        let height =
            (1..=5).rfind(|height| height * height <= side && side.is_multiple_of(*height))?;
        Self::with_boxes(height, side / height).ok()
    }

    #[inline]
    pub(super) fn with_cells(cells: usize) -> Option<Self> {
        if cells == Self::CLASSIC.cells() {
            return Some(Self::CLASSIC);
        }
        Self::with_side(cells.isqrt()).filter(|size| size.cells() == cells)
    }

    pub(super) fn is_common_side(side: usize) -> bool {
        Self::ALL.iter().any(|size| size.side() == side)
    }

    pub(super) fn has_boxes(self) -> bool {
        self.box_height > 1 && self.box_width > 1
    }

    /// Whether the boxes are those that a grid has if nothing says otherwise.
    pub(super) fn has_usual_boxes(self) -> bool {
        Self::with_side(self.side()).is_some_and(|usual| usual.box_height == self.box_height)
    }

    #[inline]
    pub(super) fn is_overlapping(self) -> bool {
        u32::from_le_bytes(self.corners) != 1
    }

    /// Whether both have the same digits and the same cells, whatever their boxes.
    pub(super) fn has_cells_of(self, other: Self) -> bool {
        self == other || self.side() == other.side() && self.corners().eq(other.corners())
    }

    /// The row and column of each grid's top left cell.
    pub(super) fn corners(self) -> impl Iterator<Item = (usize, usize)> {
        let bits = super::digits::each(u32::from_le_bytes(self.corners));
        bits.map(|bit| usize::from(bit) - 1).map(move |bit| {
            (bit / CORNERS * self.box_height() + 1, bit % CORNERS * self.box_width() + 1)
        })
    }

    /// The positions that are no holes.
    pub(super) fn positions(self) -> impl Iterator<Item = usize> + Clone {
        (0..self.cells()).filter(move |&cell| self.has_cell(cell))
    }

    /// The inverse of [`Self::coordinates`], if there is such a cell.
    pub(super) fn position(self, (row, column): (usize, usize)) -> Option<usize> {
        let lines = 1..=self.width();
        let is_inside = lines.contains(&row) && lines.contains(&column);
        is_inside.then(|| (row - 1) * self.width() + column - 1).filter(|&at| self.has_cell(at))
    }

    /// A cell as players name it, such as `r2c3`.
    pub(super) fn name(self, cell: usize) -> String {
        let (row, column) = self.coordinates(cell);
        format!("r{row}c{column}")
    }

    /// The rows and columns of a box, as in `2x3`.
    pub(super) fn box_shape(self) -> String {
        format!("{}x{}", self.box_height, self.box_width)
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

/// Writes `9x9`, `Samurai` or `overlapping 9x9`.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::SAMURAI => f.write_str("Samurai"),
            _ if self.is_overlapping() => write!(f, "overlapping {0}x{0}", self.side()),
            _ => write!(f, "{0}x{0}", self.side()),
        }
    }
}

/// Reads `9` or `9x9`.
impl FromStr for Size {
    type Err = SudokuError;

    fn from_str(text: &str) -> Result<Self, SudokuError> {
        let spells = |size: &Self| text == size.side().to_string() || text == size.to_string();
        (0..=Self::MAX_SIDE)
            .filter_map(Self::with_side)
            .find(spells)
            .ok_or(SudokuError::UnknownSize)
    }
}
