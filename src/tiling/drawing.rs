//! Collects the rows of one drawing of `#` and `.`.

use super::error::{TilingError, at_most};
use super::shape::{MAX_CELLS, Shape};

/// What spreadsheets put between cells.
const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// One line of a drawing.
pub(super) struct Row {
    /// For each column, whether it has a cell.
    marks: Vec<bool>,
    /// The spaces before the first mark.
    indent: usize,
    /// The spaces between two marks, if there are two.
    spacing: Option<usize>,
}

impl Row {
    /// Reads marks that stand together, evenly spaced, or one in each field of a spreadsheet.
    pub fn parse(line: &str) -> Result<Self, String> {
        if let Some(marks) = fields(line) {
            return Ok(Self { marks, indent: 0, spacing: None });
        }
        let mut row = Self { marks: Vec::new(), indent: 0, spacing: None };
        let mut spaces = 0;
        for (column, symbol) in (1..).zip(line.chars()) {
            match symbol {
                '#' | '.' | '…' => {
                    if row.marks.is_empty() {
                        row.indent = spaces;
                    } else if *row.spacing.get_or_insert(spaces) != spaces {
                        return Err(SPACES.into());
                    }
                    // Word processors turn three dots into one character.
                    let repeats = if symbol == '…' { 3 } else { 1 };
                    row.marks.extend(std::iter::repeat_n(symbol == '#', repeats));
                    spaces = 0;
                }
                _ if symbol.is_whitespace() => spaces += 1,
                _ => return Err(format!("{symbol:?} in column {column} is neither # nor .")),
            }
        }
        Ok(row)
    }
}

const SPACES: &str = "the marks do not line up: draw an empty place as . and not as a space";

fn fields(line: &str) -> Option<Vec<bool>> {
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter))?;
    let mark = |field: &str| match field.trim().trim_matches('"') {
        "#" => Some(true),
        "." | "" => Some(false),
        _ => None,
    };
    line.split(delimiter).map(mark).collect()
}

/// Whether a character says nothing at the end of a line: a space, or what a spreadsheet adds.
pub(super) fn is_padding(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '"' || DELIMITERS.contains(&symbol)
}

#[derive(Default)]
pub(super) struct Drawing {
    cells: Vec<[usize; 3]>,
    layer: usize,
    row: usize,
    indent: Option<usize>,
    spacing: Option<usize>,
    /// The number of its first line.
    start: Option<usize>,
}

impl Drawing {
    pub fn is_started(&self) -> bool {
        self.start.is_some()
    }

    pub fn push(&mut self, line: usize, row: &Row) -> Result<(), TilingError> {
        // A space might stand for an empty place, unless all rows have the same ones.
        let lines_up = *self.indent.get_or_insert(row.indent) == row.indent
            && row.spacing.is_none_or(|spacing| *self.spacing.get_or_insert(spacing) == spacing);
        if !lines_up {
            return Err(TilingError::Syntax { line, cause: SPACES.into() });
        }
        let columns = (0..row.marks.len()).filter(|&column| row.marks[column]);
        self.cells.extend(columns.take(MAX_CELLS + 1).map(|column| [self.layer, self.row, column]));
        self.row += 1;
        self.start.get_or_insert(line);
        at_most(MAX_CELLS, "cells in a drawing", self.cells.len())
    }

    pub fn end_layer(&mut self) {
        if self.row > 0 {
            (self.layer, self.row, self.indent) = (self.layer + 1, 0, None);
        }
    }

    pub fn finish(self) -> Result<Shape, TilingError> {
        let line = self.start.ok_or(TilingError::NoDrawing)?;
        if self.cells.is_empty() {
            return Err(TilingError::Syntax { line, cause: "this drawing has no #".into() });
        }
        Shape::new(self.cells)
    }
}
