//! A grid of digits, complete or not.

use super::digits::{self, Digits};
use super::{Alphabet, Cage, Rule, Size, SudokuError, Symbols};
use itertools::Itertools;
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
/// It parses from any text that a [`Reader`](super::Reader) accepts without a warning, and displays
/// as one line. It remembers how its digits were spelled, which plays no part in comparing grids. Nor does the
/// shape of its boxes. A variant carries its [rules](Self::rules), which
/// [`Rules::of`](super::Rules::of) takes up.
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
    extras: Option<Box<Extras>>,
}

/// What few grids have.
#[derive(Clone, Default)]
struct Extras {
    /// The digits that pencil marks leave for each cell.
    marks: Option<Box<[Digits]>>,
    rules: Vec<Rule>,
    /// Those of the rules.
    cages: Vec<Cage>,
    alphabet: Option<Alphabet>,
}

impl Grid {
    /// A grid of blanks.
    pub fn empty(size: Size) -> Self {
        Self::from_valid_cells(size, Cells::from_elem(0, size.cells()))
    }

    /// A grid from its cells, row by row: digits counted from 1, and 0 for a blank.
    pub fn from_cells(cells: &[u8]) -> Result<Self, SudokuError> {
        let size = Size::with_cells(cells.len()).ok_or(SudokuError::UnknownSize)?;
        Self::empty(size).with_cells(cells)
    }

    /// The same grid, spelled another way.
    #[must_use]
    pub fn with_symbols(mut self, symbols: Symbols) -> Self {
        if let Some(extras) = &mut self.extras {
            extras.alphabet = None;
        }
        Self { symbols, ..self }
    }

    /// The same grid, spelled in letters. It fails unless there is one for each digit.
    pub fn with_alphabet(mut self, alphabet: &Alphabet) -> Result<Self, SudokuError> {
        if alphabet.size().side() != self.size.side() {
            let (size, side) = (self.size, self.size.side());
            let cause = format!("a {size} grid needs {side} letters, unlike {alphabet}");
            return Err(SudokuError::Invalid { cause });
        }
        self.extras.get_or_insert_default().alphabet = Some(alphabet.clone());
        Ok(Self { symbols: Symbols::default(), ..self })
    }

    /// The same grid, which carries these rules in the place of its own.
    ///
    /// It fails if they call for other cells than it has. [`Rules::of`](super::Rules::of) checks
    /// the rest.
    pub fn with_rules(
        mut self,
        rules: impl IntoIterator<Item = Rule>,
    ) -> Result<Self, SudokuError> {
        let rules: Vec<_> = rules.into_iter().collect();
        let size = Rule::reshape(self.size, &rules)?;
        if !size.has_cells_of(self.size) {
            return Err(SudokuError::WrongSize { puzzle: self.size, rules: size });
        }
        self.size = size;
        if !rules.is_empty() || self.extras.is_some() {
            let extras = self.extras.get_or_insert_default();
            extras.cages = rules.iter().filter_map(Rule::cage).cloned().collect();
            extras.rules = rules;
        }
        Ok(self)
    }

    /// The same size, spelling and rules, with other [cells](Self::cells) and no pencil marks.
    pub fn with_cells(mut self, cells: &[u8]) -> Result<Self, SudokuError> {
        let size = self.size;
        if cells.len() != size.cells() {
            let cause = format!("a {size} grid has {} cells, not {}", size.cells(), cells.len());
            return Err(SudokuError::Invalid { cause });
        }
        if let Some(&digit) = cells.iter().find(|&&digit| usize::from(digit) > size.side()) {
            return Err(SudokuError::UnknownDigit { digit, size });
        }
        if let Some(hole) = (0..cells.len()).find(|&at| cells[at] != 0 && !size.has_cell(at)) {
            let cause = format!("{} lies between the grids, and must be blank", size.name(hole));
            return Err(SudokuError::Invalid { cause });
        }
        self.cells.copy_from_slice(cells);
        if let Some(extras) = &mut self.extras {
            extras.marks = None;
        }
        Ok(self)
    }

    /// Its size, with the boxes that it was drawn with.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Its cells, row by row: digits counted from 1, and 0 for a blank or a [hole](Size::has_cell).
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The number of cells that hold a digit.
    pub fn givens(&self) -> usize {
        self.cells.iter().filter(|&&digit| digit != 0).count()
    }

    /// The rules that it carries, cages included.
    #[inline]
    pub fn rules(&self) -> &[Rule] {
        self.extras.as_ref().map_or(&[], |extras| &extras.rules)
    }

    /// The cages that came with it.
    #[inline]
    pub fn cages(&self) -> &[Cage] {
        self.extras.as_ref().map_or(&[], |extras| &extras.cages)
    }

