//! Reads boards and pieces that are drawn as text.

use super::drawing::{Drawing, Row, is_padding};
use super::error::{TilingError, at_most};
use super::piece::default_name;
use super::shape::MAX_CELLS;
use super::{Piece, Shape, parse_copies};
use crate::Multiplicity;
use crate::text::Lines;
use std::collections::HashSet;
use std::io::Read;
use std::str::FromStr;

const MAX_BYTES: usize = 16 << 20;

/// Reads a board: `#` is a cell and `.` is none. A blank line, or a line with a `+`, starts the
/// next layer. A title may come first, and lines that start with `|` or `//` are comments.
///
/// ```
/// let ring = excover::tiling::read_board("###\n#.#\n###\n".as_bytes())?;
/// assert_eq!(ring.cells().len(), 8);
/// # Ok::<(), excover::tiling::TilingError>(())
/// ```
pub fn read_board(input: impl Read) -> Result<Shape, TilingError> {
    let mut drawing = Drawing::default();
    each_line(input, |number, line| match line {
        Line::Row(row) => drawing.push(number, &row),
        Line::Text(text) if drawing.is_started() => {
            Err(syntax(number, format!("expected a row of # and . but found {}", quoted(text))))
        }
        Line::Text(_) | Line::Blank | Line::NextLayer => {
            drawing.end_layer();
            Ok(())
        }
    })?;
    drawing.finish()
}

/// Reads a drawing, as [`read_board`] does.
impl FromStr for Shape {
    type Err = TilingError;

    fn from_str(drawing: &str) -> Result<Self, TilingError> {
        read_board(drawing.as_bytes())
    }
}

/// Reads pieces. They are drawn like [boards](read_board), but a blank line starts the next piece,
/// and only `+` the next layer. A line above a drawing may give its name, its
/// [copies](parse_copies) after a colon, or both.
///
/// ```
/// let pieces = excover::tiling::read_pieces("corner: 3\n##\n#.\n\n####\n".as_bytes())?;
/// assert_eq!((pieces[0].name(), pieces[0].copies().max()), ("corner", 3));
/// assert_eq!(pieces[1].shape().cells().len(), 4);
/// # Ok::<(), excover::tiling::TilingError>(())
/// ```
pub fn read_pieces(input: impl Read) -> Result<Vec<Piece>, TilingError> {
    let mut reader = PieceReader::default();
    each_line(input, |number, line| reader.take(number, line))?;
    reader.finish()
}

enum Line<'t> {
    Blank,
    NextLayer,
    Row(Row),
    Text(&'t str),
}

fn each_line(
    input: impl Read,
    mut take: impl FnMut(usize, Line<'_>) -> Result<(), TilingError>,
) -> Result<(), TilingError> {
    let (mut lines, mut bytes) = (Lines::new(input)?, 0);
    while let Some((number, line)) = lines.next_line()? {
        bytes += line.len() + 1;
        at_most(MAX_BYTES, "bytes in a file of drawings", bytes)?;
        // DOS ends a file with Ctrl-Z.
        let line = line.trim_end_matches('\x1a').trim_end();
        let text = line.trim_matches(is_padding);
        let line = match text {
            "" => Line::Blank,
            "+" => Line::NextLayer,
            _ if is_comment(text) => continue,
            _ if is_row(text) => {
                Line::Row(Row::parse(line).map_err(|cause| syntax(number, cause))?)
            }
            _ => Line::Text(text),
        };
        take(number, line)?;
    }
    Ok(())
}

/// People also write comments with `#`, which words tell apart from a row.
fn is_comment(text: &str) -> bool {
    let is_word = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let after_hash = text.strip_prefix("# ").filter(|rest| !rest.starts_with(['#', '.']));
    text.starts_with('|')
        || text.starts_with("//")
        || after_hash.is_some_and(|rest| rest.split_whitespace().any(is_word))
}

/// Whether a line is meant as a row, though it may hold a slip.
fn is_row(text: &str) -> bool {
    text.starts_with(['#', '.', '…'])
        || text.ends_with('#')
        || text.contains("##")
        || text.contains("#.")
}

fn syntax(line: usize, cause: String) -> TilingError {
    TilingError::Syntax { line, cause }
}

fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}

