//! A cell as it was written, before the puzzle's spelling is known.
//!
//! It is one `char`. A number above 9 and a list of candidates take one from Unicode's private use
//! area, which never gets past [`normalize`](super::tokens::normalize).

use crate::sudoku::digits::{self, Digits};
use crate::sudoku::grid::Cells;
use crate::sudoku::{Grid, Size};
use itertools::Itertools;

const NUMBERS: u32 = 0xe000;
const CANDIDATES: u32 = 0xe100;

/// Stands for a cell that could not be read.
pub const UNREADABLE: char = '?';

/// The length of a 9x9 puzzle in pencil marks: nine places for each cell.
pub const MARKS: usize = 729;

/// The cell that a field of a table, or one character, stands for.
pub fn parse(field: &str) -> Option<char> {
    let mut characters = field.chars();
    match (field, characters.next(), characters.next()) {
        ("" | ".." | "__" | "None" | "null" | "NA" | "NaN" | "nan", ..) => Some('.'),
        ("--", ..) => Some('-'),
        (_, only, None) => only,
        _ => {
            // Spreadsheets and data frames write 7 as 7.0.
            let number: f64 = field.replace(',', ".").parse().ok()?;
            let whole = (0..100).find(|&whole| f64::from(whole) == number)?;
            char::from_digit(whole, 10).or(char::from_u32(NUMBERS + whole))
        }
    }
}

/// The number, if the cell was written as one above 9.
pub fn large_number(cell: char) -> Option<u32> {
    u32::from(cell).checked_sub(NUMBERS).filter(|&number| number < 100)
}

pub fn number(cell: char) -> Option<u32> {
    cell.to_digit(10).or_else(|| large_number(cell))
}

/// The cell that may hold any of these digits, none above 9.
pub fn with_candidates(candidates: Digits) -> char {
    let cell = match candidates.is_power_of_two() {
        true => char::from_digit(digits::lowest(candidates).into(), 10),
        false => char::from_u32(CANDIDATES + candidates),
    };
    cell.unwrap_or(UNREADABLE)
}

pub fn candidates(cell: char) -> Option<Digits> {
    u32::from(cell).checked_sub(CANDIDATES).filter(|&candidates| candidates < 1 << 9)
}

/// Whether a character is a blank in most files. `0` and `X` can also be digits.
#[inline]
pub fn is_blank(cell: char) -> bool {
    matches!(cell, '.' | '0' | '_' | '*' | '-' | 'x' | 'X')
}

#[inline]
pub fn is_digit(cell: char) -> bool {
    matches!(cell, '1'..='9')
}

/// Whether a cell is a letter that is never a blank.
pub fn is_letter(cell: char) -> bool {
    cell.is_alphabetic() && !is_blank(cell)
}

/// Whether a cell could stand in a grid of at most 9x9 that is spelled in digits.
#[inline]
pub fn is_plain(cell: char) -> bool {
    is_digit(cell) || is_blank(cell)
}

/// Whether a cell could stand in a grid with `side` cells in a row, under a usual spelling.
pub fn is_possible(cell: char, side: usize) -> bool {
    let is_letter = cell.to_digit(36).is_some_and(|value| (value as usize) < 10 + side);
    is_plain(cell)
        || candidates(cell).is_some()
        || side > 9 && (is_letter || large_number(cell).is_some())
}

/// The classic puzzle of a line as most files have it.
#[inline]
pub fn usual_line(text: &str) -> Option<Grid> {
    let is_usual = |usual, &cell: &u8| usual & (cell.is_ascii_digit() | (cell == b'.'));
    let cells = <&[u8; 81]>::try_from(text.as_bytes()).ok()?;
    cells.iter().fold(true, is_usual).then(|| {
        let mut digits = [0; 96];
        digits.iter_mut().zip(cells).for_each(|(digit, cell)| *digit = cell.saturating_sub(b'0'));
        Grid::from_valid_cells(Size::CLASSIC, Cells::from_buf_and_len(digits, 81))
    })
}

