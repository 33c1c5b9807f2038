//! A problem together with what its file said.

use super::source::{Capped, Source};
use super::{Format, ReadError, Warning, detect, dlx, json, matrix};
use crate::{OptionId, Problem};
use std::fmt::{self, Display};
use std::io::{Cursor, Read};

/// How much of an input is searched for the start of JSON.
const OPENING_BYTES: u64 = 4096;

/// A problem that was read from a file.
///
/// ```
/// use excover::OptionId;
/// use excover::format::Document;
///
/// let document = Document::read("a b | x\nx\na b x:red |7\n".as_bytes())?;
/// assert_eq!(document.warnings()[0].line(), Some(2)); // no primary item, so it is skipped
///
/// let option = OptionId::new(0);
/// assert_eq!(document.position(option), Some(1));
/// assert_eq!(document.spelling(option).to_string(), "a b x:red |7");
/// # Ok::<(), excover::format::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Document {
    pub(super) problem: Problem<String, usize>,
    /// The input's options, the skipped ones included.
    pub(super) positions: usize,
    pub(super) style: Style,
    pub(super) warnings: Vec<Warning>,
}

/// What it takes, beyond the problem, to spell an option as the input did.
#[derive(Debug)]
pub(super) enum Style {
    Dlx(dlx::CostSpellings),
    Matrix(matrix::RowStyle),
    Json,
}

impl Document {
    /// Reads a problem, telling its format from its content. `input` needs no buffer.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        Self::read_from(input, None)
    }

    /// Reads a problem in a known format.
    pub fn read_as(input: impl Read, format: Format) -> Result<Self, ReadError> {
        Self::read_from(input, Some(format))
    }

    fn read_from(mut input: impl Read, format: Option<Format>) -> Result<Self, ReadError> {
        let mut opening = Vec::new();
        input.by_ref().take(OPENING_BYTES).read_to_end(&mut opening)?;
        let is_json = format.map_or_else(|| detect::is_json(&opening), |it| it == Format::Json);
        // A terminal that has signalled the end must not be asked again.
        let rest = if (opening.len() as u64) < OPENING_BYTES { 0 } else { u64::MAX };
        let mut input = Capped::new(Cursor::new(opening).chain(input.take(rest)));
        if is_json {
            return json::read(&mut input);
        }
        let source = Source::new(input)?;
        match format.map_or_else(|| detect::dlx_or_matrix(&source.sample), Ok)? {
            Format::Matrix => matrix::read(source),
            _ => dlx::read(source),
        }
    }

    /// The problem. The choice of each option is its [`position`](Self::position).
    pub fn problem(&self) -> &Problem<String, usize> {
        &self.problem
    }

    /// The format that was read.
    pub fn format(&self) -> Format {
        match self.style {
            Style::Dlx(_) => Format::Dlx,
            Style::Matrix(_) => Format::Matrix,
            Style::Json => Format::Json,
        }
    }

    /// Where an option stands among the input's options, from 0. Skipped options count.
    /// `None` if the problem has no such option.
    pub fn position(&self, option: OptionId) -> Option<usize> {
        self.problem.option(option).map(|option| *option.choice())
    }

    /// How many of the input's options were skipped, for want of a primary item.
    pub fn skipped(&self) -> usize {
        self.positions - self.problem.options().len()
    }

    /// An option as the input spells it, costs included, on one line and evenly spaced.
    /// It is empty if the problem has no such option.
    pub fn spelling(&self, option: OptionId) -> impl Display + '_ {
        Spelling { document: self, option }
    }

    /// What was passed over or looks doubtful. After the first twenty, the rest are only counted.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

struct Spelling<'d> {
    document: &'d Document,
    option: OptionId,
}

impl Display for Spelling<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(option) = self.document.problem.option(self.option) else { return Ok(()) };
        match &self.document.style {
            Style::Dlx(costs) => costs.spell(&option, f),
            Style::Matrix(style) => style.spell(self.document.problem.matrix(), self.option, f),
            Style::Json => json::spell(option, f),
        }
    }
}
