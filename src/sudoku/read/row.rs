//! Splits one row of a grid into its cells.

use super::cells::{self, NUMBER};
use super::line::Line;
use crate::sudoku::Size;

/// Even a 25x25 puzzle written as numbers on one line is shorter.
const MAX_BYTES: usize = 4096;

/// A line that may be a row of a grid. Only the lines around it can tell.
pub struct Row {
    pub cells: Vec<u8>,
    pub kind: Kind,
    /// Says which cell is unreadable, if one is.
    pub damage: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Cells,
    /// Dashes only: a border, or an empty row if dashes are the blanks.
    Dashes,
    /// Separators only: an empty row of a spreadsheet, inside the grid or around it.
    Bare,
}

impl Row {
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn is_sound(&self) -> bool {
        self.damage.is_none() && Size::with_side(self.width()).is_some()
    }

    /// Whether it could be the column numbers above a grid.
    pub fn is_ruler(&self) -> bool {
        let number =
            |cell: u8| if cell >= NUMBER { cell - NUMBER } else { cell.wrapping_sub(b'0') };
        (0..=1).any(|first| (first..).zip(&self.cells).all(|(at, &cell)| number(cell) == at))
    }
}

pub fn is_4x4(cells: &[u8]) -> bool {
    cells.len() == 16
        && cells.iter().all(|&cell| matches!(cell, b'1'..=b'4') || cells::is_blank(cell))
}

pub fn separator(text: &str) -> Option<char> {
    // Tabs come last, since they may be mere padding beside another separator.
    [';', ',', '\t']
        .into_iter()
        .filter(|&separator| text.contains(separator))
        .min_by_key(|&separator| std::cmp::Reverse(text.matches(separator).count()))
}

/// The fields of a CSV line, without their quotes.
pub fn fields(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    let ends_field = move |character| {
        quoted ^= character == '"';
        character == separator && !quoted
    };
    text.split(ends_field).map(|field| field.trim_matches([' ', '\t', '"', '\'']))
}

/// Classifies a line in which no single word is a puzzle.
pub fn classify(text: &str) -> Line<'static> {
    let text = text.split_once(" #").map_or(text, |(row, _comment)| row);
    if text.len() > MAX_BYTES || is_date(text) {
        return Line::Text;
    }
    let unbracketed;
    let text = if text.contains(['[', '{']) {
        // The rows of an array in a program.
        unbracketed =
            text.trim_end().trim_end_matches([',', ';']).replace(['[', ']', '{', '}'], " ");
        &unbracketed
    } else {
        text
    };
    let table = spreadsheet_fields(text).or_else(|| ruled_fields(text));
    let is_table = table.is_some();
    let words = table.unwrap_or_else(|| words(text));
    if is_border(text, &words) {
        return Line::Border;
    }
    let by_word = is_table || is_numbers(&words);
    let pieces: Vec<&str> = if by_word {
        words.clone()
    } else {
        words.iter().flat_map(|word| (0..word.len()).map(|at| &word[at..=at])).collect()
    };
    let side = Size::with_cells(pieces.len()).filter(|size| size.side() > 4);
    let side = side.map_or(pieces.len(), Size::side);
    let read = |piece: &&str| cell(piece).filter(|&cell| cells::is_possible(cell, side));
    let cells: Vec<u8> = pieces.iter().map(|piece| read(piece).unwrap_or(b'?')).collect();
    let mut unreadable = pieces.iter().enumerate().filter(|(_, piece)| read(piece).is_none());
    let damage = unreadable.next().map(|(index, piece)| {
        format!("cell {} holds \"{piece:.20}\", which is neither a digit nor a blank", index + 1)
    });
    let is_title = damage.is_some() && pieces.iter().filter(|piece| !piece.is_empty()).count() == 1;
    if unreadable.next().is_some() || is_title || !by_word && is_prose(&words) {
        return Line::Text;
    }
    if cells.len() > 2 * Size::MAX_SIDE || side != cells.len() {
        return damage.map_or(Line::Puzzle(cells.into()), Line::Invalid);
    }
    let kind = match &pieces {
        pieces if pieces.iter().all(|piece| piece.is_empty()) => Kind::Bare,
        _ if cells.iter().all(|&cell| cell == b'-') => Kind::Dashes,
        _ => Kind::Cells,
    };
    Line::Row(Row { cells, kind, damage })
}

