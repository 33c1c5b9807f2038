//! The lines of a file of drawings, and what each is on its face.

use super::marks::{self, Content};
use crate::text::{self, Lines};
use crate::tiling::error::{TilingError, at_most};
use crate::tiling::geometry::grid::Grid;
use crate::tiling::geometry::shape::MAX_CELLS;
use std::io::Read;

const MAX_BYTES: usize = 16 << 20;

/// Enough for a million pieces of one cell, each with a heading and a blank line.
const MAX_LINES: usize = 3 * MAX_CELLS;

/// What spreadsheets put between cells.
pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];

pub(super) const UP: [char; 2] = ['▲', '△'];
pub(super) const DOWN: [char; 2] = ['▼', '▽'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Blank,
    NextLayer,
    /// Meant as a row, though it may hold a slip.
    Row,
    /// A comment that starts with `#`, unless it is a row of labels.
    Remark,
    /// A title or a heading, unless it is a row of letters or labels.
    Text,
}

pub(super) struct Line {
    pub number: usize,
    pub form: Form,
    pub raw: String,
}

impl Line {
    /// Without spaces at its ends, or what a spreadsheet adds there.
    pub fn text(&self) -> &str {
        self.raw.trim_matches(is_separator)
    }

    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.raw.split(is_separator).filter(|word| !word.is_empty())
    }

    pub fn symbols(&self) -> impl Iterator<Item = char> + Clone {
        self.words().flat_map(str::chars)
    }

    /// The warning that it is passed over.
    pub fn as_title(&self) -> String {
        format!("line {}: skipped as a title: {}", self.number, quoted(self.text()))
    }

    pub fn error(&self, cause: impl Into<String>) -> TilingError {
        TilingError::Syntax { line: self.number, cause: cause.into() }
    }
}

/// The text of a file of drawings.
pub(super) fn decode(input: impl Read) -> Result<String, TilingError> {
    let mut text = Vec::new();
    let bytes = text::decoded(input)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut text)?;
    at_most(MAX_BYTES, "bytes in a file of drawings", bytes)?;
    Ok(String::from_utf8_lossy(&text).into())
}

/// Leaves out comments, and all but the first of several blank lines.
pub(super) fn read(text: &str, grid: Grid, content: Content) -> Result<Vec<Line>, TilingError> {
    at_most(MAX_BYTES, "bytes in a file of drawings", text.len())?;
    let (mut source, mut lines) =
        (Lines::of_decoded(Box::new(text.as_bytes())), Vec::<Line>::new());
    while let Some((number, raw)) = source.next_line()? {
        // DOS ends a file with Ctrl-Z.
        let raw = raw.trim_end_matches('\x1a').trim_end();
        let Some(form) = form_of(raw.trim_matches(is_separator)) else { continue };
        if form != Form::Blank || lines.last().is_some_and(|last| last.form != Form::Blank) {
            lines.push(Line { number, form, raw: raw.into() });
            at_most(MAX_LINES, "lines in a file of drawings", lines.len())?;
        }
    }
    marks::rewrite(&mut lines, grid, content)?;
    Ok(lines)
}

pub(super) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '"' || DELIMITERS.contains(&symbol)
}

/// `None` for a comment.
fn form_of(text: &str) -> Option<Form> {
    let is_word = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let after_hash =
        text.strip_prefix("# ").filter(|rest| !rest.trim_start().starts_with(['#', '.']));
    let is_row = text.starts_with(['#', '.', '…'])
        || text.starts_with(UP)
        || text.starts_with(DOWN)
        || text.ends_with('#')
        || text.contains("##")
        || text.contains("#.");
    Some(match text {
        "" => Form::Blank,
        "+" => Form::NextLayer,
        _ if text.starts_with('|') || text.starts_with("//") => return None,
        _ if after_hash.is_some_and(|rest| rest.split_whitespace().any(is_word)) => Form::Remark,
        _ if is_row => Form::Row,
        _ => Form::Text,
    })
}

pub(super) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
