//! Which cells must hold different digits.

use super::digits;
use super::{Grid, Size, SudokuError};
use crate::text::Lines;
use indexmap::IndexMap;
use std::fmt;
use std::io::{self, Read};

/// The rules of a Sudoku: its size, its boxes or jigsaw regions, and perhaps its diagonals.
///
/// The default is the classic 9x9.
///
/// ```
/// use excover::sudoku::{Rules, Size};
///
/// let grid = "1... .... .... ...1".parse()?;
/// let rules = Rules::new(Size::new(4)?);
/// assert_eq!(rules.clash(&grid), None);
/// let clash = rules.diagonal().clash(&grid).unwrap();
/// assert_eq!(clash.to_string(), "digit 1 appears twice in diagonal 1 (r1c1 and r4c4)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    size: Size,
    /// The rows, then the columns, the boxes or regions, and any diagonals.
    houses: Vec<House>,
    /// For each cell, positions in `houses`, ascending.
    houses_of_cell: Vec<Vec<usize>>,
}

/// Cells that hold each digit once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct House {
    pub kind: HouseKind,
    /// Counted from 1 within its kind.
    pub number: usize,
    pub cells: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum HouseKind {
    Row,
    Column,
    Box,
    Region,
    Diagonal,
}

impl Rules {
    /// Rows, columns and boxes.
    pub fn new(size: Size) -> Self {
        let (side, height, width) = (size.side(), size.box_height(), size.box_width());
        let box_of = |cell| cell / side / height * height + cell % side / width;
        Self::lines(size).with_houses(HouseKind::Box, partition(size, box_of))
    }

    /// Rows, columns and irregular regions.
    ///
    /// `layout` has a character for each cell, row by row, and equal characters form a region.
    /// White space, commas and semicolons are ignored.
    ///
    /// ```
    /// let rules = excover::sudoku::Rules::jigsaw("AAAB CABB CCDB CDDD".as_bytes())?;
    /// assert_eq!(rules.size().side(), 4);
    /// # Ok::<(), excover::sudoku::SudokuError>(())
    /// ```
    pub fn jigsaw(layout: impl Read) -> Result<Self, SudokuError> {
        let layout = read_layout(layout)
            .map_err(|error| SudokuError::Layout { cause: error.to_string() })?;
        let labels = || layout.chars().filter(|&c| !c.is_whitespace() && c != ',' && c != ';');
        let cells = labels().count();
        let size = Size::with_cells(cells).ok_or_else(|| SudokuError::Layout {
            cause: format!("the layout has {cells} cells; it needs one for each cell of a grid"),
        })?;
        let mut regions = IndexMap::<char, Vec<usize>>::new();
        for (cell, label) in labels().enumerate() {
            regions.entry(label).or_default().push(cell);
        }
        let side = size.side();
        if let Some((label, cells)) = regions.iter().find(|(_, cells)| cells.len() != side) {
            let cause = format!("region {label:?} has {} cells instead of {side}", cells.len());
            return Err(SudokuError::Layout { cause });
        }
        Ok(Self::lines(size).with_houses(HouseKind::Region, regions.into_values()))
    }

    /// Also has each of the two long diagonals hold every digit.
    #[must_use]
    pub fn diagonal(self) -> Self {
        if self.has_diagonals() {
            return self;
        }
        let side = self.size.side();
        let falling = (0..side).map(|row| row * side + row).collect();
        let rising = (0..side).map(|row| row * side + side - 1 - row).collect();
        self.with_houses(HouseKind::Diagonal, [falling, rising])
    }

    /// The size of the grids.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Two equal digits in one row, column, box, region or diagonal, if `grid` has any.
    /// A grid of another size has none.
    pub fn clash(&self, grid: &Grid) -> Option<Clash> {
        self.admit(grid).ok()?;
        let (cells, side) = (grid.cells(), self.size.side());
        self.houses.iter().find_map(|house| {
            let mut seen = 0;
            let &second = house.cells.iter().find(|&&cell| {
                let digit = digits::only(cells[cell]);
                let before = seen;
                seen |= digit;
                before & digit != 0
            })?;
            let &first = house.cells.iter().find(|&&cell| cells[cell] == cells[second])?;
            Some(Clash {
                digit: grid.symbols().spell(cells[first]),
                house: (house.kind, house.number),
                cells: [first, second].map(|cell| (cell / side + 1, cell % side + 1)),
            })
        })
    }

    pub(super) fn admit(&self, grid: &Grid) -> Result<(), SudokuError> {
        if grid.size() != self.size {
            return Err(SudokuError::WrongSize { puzzle: grid.size(), rules: self.size });
        }
        Ok(())
    }

    pub(super) fn houses(&self) -> &[House] {
        &self.houses
    }

    pub(super) fn houses_of(&self, cell: usize) -> &[usize] {
        &self.houses_of_cell[cell]
    }

    /// Whether two cells are in the same box or region.
    pub(super) fn same_region(&self, cell: usize, other: usize) -> bool {
        self.houses_of(cell)[2] == self.houses_of(other)[2]
    }

    pub(super) fn has_diagonals(&self) -> bool {
        self.houses.last().is_some_and(|house| house.kind == HouseKind::Diagonal)
    }

    /// Whether there are boxes and no diagonals.
    pub(super) fn is_plain(&self) -> bool {
        self.houses.last().is_some_and(|house| house.kind == HouseKind::Box)
    }

    fn lines(size: Size) -> Self {
        Self { size, houses: Vec::new(), houses_of_cell: vec![Vec::new(); size.cells()] }
            .with_houses(HouseKind::Row, partition(size, |cell| cell / size.side()))
            .with_houses(HouseKind::Column, partition(size, |cell| cell % size.side()))
    }

    fn with_houses(
        mut self,
        kind: HouseKind,
        houses: impl IntoIterator<Item = Vec<usize>>,
    ) -> Self {
        for (number, cells) in (1..).zip(houses) {
            for &cell in &cells {
                self.houses_of_cell[cell].push(self.houses.len());
            }
            self.houses.push(House { kind, number, cells });
        }
        self
    }
}

fn read_layout(input: impl Read) -> io::Result<String> {
    // Far more than any layout needs, and an end to an endless input.
    let mut lines = Lines::new(input.take(1 << 16))?;
    let mut layout = String::new();
    while let Some((_, line)) = lines.next_line()? {
        layout += line;
    }
    Ok(layout)
}

fn partition(size: Size, house_of: impl Fn(usize) -> usize) -> Vec<Vec<usize>> {
    let mut houses = vec![Vec::new(); size.side()];
    for cell in 0..size.cells() {
        houses[house_of(cell)].push(cell);
    }
    houses
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(Size::default())
    }
}

impl HouseKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
            Self::Region => "region",
            Self::Diagonal => "diagonal",
        }
    }
}

/// Two givens that break the rules. It displays their digit, what they share, and their cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    digit: String,
    house: (HouseKind, usize),
    cells: [(usize, usize); 2],
}

impl Clash {
    /// The row and column of each given, counted from 1.
    pub fn cells(&self) -> [(usize, usize); 2] {
        self.cells
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { digit, house: (kind, number), cells } = self;
        let [first, second] = cells.map(|(row, column)| format!("r{row}c{column}"));
        write!(f, "digit {digit} appears twice in {} {number} ({first} and {second})", kind.name())
    }
}
