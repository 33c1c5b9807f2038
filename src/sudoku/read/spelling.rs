//! Turns the cells of a puzzle into digits.

use super::cells::{self, MARKS, is_blank};
use crate::sudoku::digits::{self, Digits};
use crate::sudoku::{Alphabet, Grid, Size, Symbols};

/// Works out how each puzzle of a file spells its digits.
#[derive(Default)]
pub struct Speller {
    pub symbols: Option<Symbols>,
    pub alphabet: Option<Alphabet>,
    /// The spellings of earlier puzzles, which settle doubts about the next.
    last_symbols: Option<Symbols>,
    last_alphabet: Option<Alphabet>,
}

impl Speller {
    /// `overlapping` is the size if the cells make several grids. Where `values_matter`, a doubtful
    /// spelling is the one in which digits have their own values.
    pub fn grid(
        &mut self,
        cells: &[char],
        overlapping: Option<Size>,
        values_matter: bool,
    ) -> Result<Grid, String> {
        let grid = match overlapping {
            Some(size) => self.any_grid(size, &with_holes(size, cells)?, values_matter)?,
            None if cells.len() == MARKS => pencil_marks(cells)?,
            None => {
                let size =
                    Size::with_cells(cells.len()).ok_or_else(|| wrong_length(cells.len()))?;
                self.any_grid(size, cells, values_matter)?
            }
        };
        match &self.alphabet {
            Some(alphabet) => grid.with_alphabet(alphabet).map_err(|error| error.to_string()),
            None => Ok(grid),
        }
    }

    fn any_grid(
        &mut self,
        size: Size,
        cells: &[char],
        values_matter: bool,
    ) -> Result<Grid, String> {
        if cells.iter().any(|&cell| cells::candidates(cell).is_some()) {
            return candidate_grid(size, cells);
        }
        if let Some(alphabet) = self.alphabet_of(size, cells)? {
            let digit = |cell| alphabet.digit(cell).or(is_blank(cell).then_some(0));
            let grid = read_cells(size, cells, digit, &alphabet.to_string())?;
            let grid = grid.with_alphabet(&alphabet).map_err(|error| error.to_string());
            self.last_alphabet = Some(alphabet);
            return grid;
        }
        if size.is_large() {
            return self.large_grid(size, cells, values_matter);
        }
        // `--symbols 0-F` is meant for the large puzzles of a file, and 0 stays a blank in the rest.
        spelled(size, cells, Symbols::FromOne)
    }

    /// The letters of a puzzle that is spelled in none of the usual ways.
    fn alphabet_of(&self, size: Size, cells: &[char]) -> Result<Option<Alphabet>, String> {
        let side = size.side();
        if cells.iter().any(|&cell| cells::number(cell).is_some_and(|number| number > 0)) {
            return Ok(None);
        }
        if let Some(alphabet) = &self.alphabet {
            return Ok(Some(alphabet.clone()).filter(|letters| letters.size().side() == side));
        }
        let mut letters = cells::letters(cells.iter().copied());
        if letters.len() < 2 || cells.iter().all(|&cell| cells::is_possible(cell, side)) {
            return Ok(None);
        }
        if letters.len() > side {
            letters = cells::letters(cells.iter().flat_map(|cell| cell.to_uppercase()));
        }
        // X is a letter if one is missing, and there are as few as a digit has.
        let x = if letters[0].is_lowercase() { 'x' } else { 'X' };
        let count = cells.iter().filter(|&&cell| cell == x).count();
        if letters.len() < side && (1..=side).contains(&count) {
            letters.insert(letters.partition_point(|&letter| letter < x), x);
        }
        let (count, word) = (letters.len(), String::from_iter(&letters));
        if count == side {
            return Ok(word.parse().ok());
        }
        let first = if letters[0].is_lowercase() { 'a' } else { 'A' };
        let from_a = String::from_iter((first..).take(side)).parse().ok();
        let fits = |alphabet: &Alphabet| {
            alphabet.size().side() == side && letters.iter().all(|&l| alphabet.digit(l).is_some())
        };
        match [self.last_alphabet.clone(), from_a].into_iter().flatten().find(fits) {
            Some(alphabet) => Ok(Some(alphabet)),
            None if size.is_large() => Ok(None),
            None if count < side => Err(format!(
                "the puzzle shows only the letters {word}; give all {side} with --letters"
            )),
            None => Err(format!("the puzzle has {count} different letters, {word}, not {side}")),
        }
    }

    fn large_grid(
        &mut self,
        size: Size,
        cells: &[char],
        values_matter: bool,
    ) -> Result<Grid, String> {
        // Among capitals, a small x is a blank even where X is a digit.
        let mut cells = cells.to_vec();
        if cells.iter().any(|&cell| cell.is_ascii_lowercase() && cell != 'x') {
            cells.iter_mut().for_each(char::make_ascii_uppercase);
        }
        let hint = if values_matter { Some(Symbols::FromOne) } else { self.last_symbols };
        let symbols = self.symbols.map_or_else(|| detect(size, &cells, hint), Ok)?;
        let grid = spelled(size, &cells, symbols)?;
        if grid.givens() > 0 {
            self.last_symbols = Some(symbols);
        }
        Ok(grid)
    }
}