/// The byte that stands for a field of a table, or for one character.
fn cell(field: &str) -> Option<u8> {
    match field.as_bytes() {
        [] | b".." | b"__" => Some(b'.'),
        b"--" => Some(b'-'),
        &[character] => Some(character),
        _ => {
            // Spreadsheets and data frames write 7 as 7.0.
            let number: f64 = field.replace(',', ".").parse().ok()?;
            let whole = (0..100).find(|&whole| f64::from(whole) == number)?;
            Some(if whole < 10 { b'0' + whole } else { NUMBER + whole })
        }
    }
}

fn spreadsheet_fields(text: &str) -> Option<Vec<&str>> {
    let separator = separator(text)?;
    let mut fields: Vec<_> = fields(text, separator).collect();
    let is_group = |field: &&str| {
        cell(field).is_none() && field.bytes().all(|c| cells::is_plain(c) || c == b' ')
    };
    // A tab may only indent a row, or stand between its boxes.
    if fields.len() < 4 || separator == '\t' && fields.iter().any(is_group) {
        return None;
    }
    let fits = |count| Size::with_side(count).or(Size::with_cells(count)).is_some();
    let mut count = fields.len();
    while !fits(count) && count > 0 && fields[count - 1].is_empty() {
        count -= 1;
    }
    // Empty columns to the right of the grid.
    if fits(count) {
        fields.truncate(count);
    }
    Some(fields)
}

/// The cells of a row that has a bar after every cell, where a blank can be a space.
fn ruled_fields(text: &str) -> Option<Vec<&str>> {
    let mut fields: Vec<_> = text.trim().split('|').collect();
    if fields.iter().any(|field| field.contains(' ')) {
        // With padding, an empty field is the outside of the frame or a double bar.
        fields.retain(|field| !field.is_empty());
    } else if Size::with_side(fields.len()).is_none()
        && let ["", inner @ .., ""] = &fields[..]
    {
        fields = inner.to_vec();
    }
    let longest = if Size::with_side(fields.len())?.is_large() { 2 } else { 1 };
    fields.iter().map(|field| Some(field.trim()).filter(|field| field.len() <= longest)).collect()
}

fn words(text: &str) -> Vec<&str> {
    let split = |text| {
        let words =
            str::split(text, [' ', '\t', '|', '!', ':', '+', '=', '/', ',', ';', '"', '\'']);
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>()
    };
    // A row's label stands alone before the frame, as in `A | 1 2 3 | 4 5 6 | 7 8 9 |`.
    if let Some((label, row)) = text.trim().split_once('|')
        && label.trim().len() == 1
        && row.ends_with('|')
    {
        return split(row);
    }
    split(text)
}

fn is_border(text: &str, words: &[&str]) -> bool {
    if words.is_empty() {
        return true;
    }
    if text.bytes().any(|byte| byte.is_ascii_alphanumeric()) {
        return false;
    }
    let mut marks = words.iter().flat_map(|word| word.bytes());
    let count = marks.clone().count();
    let first = marks.next();
    let is_uniform = marks.all(|mark| Some(mark) == first);
    let has_dashes = text.contains('-');
    let fits = Size::with_side(count).is_some() || Size::with_side(words.len()).is_some();
    text.contains('=')
        || has_dashes && (text.contains('+') || !is_uniform || !fits)
        || !fits && count > Size::MAX_SIDE && first != Some(b'.')
}

/// Whether the words are the numbers of a large grid, rather than runs of one-character cells.
fn is_numbers(words: &[&str]) -> bool {
    words.len() > 9 && words.iter().all(|word| word.len() <= 2 && cell(word).is_some())
}

/// Letters are digits only in even groups and in one case, unlike the words of a title.
fn is_prose(words: &[&str]) -> bool {
    let has = |test: fn(&u8) -> bool| {
        words
            .iter()
            .flat_map(|word| word.bytes())
            .filter(|c| test(c) && !cells::is_blank(*c))
            .count()
    };
    let (upper, lower) = (has(u8::is_ascii_uppercase), has(u8::is_ascii_lowercase));
    let is_even = words.iter().all(|word| word.len() == words[0].len());
    upper + lower > 1 && (upper > 0 && lower > 0 || !is_even)
}

/// Dates such as `12.3.2024` and `2024-03-01 09:30` consist of digits and blanks, like a row.
fn is_date(text: &str) -> bool {
    let date = text.split_whitespace().next().unwrap_or_default();
    let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let is_year = |part: &str| part.len() == 4 && part.starts_with("20") && is_number(part);
    let is_day = |part: &str| part.len() <= 2 && matches!(part.parse(), Ok(1..=31u8));
    match date.splitn(4, ['.', '-', '/']).collect::<Vec<_>>()[..] {
        [first, middle, last] if is_day(middle) => {
            is_year(first) && is_day(last) || is_day(first) && is_year(last)
        }
        _ => false,
    }
}
