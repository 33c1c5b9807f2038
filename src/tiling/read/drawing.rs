//! Collects the rows of one drawing.

use super::lines::{DOWN, Line, UP};
use super::row::{Row, Style, is_plain};
use crate::tiling::error::{TilingError, at_most};
use crate::tiling::geometry::grid::{Cell, Grid};
use crate::tiling::geometry::shape::{MAX_CELLS, Shape};
use num_integer::gcd;
use std::cmp::Ordering;

const SPACES: &str = "the marks do not line up: draw an empty place as . and not as a space";
const HEX_ROWS: &str = "the hexagons do not line up: put a space between two in a row, and shift \
                        each row by one character from the row above";

/// A mark, and where in the file it is.
pub(super) struct Drawn<'t> {
    pub text: &'t str,
    pub line: &'t Line,
    at: usize,
}

struct Placed<'t> {
    line: &'t Line,
    row: Row<'t>,
    /// Which group of rows it is in, and which row of that group it is.
    group: usize,
    number: usize,
}

pub(super) struct Drawing<'t> {
    grid: Grid,
    rows: Vec<Placed<'t>>,
    group: usize,
    number: usize,
    places: usize,
}

impl<'t> Drawing<'t> {
    pub fn new(grid: Grid) -> Self {
        Self { grid, rows: Vec::new(), group: 0, number: 0, places: 0 }
    }

    /// If `labelled`, a mark may be a word.
    pub fn push(&mut self, line: &'t Line, labelled: bool) -> Result<(), TilingError> {
        let row = Row::parse(&line.raw, labelled).map_err(|cause| line.error(cause))?;
        if self.grid != Grid::Square && (self.group > 0 || row.marks.iter().any(|it| it.layer > 0))
        {
            let cause = format!("this starts a second layer, which the {} grid lacks", self.grid);
            return Err(line.error(cause));
        }
        self.places += row.marks.len();
        self.rows.push(Placed { line, row, group: self.group, number: self.number });
        self.number += 1;
        at_most(MAX_CELLS, "cells in a drawing", self.places)
    }

    pub fn end_layer(&mut self) {
        self.group += usize::from(std::mem::take(&mut self.number) > 0);
    }