/// The cells of a line that has a character for each cell of a classic puzzle, with spaces for blanks.
pub fn with_spaces_as_blanks(text: &str) -> Option<Vec<char>> {
    let (text, padding) = text.split_at_checked(Size::CLASSIC.cells())?;
    if !text.chars().all(|c| c == ' ' || is_digit(c)) || !padding.trim().is_empty() {
        return None;
    }
    // One row of a grid can be as long, but its numbers or candidates stand in columns.
    let words: Vec<_> = text.split_whitespace().collect();
    let is_even = |at: fn(&str) -> usize| {
        words.windows(3).all(|it| at(it[1]) - at(it[0]) == at(it[2]) - at(it[1]))
    };
    let in_columns =
        is_even(|it| it.as_ptr().addr()) || is_even(|it| it.as_ptr().addr() + it.len());
    let are_candidates = words.len() == 9 && words.iter().all(|it| it.bytes().is_sorted());
    let is_row = words.is_empty() || words.len() >= 4 && in_columns || are_candidates;
    (!is_row).then(|| text.replace(' ', ".").chars().collect())
}

/// Whether these are a 4x4 or 5x5 puzzle, which is as short as a row of a large one.
pub fn is_small(cells: &[char]) -> bool {
    let side = cells.len().isqrt() as u32;
    let fits = |&cell: &char| is_blank(cell) || cell.to_digit(10).is_some_and(|it| it <= side);
    let is_lettered = cells.contains(&'.')
        && letters(cells.iter().copied()).len() <= side as usize
        && cells.iter().all(|&cell| cell == '.' || cell.is_alphabetic());
    [16, 25].contains(&cells.len()) && (cells.iter().all(fits) || is_lettered && side == 4)
}

/// Whether a long word is meant as a puzzle, though it may be damaged. A hash, a long word of a
/// title and a drawn line are not.
pub fn could_be_puzzle(word: &[char]) -> bool {
    let count = |test: fn(char) -> bool| word.iter().filter(|&&cell| test(cell)).count();
    let (length, size) = (word.len(), Size::with_cells(word.len()));
    if count(|cell| cell.is_ascii_punctuation()) == length {
        return count(|cell| cell == '.') * 10 >= length * 9 || [81, MARKS].contains(&length);
    }
    let runs =
        word.split(|&cell| is_blank(cell) && cell != '0').filter(|it| !it.is_empty()).count();
    let has_drawn_line = word.contains(&'-') || word.contains(&'*');
    let is_spelled = size.is_some_and(|size| {
        word.iter().all(|&cell| is_possible(cell, size.side()))
            && (runs > 1 || count(is_letter) == 0 || !has_drawn_line)
            || count(is_digit) == 0
                && letters(word.iter().copied()).len().abs_diff(size.side()) <= 1
                && (runs > 4 || count(is_blank) * 4 < length)
    });
    is_spelled
        || count(is_plain) * 10 >= length * 9 && count(is_letter) < 2
        || length > 64 && (runs > 4 || count(|cell| cell == '?') > 4)
}

/// Whether cells have more blanks than a solution that spells a digit as `0` or `X`.
pub fn has_blanks(cells: &[char]) -> bool {
    let blanks = cells.iter().filter(|&&cell| is_blank(cell)).count();
    cells.contains(&'.') || blanks > if cells.len() > 81 { cells.len().isqrt() } else { 0 }
}

/// Whether cells are the labels of jigsaw regions, in which neighbours are often equal.
pub fn is_layout(cells: &[char]) -> bool {
    let Some(side) = Size::with_cells(cells.len()).map(Size::side) else { return false };
    let equal = cells.windows(2).filter(|pair| pair[0] == pair[1]).count();
    let count = |label: &char| cells.iter().filter(|&cell| cell == label).count();
    // With a blank as one more label, they are a puzzle.
    equal * 5 > cells.len()
        && cells.iter().all(|cell| cell.is_alphanumeric() && count(cell) <= side + 2)
        && (!cells.iter().any(|&cell| is_blank(cell)) || cells.iter().all(|it| count(it) == side))
}

/// Whether cells are those of a Samurai Sudoku, with or without its holes.
pub fn is_samurai(cells: &[char]) -> bool {
    let size = Size::SAMURAI;
    let fits = |(at, &cell): (usize, &char)| {
        is_blank(cell) || size.has_cell(at) && (is_digit(cell) || candidates(cell).is_some())
    };
    cells.len() == 369
        || cells.len() == size.cells()
            && cells.iter().enumerate().all(fits)
            && cells.iter().any(|&cell| is_digit(cell))
}

/// The different letters among the cells, in alphabetical order.
pub fn letters(cells: impl Iterator<Item = char>) -> Vec<char> {
    cells.filter(|&cell| is_letter(cell)).sorted_unstable().dedup().collect()
}

pub fn show(cell: char) -> String {
    large_number(cell).map_or_else(|| format!("{cell:?}"), |number| number.to_string())
}