    /// The digits that a cell's own given or pencil marks allow, whatever the other cells hold.
    /// `cell` is a position in [`cells`](Self::cells).
    pub fn candidates(&self, cell: usize) -> impl Iterator<Item = u8> + use<> {
        digits::each(if cell < self.cells.len() { self.allowed(cell) } else { 0 })
    }

    /// How this grid spells a digit, or `.` for anything that is none of its digits.
    pub fn spell(&self, digit: u8) -> String {
        let digit = if usize::from(digit) <= self.size.side() { digit } else { 0 };
        self.alphabet()
            .map_or_else(|| self.symbols.spell(digit), |letters| letters.letter(digit).into())
    }

    #[inline]
    pub(super) fn from_valid_cells(size: Size, cells: Cells) -> Self {
        Self { size, symbols: Symbols::default(), cells, extras: None }
    }

    /// A grid of blanks, spelled as this one is.
    #[inline]
    pub(super) fn blank_copy(&self) -> Self {
        let spelled = |alphabet: &Alphabet| {
            Box::new(Extras { alphabet: Some(alphabet.clone()), ..Extras::default() })
        };
        let cells = first_cells(&[0; Size::MAX_SIDE * Size::MAX_SIDE], self.cells.len());
        Self { size: self.size, symbols: self.symbols, cells, extras: self.alphabet().map(spelled) }
    }

    /// Visits the position and digit of each given, in order.
    #[inline]
    pub(super) fn for_each_given(&self, mut visit: impl FnMut(usize, u8)) {
        // Whether a cell is blank cannot be predicted, so 64 are tested without a branch.
        for (start, cells) in (0..).step_by(64).zip(self.cells.chunks(64)) {
            let (words, rest) = cells.as_chunks();
            let mut given =
                rest.iter().rfold(0, |given, &digit| given << 1 | u64::from(digit != 0));
            for &word in words.iter().rev() {
                // No digit reaches 128, so the sum sets the top bit of just the bytes that are not
                // 0. The product gathers those bits in the highest byte.
                let tops =
                    (u64::from_le_bytes(word) + 0x7f7f_7f7f_7f7f_7f7f) & 0x8080_8080_8080_8080;
                given = given << 8 | tops.wrapping_mul(0x0002_0408_1020_4081) >> 56;
            }
            while given != 0 {
                let at = given.trailing_zeros() as usize;
                visit(start + at, cells[at]);
                given &= given - 1;
            }
        }
    }

    /// Changes the shape of the boxes. `size` must have the grid's side.
    pub(super) fn set_boxes(&mut self, size: Size) {
        self.size = size;
    }

    /// The same grid, whose blanks may hold only these digits.
    pub(super) fn with_marks(mut self, marks: Box<[Digits]>) -> Self {
        self.extras.get_or_insert_default().marks = Some(marks);
        self
    }

    /// Like [`Self::with_marks`], but a cell with a single mark becomes a given.
    pub(super) fn with_only_marks(mut self, marks: Box<[Digits]>) -> Self {
        for (cell, &marks) in self.cells.iter_mut().zip(&marks) {
            *cell = if marks.is_power_of_two() { digits::lowest(marks) } else { 0 };
        }
        self.with_marks(marks)
    }

    pub(super) fn cells_mut(&mut self) -> &mut [u8] {
        &mut self.cells
    }

    pub(super) fn symbols(&self) -> Symbols {
        self.symbols
    }

    #[inline]
    pub(super) fn alphabet(&self) -> Option<&Alphabet> {
        self.extras.as_ref()?.alphabet.as_ref()
    }

    #[inline]
    pub(super) fn marks(&self) -> Option<&[Digits]> {
        self.extras.as_ref()?.marks.as_deref()
    }

    /// The [candidates](Self::candidates) of a cell.
    pub(super) fn allowed(&self, cell: usize) -> Digits {
        match (self.cells[cell], self.marks()) {
            (0, None) if !self.size.has_cell(cell) => 0,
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
            text.extend(self.cells.iter().map(|&digit| symbols.spell(digit)).join(" ").bytes());
        } else if let Some(alphabet) = self.alphabet() {
            let letters: String = self.cells.iter().map(|&digit| alphabet.letter(digit)).collect();
            text.extend(letters.bytes());
        } else {
            let start = text.len();
            text.extend_from_slice(&self.cells);
            symbols.spell_in_place(&mut text[start..]);
        }
        for rule in self.rules() {
            text.extend(format!(" {rule}").bytes());
        }
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|grid| grid.rules().iter().filter(|it| !it.is_shape()));
        let has_same_cells = self.cells == other.cells && self.size.has_cells_of(other.size);
        has_same_cells && self.marks() == other.marks() && own.eq(others)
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