    /// Turns the positions of characters into columns, and returns the first line in which a space
    /// stands for an empty place.
    fn align_characters(&mut self) -> Option<&'t Line> {
        let mut rows: Vec<_> =
            self.rows.iter_mut().filter(|it| it.row.style == Style::Characters).collect();
        let columns = || rows.iter().flat_map(|it| &it.row.marks).map(|mark| mark.column);
        let left = columns().min()?;
        let pitch = columns().fold(0, |pitch, column| gcd(pitch, column - left)).max(1);
        rows.iter_mut()
            .flat_map(|it| &mut it.row.marks)
            .for_each(|it| it.column = (it.column - left) / pitch);
        let first_gap =
            |row: &Row<'_>| row.marks.iter().enumerate().position(|(at, it)| it.column != at);
        // A picture leaves one place free between layers that stand side by side.
        let (width, places) = (first_gap(&rows[0].row).unwrap_or(0), rows[0].row.marks.len());
        let is_layered = |row: &Row<'_>| {
            row.marks.len() == places
                && row.marks.iter().enumerate().all(|(at, it)| it.column == at + at / width)
        };
        if self.grid == Grid::Square
            && pitch == 2
            && width > 1
            && places % width == 0
            && rows.iter().all(|it| is_layered(&it.row))
        {
            for mark in rows.iter_mut().flat_map(|it| &mut it.row.marks) {
                (mark.layer, mark.column) = (mark.column / (width + 1), mark.column % (width + 1));
            }
            return None;
        }
        rows.iter().find(|it| first_gap(&it.row).is_some()).map(|it| it.line)
    }

    /// Words may be aligned on the right, which shifts them by less than a place. Among hexagons
    /// the shift is half a place.
    fn align_words(&mut self) -> Result<(), TilingError> {
        let (mut above, mut shift) = (None::<usize>, 4 * MAX_CELLS);
        for Placed { line, row, .. } in
            self.rows.iter_mut().filter(|it| it.row.style == Style::Words)
        {
            let indent = line.raw.chars().take_while(|symbol| symbol.is_whitespace()).count();
            if self.grid == Grid::Hex {
                match above.replace(indent).map(|above| indent.cmp(&above)) {
                    Some(Ordering::Equal) => return Err(line.error(HEX_ROWS)),
                    Some(Ordering::Less) => shift -= 1,
                    Some(Ordering::Greater) | None => shift += 1,
                }
                row.marks.iter_mut().for_each(|mark| mark.column = shift + 2 * mark.column);
            } else if above.get_or_insert(indent).abs_diff(indent) > 2 {
                return Err(line.error(SPACES));
            }
        }
        Ok(())
    }

    /// The shape, with the mark in each cell.
    pub fn finish(mut self) -> Result<(Shape, Vec<(Cell, Drawn<'t>)>), TilingError> {
        let first_line = self.rows.first().ok_or(TilingError::NoDrawing)?.line;
        let with_spaces = if self.grid == Grid::Hex { None } else { self.align_characters() };
        self.align_words()?;
        let (mut cells, mut marks, mut first_layer) = (Vec::new(), Vec::new(), 0);
        for group in self.rows.chunk_by(|one, next| one.group == next.group) {
            let layers = |it: &Placed<'_>| it.row.marks.last().map_or(1, |last| last.layer + 1);
            for it @ Placed { line, row, number, .. } in group {
                if layers(it) != layers(&group[0]) {
                    return Err(line.error(SPACES));
                }
                for mark in row.marks.iter().filter(|mark| mark.text != ".") {
                    cells.push([first_layer + mark.layer, *number, mark.column]);
                    marks.push(Drawn { text: mark.text, line, at: mark.at });
                }
            }
            first_layer += layers(&group[0]);
        }
        if cells.is_empty() {
            return Err(first_line.error("this drawing has no #"));
        }
        // Each mark that fixes a parity must fix the same one.
        let parity = |(&[_, row, column], mark): (&[usize; 3], &Drawn<'t>)| {
            let flipped = match self.grid {
                Grid::Hex => false,
                Grid::Triangle if mark.text.starts_with(UP) => false,
                Grid::Triangle if mark.text.starts_with(DOWN) => true,
                _ => return None,
            };
            Some(((row + column + usize::from(flipped)) % 2, mark.line))
        };
        let mut parities = cells.iter().zip(&marks).filter_map(parity);
        let shift = parities.next().map_or(0, |(first, _)| first);
        if let Some((_, line)) = parities.find(|&(other, _)| other != shift) {
            let turns = "triangles must point up and down in turn, along rows and columns";
            return Err(line.error(if self.grid == Grid::Hex { HEX_ROWS } else { turns }));
        }
        cells.iter_mut().for_each(|cell| cell[2] += shift);
        let (shape, cells) = Shape::with_images(self.grid, &cells)?;
        // Beside dots, a space is a slip. Between separate parts, it may divide two pieces. Before
        // triangles, it may or may not turn them.
        let is_clear = || {
            marks.len() == self.places
                && shape.is_connected()
                && (self.grid == Grid::Square || marks[0].text != "#")
        };
        match with_spaces.filter(|_| !is_clear()) {
            Some(line) => Err(line.error(SPACES)),
            None => Ok((shape, cells.into_iter().zip(marks).collect())),
        }
    }

    /// The shape of a drawing that has one mark throughout, and that mark if it is a letter.
    pub fn finish_uniform(self) -> Result<(Shape, Option<&'t str>), TilingError> {
        let (shape, marks) = self.finish()?;
        let texts = || marks.iter().map(|(_, mark)| mark.text);
        let letter = texts().next().filter(|_| !texts().any(is_plain));
        let is_stray =
            |text| letter.map_or(text == "-" || !is_plain(text), |letter| text != letter);
        match marks.iter().find(|(_, mark)| is_stray(mark.text)) {
            Some((_, Drawn { text, line, at })) => {
                let cell = letter.unwrap_or("#");
                Err(line.error(format!("'{text}' in column {at} is neither {cell} nor .")))
            }
            None => Ok((shape, letter)),
        }
    }
}
