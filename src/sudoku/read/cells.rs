//! Turns the characters of a puzzle into digits.
//!
//! Until then a cell is one byte: an ASCII character, or a number above 9 marked by [`NUMBER`].

use crate::sudoku::digits::{self, Digits};
use crate::sudoku::grid::Cells;
use crate::sudoku::{Grid, Size, Symbols};

/// Added to a number that was written with two characters.
pub const NUMBER: u8 = 0x80;

/// The length of a 9x9 puzzle in pencil marks: nine places for each cell.
pub const MARKS: usize = 729;

/// Whether a character is a blank in most files. `0` and `X` can also be digits.
#[inline]
pub fn is_blank(cell: u8) -> bool {
    matches!(cell, b'.' | b'0' | b'_' | b'*' | b'-' | b'x' | b'X')
}

/// Whether a cell could stand in a grid of at most 9x9.
#[inline]
pub fn is_plain(cell: u8) -> bool {
    cell.is_ascii_digit() || is_blank(cell)
}

/// Whether a cell could stand in a grid with `side` cells in a row, under any spelling.
pub fn is_possible(cell: u8, side: usize) -> bool {
    let is_letter =
        cell.is_ascii_alphabetic() && usize::from(cell.to_ascii_uppercase() - b'A') < side;
    is_plain(cell) || side > 9 && (is_letter || cell >= NUMBER)
}

pub fn show(cell: u8) -> String {
    match cell.checked_sub(NUMBER) {
        Some(number) => number.to_string(),
        None => format!("{:?}", char::from(cell)),
    }
}

/// Works out how each puzzle of a file spells its digits.
#[derive(Default)]
pub struct Speller {
    fixed: Option<Symbols>,
    /// The spelling of the last large puzzle, which settles doubts about the next.
    last: Option<Symbols>,
}

impl Speller {
    pub fn fixed(symbols: Symbols) -> Self {
        Self { fixed: Some(symbols), last: None }
    }

    pub fn grid(&mut self, cells: &[u8]) -> Result<Grid, String> {
        if cells.len() == MARKS {
            return pencil_marks(cells);
        }
        let size = Size::with_cells(cells.len()).ok_or_else(|| wrong_length(cells.len()))?;
        if size.is_large() {
            return self.large_grid(size, cells);
        }
        // `--symbols 0-F` is meant for the large puzzles of a file, and 0 stays a blank in the rest.
        let mut digits = Cells::from_slice(cells);
        let mut valid = true;
        for cell in digits.iter_mut() {
            // This loop is free of branches, so it is vectorised.
            let digit = cell.wrapping_sub(b'0');
            let is_digit = digit <= size.side() as u8;
            valid &= is_digit | (*cell == b'.');
            *cell = if is_digit { digit } else { 0 };
        }
        if valid {
            Ok(Grid::from_valid_cells(size, digits))
        } else {
            spelled(size, cells, Symbols::FromOne)
        }
    }

    fn large_grid(&mut self, size: Size, cells: &[u8]) -> Result<Grid, String> {
        // Among capitals, a small x is a blank even where X is a digit.
        let mut cells = cells.to_vec();
        if cells.iter().any(|&cell| cell.is_ascii_lowercase() && cell != b'x') {
            cells.make_ascii_uppercase();
        }
        let symbols = match self.fixed {
            Some(symbols) => symbols,
            None => self.detect(size, &cells)?,
        };
        let grid = spelled(size, &cells, symbols)?;
        if grid.givens() > 0 {
            self.last = Some(symbols);
        }
        Ok(grid)
    }

    fn detect(&self, size: Size, cells: &[u8]) -> Result<Symbols, String> {
        use Symbols::{FromOne, FromZero, Letters, Numbers};
        if cells.iter().any(|&cell| cell >= NUMBER) {
            return Ok(Numbers);
        }
        let misfits =
            |symbols| cells.iter().filter(|&&c| digit(size, c, symbols).is_none()).count();
        let mut fitting = vec![FromOne, FromZero, Letters];
        fitting.retain(|&symbols| misfits(symbols) == 0);

        // Zeros are digits if something else marks the blanks, or if they are as few as a digit is.
        let zeros = cells.iter().filter(|&&cell| cell == b'0').count();
        let blanks = cells.iter().filter(|&&cell| is_blank(cell)).count();
        if zeros > 0 && fitting.contains(&FromZero) {
            let zero_is_digit = zeros < blanks || zeros <= size.side();
            fitting.retain(|&symbols| (symbols == FromZero) == zero_is_digit);
        }
        match (&fitting[..], self.last) {
            // The nearest spelling gives the most useful message.
            ([], _) => Ok(if misfits(Letters) < misfits(FromOne) { Letters } else { FromOne }),
            (&[only], _) => Ok(only),
            (_, Some(last)) if fitting.contains(&last) => Ok(last),
            _ if blanks == cells.len() => Ok(FromOne),
            _ => {
                let ranges: Vec<_> = fitting.iter().map(|symbols| symbols.range(size)).collect();
                Err(format!(
                    "the digits could be {}; say which with --symbols",
                    ranges.join(" or ")
                ))
            }
        }
    }
}

fn wrong_length(length: usize) -> String {
    let distance = |size: &&Size| size.cells().abs_diff(length) * 1000 / size.cells();
    let nearest = Size::ALL.iter().min_by_key(distance).copied();
    // A line that has lost many cells is still most likely a classic puzzle.
    let size = nearest.filter(|size| distance(&size) < 50).unwrap_or_default();
    format!("the puzzle has {length} cells; a {size} puzzle has {}", size.cells())
}

/// The digit in a cell, 0 for a blank, or `None` if it is neither.
fn digit(size: Size, cell: u8, symbols: Symbols) -> Option<u8> {
    match cell {
        b'x' => Some(0),
        NUMBER.. => {
            Some(cell - NUMBER).filter(|&n| symbols == Symbols::Numbers && n <= size.side() as u8)
        }
        _ => symbols.digit_of_character(cell, size).or(is_blank(cell).then_some(0)),
    }
}

fn spelled(size: Size, cells: &[u8], symbols: Symbols) -> Result<Grid, String> {
    let read = |(index, &cell): (usize, &u8)| {
        digit(size, cell, symbols).ok_or_else(|| {
            let (row, column) = (index / size.side() + 1, index % size.side() + 1);
            let (cell, range) = (show(cell), symbols.range(size));
            format!("{cell} in row {row}, column {column} is neither a blank nor one of {range}")
        })
    };
    let digits = cells.iter().enumerate().map(read).collect::<Result<_, _>>()?;
    Ok(Grid::from_valid_cells(size, digits).with_symbols(symbols))
}

fn pencil_marks(places: &[u8]) -> Result<Grid, String> {
    let size = Size::CLASSIC;
    let mut marks: Box<[Digits]> = vec![0; size.cells()].into();
    for (index, &place) in places.iter().enumerate() {
        let digit = (index % size.side()) as u8 + 1;
        if place == b'0' + digit {
            marks[index / size.side()] |= digits::only(digit);
        } else if !is_blank(place) {
            let (position, found) = (index + 1, show(place));
            return Err(format!(
                "pencil mark {position} is {found}; it must be {digit} or a blank"
            ));
        }
    }
    Ok(Grid::from_marks(size, marks))
}
