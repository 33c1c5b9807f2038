//! Sorts a line into a whole puzzle, one row of a grid, or something to skip.

use super::cells::{self, MARKS};
use super::row::{self, Row};
use crate::sudoku::Size;
use std::borrow::Cow;

/// Names that data sets give to the column of puzzles.
const PUZZLE_COLUMNS: [&str; 7] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "questions", "sudoku"];

/// A word this long is no row, so if it is made of cells it is meant as a puzzle.
const LONGER_THAN_A_ROW: usize = Size::MAX_SIDE + 5;

/// No common hash or identifier made of digits alone is this long.
const LONGER_THAN_A_HASH: usize = 65;

pub enum Line<'t> {
    /// An empty line or a comment. It may stand inside a grid or between two.
    Gap,
    Border,
    /// A title, a rating or other prose.
    Text,
    Row(Row),
    Puzzle(Cow<'t, [u8]>),
    Invalid(String),
}

/// Remembers what earlier lines said about the later ones.
#[derive(Default)]
pub struct Classifier {
    section: Section,
    header: Option<Header>,
    normalized: String,
}

/// An .sdk file has a `[Puzzle]` section, and others that hold the player's progress.
#[derive(Default, PartialEq)]
enum Section {
    #[default]
    None,
    Puzzle,
    Other,
}

/// The header of a data set.
struct Header {
    separator: char,
    columns: usize,
    puzzle_column: usize,
}

impl Classifier {
    pub fn classify<'t>(&'t mut self, text: &'t str) -> Line<'t> {
        let is_usual = |usual, &cell: &u8| usual & (cell.is_ascii_digit() | (cell == b'.'));
        let bytes = text.as_bytes();
        if bytes.len() == Size::CLASSIC.cells()
            && self.section != Section::Other
            && bytes.iter().fold(true, is_usual)
        {
            return Line::Puzzle(bytes.into());
        }

        let text = normalize(text, &mut self.normalized);
        let trimmed = text.trim();
        if let Some(name) = section_name(trimmed) {
            if name.eq_ignore_ascii_case("puzzle") {
                self.section = Section::Puzzle;
            } else if self.section == Section::Puzzle {
                self.section = Section::Other;
            }
            return Line::Text;
        }
        if self.section == Section::Other || trimmed.starts_with('#') || trimmed.starts_with("//") {
            return Line::Gap;
        }
        // A line of tabs is an empty row of a spreadsheet.
        if trimmed.is_empty() && text.matches('\t').count() < 3 {
            return Line::Gap;
        }
        if let Some(line) = self.header.as_ref().and_then(|header| header.record(text)) {
            return line;
        }
        if let Some(word) = puzzle_word(text) {
            return Line::Puzzle(word.into());
        }
        let line = row::classify(text);
        if matches!(line, Line::Text)
            && let Some(header) = Header::parse(text)
        {
            self.header = Some(header);
        }
        line
    }
}

fn section_name(text: &str) -> Option<&str> {
    let name = text.strip_prefix('[')?.strip_suffix(']')?;
    let is_name = name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_name.then_some(name)
}

/// Replaces what word processors, web pages and terminals put in place of plain characters.
fn normalize<'t>(text: &'t str, normalized: &'t mut String) -> &'t str {
    if text.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~' | b'\t')) {
        return text;
    }
    normalized.clear();
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match character {
            '\t' | ' '..='~' => normalized.push(character),
            // A terminal's colour code ends at its first letter.
            '\x1b' => _ = characters.find(char::is_ascii_alphabetic),
            '\u{200b}'..='\u{200f}' | '\u{feff}' => {}
            '…' => normalized.push_str("..."),
            '·' | '•' | '□' => normalized.push('.'),
            '–' | '—' | '−' => normalized.push('-'),
            '“' | '”' => normalized.push('"'),
            '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => normalized.push('|'),
            '\u{2500}'..='\u{257f}' => normalized.push('='),
            // Full-width forms lie at a fixed distance from ASCII.
            '！'..='～' => normalized.push(char::from((character as u32 - 0xfee0) as u8)),
            _ if character.is_whitespace() || character.is_control() => normalized.push(' '),
            _ => normalized.push('?'),
        }
    }
    normalized
}

