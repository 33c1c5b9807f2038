//! Writes a matrix.

use super::cells::{could_be_in_a_row, is_clearly_a_header};
use crate::format::error::{cannot_hold, quoted};
use crate::format::names::{item_names, refuse_hidden_rules};
use crate::format::{WriteError, spreadsheet_text};
use crate::model::Matrix;
use crate::{Multiplicity, Problem, limits};
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

/// Writes a problem as [`Target::Matrix`](crate::format::Target::Matrix) describes.
pub fn write_matrix<I: Display, C>(
    problem: &Problem<I, C>,
    output: impl Write,
) -> Result<(), WriteError> {
    let matrix = problem.matrix();
    let names = item_names(problem, "a matrix", |name| {
        (name.trim() != name).then_some("starts or ends with a space")
    })?;
    refuse_hidden_rules(problem, "a matrix", true)?;
    let header = header(&names)?;
    let losses = losses(matrix, &names, header.len());
    if !losses.is_empty() {
        return cannot_hold("a matrix", losses.join(", or "));
    }

    let mut output = BufWriter::new(output);
    output.write_all(&header)?;
    let mut row = b"0,".repeat(names.len());
    row[2 * names.len() - 1] = b'\n';
    for option in matrix.options() {
        matrix.row(option).iter().for_each(|entry| row[2 * entry.index()] = b'1');
        output.write_all(&row)?;
        matrix.row(option).iter().for_each(|entry| row[2 * entry.index()] = b'0');
    }
    Ok(output.flush()?)
}

/// Quotes the names unless all are plain, so that none starts a comment or another format.
fn header(names: &[String]) -> io::Result<Vec<u8>> {
    let plain = names.concat().chars().all(|c| c.is_alphanumeric() || "_.-".contains(c));
    let style = if plain { csv::QuoteStyle::Never } else { csv::QuoteStyle::Always };
    let mut writer = csv::WriterBuilder::new().quote_style(style).from_writer(Vec::new());
    writer.write_record(names)?;
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

fn losses(matrix: &Matrix, names: &[String], header_bytes: usize) -> Vec<String> {
    let such_as = |what: &str, index: usize| format!("{what} (such as {})", quoted(&names[index]));
    let bounded = matrix.multiplicities().iter().position(|&times| times != Multiplicity::ONCE);
    let has_secondary = matrix.primary_count() < names.len();
    let is_formula = |name: &String| spreadsheet_text(name) != *name;
    let is_punctuation =
        |name: &String| name.chars().all(|c| c.is_whitespace() || ",;\"".contains(c));
    let bytes = header_bytes as u64 + 2 * names.len() as u64 * matrix.option_count() as u64;
    let losses = [
        has_secondary.then(|| such_as("secondary items", matrix.primary_count())),
        (matrix.entry_bound() > names.len()).then(|| "colours".into()),
        matrix.has_weights().then(|| "weights".into()),
        bounded.map(|index| such_as("items with bounds", index)),
        matrix.options().any(|option| matrix.cost(option) != 0).then(|| "costs".into()),
        (matrix.option_count() == 0).then(|| "a problem without options".into()),
        (!is_clearly_a_header(names)).then(|| "item names that look like a row of cells".into()),
        (names.len() == 1 && could_be_in_a_row(&names[0]))
            .then(|| such_as("a lone item name that looks like a row", 0)),
        names.iter().position(is_punctuation).map(|at| such_as("names of mere punctuation", at)),
        (names.iter().position(is_formula))
            .map(|at| such_as("names that a spreadsheet would run as a formula", at)),
        (bytes > limits::FILE_BYTES || header_bytes > limits::LINE_BYTES)
            .then(|| format!("so large a problem: its {bytes} bytes would not read back")),
    ];
    losses.into_iter().flatten().collect()
}
