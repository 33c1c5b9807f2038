//! 0/1 programs in MPS, LP and OPB files. A variable is an option, and a row is an item.

mod colors;
mod cover;
#[cfg(feature = "mip")]
mod mip;
mod opb;

use super::source::{Line, Source};
use super::{Decimal, Document, Format, ReadError};
use indexmap::IndexMap;
use std::collections::VecDeque;

#[derive(Default)]
struct Program {
    variables: IndexMap<String, Variable, foldhash::fast::RandomState>,
    rows: Vec<Row>,
    /// The constant term of the objective.
    constant: Decimal,
    maximizes: bool,
}

#[derive(Clone, Copy)]
struct Variable {
    cost: Decimal,
    /// Both are whole, or infinite.
    lower: f64,
    upper: f64,
}

/// `min <= terms <= max`
struct Row {
    name: String,
    line: usize,
    /// Variables and their coefficients.
    terms: Vec<(usize, i128)>,
    min: Option<i128>,
    max: Option<i128>,
}

impl Variable {
    fn binary() -> Self {
        Self { cost: Decimal::default(), lower: 0.0, upper: 1.0 }
    }
}

/// The format that the first lines show.
pub(super) fn announced(sample: &VecDeque<Line>) -> Option<Format> {
    let lines = || sample.iter().map(|line| line.text.trim());
    let first = lines().find(|line| !line.starts_with(['*', '\\']));
    let word = first.and_then(|it| it.split_whitespace().next()).unwrap_or("").to_lowercase();
    let has = |starts: &[&str]| {
        lines().any(|it| starts.iter().any(|start| it.to_lowercase().starts_with(start)))
    };
    let senses = ["minimize", "maximize", "minimise", "maximise", "minimum", "maximum"];
    let is_constraint =
        |line: &str| line.ends_with(';') && line.contains('x') && line.contains('=');
    if lines().next()?.starts_with("* #variable=")
        || word.starts_with("min:")
        || first.is_some_and(is_constraint)
    {
        Some(Format::Opb)
    } else if senses.contains(&&*word)
        || ["min", "max"].contains(&&*word) && has(&["st", "s.t.", "subject", "obj"])
    {
        Some(Format::Lp)
    } else {
        let starts = ["name", "rows", "objsense"].contains(&&*word);
        (starts && lines().any(|line| line == "ROWS")).then_some(Format::Mps)
    }
}

pub(super) fn read(source: Source<'_>, format: Format) -> Result<Document, ReadError> {
    let program = match format {
        Format::Opb => opb::read(source)?,
        #[cfg(feature = "mip")]
        _ => mip::read(source, format)?,
        #[cfg(not(feature = "mip"))]
        _ => {
            return Err(ReadError::in_file(
                "this build reads no MPS or LP files; `excover convert --to json` converts them",
            ));
        }
    };
    program.into_cover(format)
}