/// The word of a line that is its puzzle, as opposed to a rating, a hash or the solution.
/// It may be malformed.
fn puzzle_word(text: &str) -> Option<&[u8]> {
    let in_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'?' || cells::is_blank(byte);
    let words = text.as_bytes().split(|&byte| !in_word(byte));
    let candidates = words.filter(|word| word.len() >= LONGER_THAN_A_ROW && is_puzzle_like(word));
    let rank = |word: &&[u8]| match word.len() {
        LONGER_THAN_A_HASH.. if word.iter().any(|&cell| cells::is_blank(cell)) => 0,
        LONGER_THAN_A_HASH.. => 1,
        length if Size::with_cells(length).is_some() => 2,
        _ => 3,
    };
    candidates.min_by_key(rank).or_else(|| annotated_4x4(text))
}

fn is_puzzle_like(word: &[u8]) -> bool {
    let count = |test: fn(u8) -> bool| word.iter().filter(|&&cell| test(cell)).count();
    let length = word.len();
    if count(|cell| cell.is_ascii_alphanumeric()) == 0 {
        // Without a digit it is a drawn line, unless it has just the look of an empty puzzle.
        let is_uniform = word.iter().all(|&cell| cell == word[0]);
        return count(|cell| cell == b'.') * 10 >= length * 9
            || is_uniform && [Size::CLASSIC.cells(), MARKS].contains(&length);
    }
    if count(|cell| cell == b'-' || cell == b'*') > length / 2
        && count(|cell| !cells::is_plain(cell)) > 1
    {
        // A title between dashes, unless letters are digits.
        return Size::with_cells(length).is_some_and(Size::is_large);
    }
    let mut foreign = word.iter().filter(|&&cell| !cells::is_plain(cell));
    let first_foreign = foreign.next();
    let has_unknown_blank =
        length == Size::CLASSIC.cells() && foreign.all(|cell| Some(cell) == first_foreign);
    has_unknown_blank
        || count(cells::is_plain) * 10 >= length * 9
        || Size::ALL.iter().any(|size| size.is_large() && size.cells().abs_diff(length) <= 4)
        || length >= LONGER_THAN_A_HASH && count(|cell| cell == b'.') > length / 4
}

/// A 4x4 puzzle is as short as a row, so it is only known by the remark that follows it.
fn annotated_4x4(text: &str) -> Option<&[u8]> {
    let (word, remark) = text.trim().split_once([' ', '\t', ',', ';'])?;
    let word = word.as_bytes();
    (row::is_4x4(word) && !word.iter().all(|&cell| cell == b'-') && !remark.starts_with('#'))
        .then_some(word)
}

impl Header {
    fn parse(text: &str) -> Option<Self> {
        let separator = row::separator(text)?;
        let is_puzzle =
            |name: &str| PUZZLE_COLUMNS.iter().any(|known| name.eq_ignore_ascii_case(known));
        let puzzle_column = row::fields(text, separator).position(is_puzzle)?;
        Some(Self { separator, columns: row::fields(text, separator).count(), puzzle_column })
    }

    /// Reads a line of the data set, so that a missing puzzle is not passed over, nor replaced by
    /// its solution. Returns `None` for a line that is no part of the table.
    fn record<'t>(&self, text: &'t str) -> Option<Line<'t>> {
        let fields = || row::fields(text, self.separator);
        let field = fields().nth(self.puzzle_column)?;
        if let Some(word) = puzzle_word(field) {
            return Some(Line::Puzzle(word.into()));
        }
        if row::is_4x4(field.as_bytes()) {
            return Some(Line::Puzzle(field.as_bytes().into()));
        }
        if fields().count() != self.columns || Self::parse(text).is_some() {
            return None;
        }
        match (row::classify(field), row::classify(text)) {
            (Line::Puzzle(cells), _) => Some(Line::Puzzle(cells)),
            // The header was the title of a spreadsheet.
            (_, Line::Row(row)) if row.is_sound() => None,
            _ if fields().all(str::is_empty) => Some(Line::Gap),
            _ => {
                let column = self.puzzle_column + 1;
                Some(Line::Invalid(format!("column {column} holds \"{field:.40}\", not a puzzle")))
            }
        }
    }
}
