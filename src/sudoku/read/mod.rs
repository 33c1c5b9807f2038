//! Reads puzzles from the files that players have.
//!
//! Every character becomes part of a puzzle or its drawing, lies in a comment, or is named in a
//! warning or a refusal. [`json`] turns JSON into lines. [`line`](mod@line) takes the rules and the whole
//! puzzles out of a line, or else makes a [`row`] of it. [`block`] gathers rows, [`grammar`] makes
//! grids of them, and [`spelling`] turns their characters into digits.

mod block;
mod cages;
mod cells;
mod error;
mod exported;
mod found;
mod grammar;
mod json;
mod line;
mod row;
mod spelling;
mod tokens;

pub use cages::CageFile;
pub use error::ReadError;

use super::{Alphabet, Grid, Rule, Size, Symbols};
use crate::text::Lines;
use error::invalid;
use found::Entry;
use json::Json;
use line::Parser;
use std::io::{self, Read};
use std::str::FromStr;

/// After this many lines without a puzzle, the input is taken to be something else.
const MAX_IDLE_LINES: usize = 1_000_000;

/// The puzzles of a text, each with the line on which it starts.
///
/// It reads one-line puzzles, grids with or without borders, spreadsheets, data sets, JSON, pencil
/// marks and rules, in any mixture. Titles and ratings become [warnings](Self::warnings).
///
/// ```
/// use excover::sudoku::Reader;
///
/// let text = "Puzzle 12\n1.|..\n..|2.\n--+--\n.3|..\n..|.4\n";
/// let mut reader = Reader::new(text.as_bytes())?;
/// let (line, puzzle) = reader.next().unwrap()?;
/// assert_eq!((line, puzzle.givens()), (2, 4));
/// assert_eq!(reader.warnings(), ["line 1: ignored \"Puzzle 12\""]);
/// # Ok::<(), excover::sudoku::ReadError>(())
/// ```
pub struct Reader<'r> {
    /// `None` once the input has ended.
    lines: Option<Lines<'r>>,
    json: Json,
    parser: Parser,
}

impl<'r> Reader<'r> {
    /// Starts to read `input`, which need not be buffered.
    pub fn new(input: impl Read + 'r) -> Result<Self, ReadError> {
        let (json, parser) = Default::default();
        Ok(Self { lines: Some(Lines::new(input)?), json, parser })
    }

    /// Accepts only this number of digits. It also settles whether 16 cells are a 4x4 puzzle or
    /// one row.
    #[must_use]
    pub fn size(mut self, size: Size) -> Self {
        self.parser.found.size = Some(size);
        self
    }

    /// Like [`size`](Self::size), and gives every puzzle the boxes of `size`. A grid that is drawn
    /// with others is refused.
    #[must_use]
    pub fn boxes(self, size: Size) -> Self {
        self.rules([Rule::Boxes(size.box_height(), size.box_width())]).size(size)
    }

    /// Has every puzzle carry these rules, besides its own.
    #[must_use]
    pub fn rules(mut self, rules: impl IntoIterator<Item = Rule>) -> Self {
        self.parser.found.common.extend(rules);
        self
    }

    /// Says how digits are spelled, where the puzzles themselves leave it open.
    #[must_use]
    pub fn symbols(mut self, symbols: Symbols) -> Self {
        self.parser.found.speller.symbols = Some(symbols);
        self
    }

    /// Says which letters spell the digits, and so also the size.
    #[must_use]
    pub fn alphabet(mut self, alphabet: Alphabet) -> Self {
        self.parser.found.size.get_or_insert(alphabet.size());
        self.parser.found.speller.alphabet = Some(alphabet);
        self
    }

    /// Takes the warnings so far, which name the text that is neither puzzle nor comment.
    ///
    /// Of the lines that differ only in their numbers, the first is named, and at most ten in all.
    /// A last warning counts the others.
    pub fn warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.parser.found.warnings.ready)
    }

    /// The puzzle of a text that holds exactly one, and the [warnings](Self::warnings).
    pub fn single(mut self) -> Result<(Grid, Vec<String>), ReadError> {
        let (_, grid) = self.next().ok_or(ReadError::NoPuzzle)??;
        match self.next().transpose()? {
            Some((line, _)) => Err(invalid(line, "expected one puzzle, but here is another")),
            None => Ok((grid, self.warnings())),
        }
    }

    /// Takes in one line, and tells whether there was one.
    fn advance(&mut self) -> io::Result<bool> {
        let Some(lines) = &mut self.lines else { return Ok(false) };
        let Some((number, text)) = lines.next_line()? else { return Ok(false) };
        self.json.line(number, text, &mut self.parser);
        Ok(true)
    }

    fn close(&mut self, error: Option<io::Error>) {
        self.lines = None;
        self.json.close(&mut self.parser);
        self.parser.end_block();
        self.parser.found.close(error);
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<(usize, Grid), ReadError>;

    fn next(&mut self) -> Option<Entry> {
        let mut idle_lines = 0;
        while self.parser.found.entries.is_empty() && self.lines.is_some() {
            idle_lines += usize::from(!self.json.is_open());
            match self.advance() {
                Ok(true) if idle_lines <= MAX_IDLE_LINES => {}
                Ok(true) => {
                    let cause = format!("gave up after {MAX_IDLE_LINES} lines without a Sudoku");
                    self.close(Some(io::Error::new(io::ErrorKind::InvalidData, cause)));
                }
                ended => self.close(ended.err()),
            }
        }
        self.parser.found.entries.pop_front()
    }
}

impl std::fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

/// Reads a text that holds exactly one puzzle. There is no way to warn, so it refuses other text.
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let (grid, warnings) = Reader::new(text.as_bytes())?.single()?;
        warnings.into_iter().next().map_or(Ok(grid), |warning| Err(ReadError::Unused { warning }))
    }
}