/// The line above a drawing.
struct Heading {
    line: usize,
    name: String,
    copies: Option<Multiplicity>,
}

impl Heading {
    /// `name: copies`, where `name x3` is taken too. Other text after a colon is part of a title.
    fn parse(line: usize, text: &str) -> Result<Self, TilingError> {
        let after_times = || {
            let (name, last) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
            Some((name, last.strip_prefix(['x', '×', '*'])?))
        };
        let is_count = |copies: &str| {
            let word = !copies.contains(char::is_whitespace);
            copies.is_empty()
                || copies.eq_ignore_ascii_case("any")
                || (word && copies.starts_with(|c: char| c.is_ascii_digit() || "-.".contains(c)))
        };
        let split = text.split_once(':').map(|(name, copies)| (name, copies.trim()));
        let split = split.filter(|(_, copies)| is_count(copies));
        let split = split.or_else(|| after_times().filter(|(_, n)| !n.is_empty() && is_count(n)));
        let (name, copies) = split.unwrap_or((text, ""));
        let copies = (!copies.is_empty()).then(|| parse_copies(copies)).transpose();
        let copies = copies.map_err(|error| syntax(line, error.to_string()))?;
        Ok(Self { line, name: name.trim_end_matches([':', ' ', '\t']).into(), copies })
    }

    fn lacks_drawing(&self) -> TilingError {
        syntax(self.line, format!("no drawing of # and . follows {}", quoted(&self.name)))
    }
}

#[derive(Default)]
struct PieceReader {
    pieces: Vec<(Option<Heading>, Shape)>,
    cells: usize,
    heading: Option<Heading>,
    drawing: Drawing,
    /// The line of a `+` that no row has followed yet.
    open_layer: Option<usize>,
}

impl PieceReader {
    fn take(&mut self, number: usize, line: Line<'_>) -> Result<(), TilingError> {
        match line {
            Line::Row(row) => {
                self.open_layer = None;
                self.drawing.push(number, &row)?;
            }
            Line::NextLayer if self.drawing.is_started() => {
                self.open_layer = Some(number);
                self.drawing.end_layer();
            }
            Line::NextLayer => return Err(syntax(number, LOOSE_PLUS.into())),
            Line::Blank => self.end_piece()?,
            Line::Text(text) => {
                self.end_piece()?;
                let earlier = self.heading.replace(Heading::parse(number, text)?);
                // Only the title of the file stands without a drawing.
                let is_title = |text: &Heading| self.pieces.is_empty() && text.copies.is_none();
                if let Some(heading) = earlier.filter(|heading| !is_title(heading)) {
                    return Err(heading.lacks_drawing());
                }
            }
        }
        Ok(())
    }

    fn end_piece(&mut self) -> Result<(), TilingError> {
        if let Some(line) = self.open_layer {
            return Err(syntax(line, LOOSE_PLUS.into()));
        }
        if self.drawing.is_started() {
            let shape = std::mem::take(&mut self.drawing).finish()?;
            self.cells += shape.area();
            self.pieces.push((self.heading.take(), shape));
        }
        at_most(MAX_CELLS, "cells in the pieces", self.cells)
    }

    fn finish(mut self) -> Result<Vec<Piece>, TilingError> {
        self.end_piece()?;
        if self.pieces.is_empty() {
            return Err(TilingError::NoDrawing);
        }
        if let Some(heading) = self.heading {
            return Err(heading.lacks_drawing());
        }
        let headings = self.pieces.iter().filter_map(|(heading, _)| heading.as_ref());
        let taken: HashSet<_> = headings.map(|heading| heading.name.clone()).collect();
        let mut unused = (0..).map(default_name).filter(|name| !taken.contains(name));
        let pieces = self.pieces.into_iter().map(|(heading, shape)| {
            let (name, copies) = heading.map(|h| (h.name, h.copies)).unwrap_or_default();
            let name = Some(name).filter(|name| !name.is_empty()).or_else(|| unused.next());
            Piece::new(name.unwrap_or_default(), shape)
                .with_copies(copies.unwrap_or(Multiplicity::ONCE))
        });
        Ok(pieces.collect())
    }
}

const LOOSE_PLUS: &str = "a + must stand directly between two layers of a piece";