fn detect(size: Size, cells: &[char], hint: Option<Symbols>) -> Result<Symbols, String> {
    use Symbols::{FromOne, FromZero, Letters, Numbers};
    if cells.iter().any(|&cell| cells::large_number(cell).is_some()) {
        return Ok(Numbers);
    }
    let misfits = |symbols| cells.iter().filter(|&&c| digit(size, c, symbols).is_none()).count();
    let mut fitting = vec![FromOne, FromZero, Letters];
    fitting.retain(|&symbols| misfits(symbols) == 0);

    // Zeros are digits if something else marks the blanks, or if they are as few as a digit is.
    let zeros = cells.iter().filter(|&&cell| cell == '0').count();
    let blanks = cells.iter().filter(|&&cell| is_blank(cell)).count();
    if zeros > 0 && fitting.contains(&FromZero) {
        let zero_is_digit = zeros < blanks || zeros <= size.side();
        fitting.retain(|&symbols| (symbols == FromZero) == zero_is_digit);
    }
    match (&fitting[..], hint) {
        // The nearest spelling gives the most useful message.
        ([], _) => Ok(if misfits(Letters) < misfits(FromOne) { Letters } else { FromOne }),
        (&[only], _) => Ok(only),
        (_, Some(hint)) if fitting.contains(&hint) => Ok(hint),
        _ if blanks == cells.len() => Ok(FromOne),
        _ => {
            let ranges: Vec<_> = fitting.iter().map(|symbols| symbols.range(size)).collect();
            Err(format!("the digits could be {}; say which with --symbols", ranges.join(" or ")))
        }
    }
}

/// The cells of overlapping grids, with a blank in each hole.
fn with_holes(size: Size, cells: &[char]) -> Result<Vec<char>, String> {
    let (mut all, count) = (vec!['.'; size.cells()], size.positions().count());
    if cells.len() == count {
        size.positions().zip(cells).for_each(|(at, &cell)| all[at] = cell);
        return Ok(all);
    }
    if cells.len() != all.len() {
        let (found, with_holes) = (cells.len(), all.len());
        return Err(format!(
            "the puzzle has {found} cells; a {size} puzzle has {count}, or {with_holes} with its holes"
        ));
    }
    if let Some(hole) = (0..cells.len()).find(|&at| !size.has_cell(at) && !is_blank(cells[at])) {
        return Err(format!("{} lies between the grids, and must be blank", size.name(hole)));
    }
    size.positions().for_each(|at| all[at] = cells[at]);
    Ok(all)
}

fn wrong_length(length: usize) -> String {
    let distance = |size: &&Size| size.cells().abs_diff(length) * 1000 / size.cells();
    let nearest = Size::ALL.iter().min_by_key(distance).copied();
    // A line that has lost many cells is still most likely a classic puzzle.
    let size = nearest.filter(|size| distance(&size) < 50).unwrap_or_default();
    format!("the puzzle has {length} cells; a {size} puzzle has {}", size.cells())
}

/// The digit in a cell, 0 for a blank, or `None` if it is neither.
fn digit(size: Size, cell: char, symbols: Symbols) -> Option<u8> {
    if let Some(number) = cells::large_number(cell) {
        return (symbols == Symbols::Numbers && number as usize <= size.side())
            .then_some(number as u8);
    }
    let digit = if cell == 'x' { None } else { symbols.digit_of_character(cell, size) };
    digit.or(is_blank(cell).then_some(0))
}

fn spelled(size: Size, cells: &[char], symbols: Symbols) -> Result<Grid, String> {
    let grid = read_cells(size, cells, |cell| digit(size, cell, symbols), &symbols.range(size))?;
    Ok(grid.with_symbols(symbols))
}

/// `digits` is how a message names what `digit` accepts.
fn read_cells(
    size: Size,
    cells: &[char],
    digit: impl Fn(char) -> Option<u8>,
    digits: &str,
) -> Result<Grid, String> {
    let read = |(index, &cell): (usize, &char)| {
        digit(cell).ok_or_else(|| {
            let ((row, column), cell) = (size.coordinates(index), cells::show(cell));
            format!("{cell} in row {row}, column {column} is neither a blank nor one of {digits}")
        })
    };
    let digits = cells.iter().enumerate().map(read).collect::<Result<_, _>>()?;
    Ok(Grid::from_valid_cells(size, digits))
}

/// A grid in which some cells list their candidates, and so all must.
fn candidate_grid(size: Size, cells: &[char]) -> Result<Grid, String> {
    let marks = |(index, &cell): (usize, &char)| {
        let given = || digit(size, cell, Symbols::FromOne).filter(|&digit| digit > 0);
        let hole = (!size.has_cell(index)).then_some(0);
        cells::candidates(cell).or_else(|| given().map(digits::only)).or(hole).ok_or_else(|| {
            let ((row, column), cell) = (size.coordinates(index), cells::show(cell));
            format!("{cell} in row {row}, column {column} lists no candidates, as other cells do")
        })
    };
    Ok(Grid::empty(size)
        .with_only_marks(cells.iter().enumerate().map(marks).collect::<Result<_, _>>()?))
}

fn pencil_marks(places: &[char]) -> Result<Grid, String> {
    let size = Size::CLASSIC;
    let mut marks: Box<[Digits]> = vec![0; size.cells()].into();
    for (index, &place) in places.iter().enumerate() {
        let digit = (index % size.side()) as u8 + 1;
        if place == char::from(b'0' + digit) {
            marks[index / size.side()] |= digits::only(digit);
        } else if !is_blank(place) {
            let (position, found) = (index + 1, cells::show(place));
            return Err(format!(
                "pencil mark {position} is {found}; it must be {digit} or a blank"
            ));
        }
    }
    Ok(Grid::empty(size).with_only_marks(marks))
}
