//! Hands an input to the reader of its format.

use super::source::{Capped, Source};
use super::{Document, Format, ReadError, detect, dlx, json, lists, matrix, numbered, program};
use crate::text;
use std::io::{Cursor, Read};

/// How much of an input is searched for the start of JSON.
const OPENING_BYTES: u64 = 4096;

impl Document {
    /// Reads a problem, telling its format from its content. `input` needs no buffer.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        ReadOptions::new().read(input)
    }

    /// Reads a problem in a known format.
    pub fn read_as(input: impl Read, format: Format) -> Result<Self, ReadError> {
        ReadOptions::new().format(format).read(input)
    }
}

/// Says what a file's content leaves open.
///
/// ```
/// use excover::format::ReadOptions;
///
/// let document = ReadOptions::new().cost_column("pay").read("a,b,pay\n1,1,7\n".as_bytes())?;
/// assert_eq!(document.problem().options().next().unwrap().cost(), 7);
/// # Ok::<(), excover::format::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    format: Option<Format>,
    cost_column: Option<String>,
}

impl ReadOptions {
    /// Leaves everything to the content.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the format.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Names the column that holds the costs. The input must then be a matrix with a row of names.
    pub fn cost_column(self, name: impl Into<String>) -> Self {
        Self { cost_column: Some(name.into()), ..self }
    }

    /// Reads a problem. `input` needs no buffer.
    pub fn read(&self, input: impl Read) -> Result<Document, ReadError> {
        let cost_column = self.cost_column.as_deref();
        let format = self.format.or(cost_column.and(Some(Format::Matrix)));
        if cost_column.is_some() && format != Some(Format::Matrix) {
            return Err(ReadError::in_file("only a matrix has a column of costs"));
        }
        let (mut input, mut opening) = (text::decoded(input)?, Vec::new());
        input.by_ref().take(OPENING_BYTES).read_to_end(&mut opening)?;
        let is_stored = match format {
            None => detect::is_stored(&opening) == Some(true),
            Some(format) => format == Format::Json && detect::is_stored(&opening) != Some(false),
        };
        // A terminal that has signalled the end must not be asked again.
        let rest = if (opening.len() as u64) < OPENING_BYTES { 0 } else { u64::MAX };
        let mut input = Capped::new(Cursor::new(opening).chain(input.take(rest)));
        if is_stored {
            return json::read(&mut input);
        }
        let source = Source::new(input)?;
        match format.map_or_else(|| detect::format(&source.sample), Ok)? {
            Format::Dlx => dlx::read(source),
            Format::Matrix if cost_column.is_none() && lists::opens(&source.sample) => {
                lists::read(source, Some(lists::Meaning::Rows))
            }
            Format::Matrix => matrix::read(source, cost_column),
            Format::Json => lists::read(source, None),
            Format::Lists => lists::read(source, format.and(Some(lists::Meaning::Sets))),
            Format::OrLibrary => numbered::read_or_library(source),
            Format::MatrixMarket => numbered::read_matrix_market(source),
            Format::Ec => numbered::read_ec(source),
            format @ (Format::Mps | Format::Lp | Format::Opb) => program::read(source, format),
        }
    }
}
