//! The one-line formats of other programs.

use super::cells;
use crate::sudoku::digits;
use crate::sudoku::{Cage, Grid, Rule, Size};
use indexmap::IndexMap;

const SIZE: Size = Size::CLASSIC;

/// A puzzle, its rules, and the text of its line that is part of neither.
type Parsed = Result<(Grid, Vec<Rule>, String), String>;

/// `None` for a line in none of these formats.
pub fn parse(text: &str) -> Option<Parsed> {
    let text = text.trim();
    let killer = |cells: Result<_, String>| Ok((Grid::empty(SIZE), cages(cells?), String::new()));
    hodoku(text).or_else(|| sumocue(text).or_else(|| jsudoku(text)).map(killer))
}

/// HoDoKu's library: `:technique:digits:cells:struck candidates:…`. A `+` marks a digit that the
/// player placed. A struck candidate is its digit, row and column.
fn hodoku(text: &str) -> Option<Parsed> {
    let fields: Vec<_> = text.strip_prefix(':')?.split(':').collect();
    let [technique, found, cells, rest @ ..] = &fields[..] else { return None };
    let cells = cells.replace('+', "");
    if cells.len() < 60
        || !cells.contains(|cell| cell == '.' || cell == '0' || cells::is_digit(cell))
    {
        return None;
    }
    let Some(grid) = cells::usual_line(&cells) else {
        return Some(Err(format!("expected 81 digits or dots in \"{cells:.20}…\"")));
    };
    let (struck, later) = rest.split_first().unwrap_or((&"", &[]));
    let mut marks: Box<[_]> = (0..SIZE.cells()).map(|cell| grid.allowed(cell)).collect();
    for word in struck.split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = word.as_bytes()
        else {
            return Some(Err(format!(
                "struck candidate \"{word:.20}\" is not a digit, row and column"
            )));
        };
        marks[usize::from(row - b'1') * 9 + usize::from(column - b'1')] &=
            !digits::only(digit - b'0');
    }
    let grid = if struck.trim().is_empty() { grid } else { grid.with_only_marks(marks) };
    let unused = [technique, found].into_iter().filter(|field| !["0000", "x"].contains(field));
    Some(Ok((grid, Vec::new(), unused.chain(later).copied().collect::<Vec<_>>().join(" "))))
}

/// SumoCue's Killers: `3x3::k:`, and for each cell 256 times its cage's sum plus the cage's number.
fn sumocue(text: &str) -> Option<Result<Vec<(usize, u32)>, String>> {
    let (head, cells) = text.split_once(":k:").filter(|(head, _)| head.starts_with("3x3:"))?;
    let cell = |word: &str| word.parse::<u32>().ok().map(|code| (code as usize, code / 256));
    let cells: Option<Vec<_>> = cells.split_terminator(':').map(cell).collect();
    let cause = "expected 3x3::k: and then 81 numbers, each with a colon after it";
    Some(cells.filter(|cells| cells.len() == SIZE.cells() && head == "3x3:").ok_or(cause.into()))
}

/// JSudoku's Killers: for each cell its cage's sum in base 36, or an arrow to a cell of its cage.
fn jsudoku(text: &str) -> Option<Result<Vec<(usize, u32)>, String>> {
    let marks = text.as_bytes();
    if marks.len() != SIZE.cells() || !text.contains('^') || !text.contains('<') {
        return None;
    }
    let next = |&cell: &usize| {
        let (row, column) = SIZE.coordinates(cell);
        match marks[cell] {
            b'<' => SIZE.position((row, column - 1)),
            b'>' => SIZE.position((row, column + 1)),
            b'^' => SIZE.position((row - 1, column)),
            b'v' => SIZE.position((row + 1, column)),
            _ => None,
        }
    };
    let cell = |cell| {
        let head =
            std::iter::successors(Some(cell), next).take(SIZE.cells()).last().unwrap_or(cell);
        let sum = char::from(marks[head]).to_digit(36).filter(|_| marks[head] != b'v');
        sum.map(|sum| (head, sum))
            .ok_or(format!("the arrows from {} reach no sum", SIZE.name(cell)))
    };
    Some((0..SIZE.cells()).map(cell).collect())
}

/// The cages, from each cell's cage and sum.
fn cages(cells: Vec<(usize, u32)>) -> Vec<Rule> {
    let mut cages = IndexMap::<_, Vec<_>>::new();
    for (cell, cage) in cells.into_iter().enumerate() {
        cages.entry(cage).or_default().push(SIZE.coordinates(cell));
    }
    cages.into_iter().map(|((_, sum), cells)| Rule::Cage(Cage::new(sum, cells))).collect()
}
