//! Writes DLX text.

use crate::format::error::quoted;
use crate::format::names::{item_names, unprintable};
use crate::format::{WriteError, matrix};
use crate::model::{Entry, Matrix};
use crate::{Multiplicity, Problem, limits};
use std::fmt::{Display, Write as _};
use std::io::{BufWriter, Write};

/// Writes a problem as DLX text, with each item named as it displays. Choices are left out.
///
/// It refuses, before writing anything, what would not read back: a problem without primary items,
/// two items that display alike, and a name or colour that is empty or has a space, a `|` or (in a
/// name) a `:`.
///
/// ```
/// let mut builder = excover::Builder::new();
/// builder.primary(['a']).times(1..=2);
/// builder.secondary(['x']);
/// builder.option((), ['a']).color('x', "red").cost(7);
///
/// let mut text = Vec::new();
/// excover::format::write_dlx(&builder.build()?, &mut text)?;
/// assert_eq!(text, b"1:2|a | x\na x:red |7\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_dlx<I: Display, C>(
    problem: &Problem<I, C>,
    output: impl Write,
) -> Result<(), WriteError> {
    let matrix = problem.matrix();
    let mut tokens = item_names(problem, "DLX text", |name| {
        splits_token(name).or(name.contains(':').then_some("has a `:`"))
    })?;
    let item_line = item_line(matrix, &tokens)?;
    // An opening comment settles the format, where the names alone might suggest another.
    let needs_comment = item_line.starts_with(['{', '['])
        || tokens.iter().any(|name| matrix::could_be_in_a_row(name));
    add_colored_tokens(problem, &mut tokens)?;

    let mut output = BufWriter::new(output);
    if needs_comment {
        writeln!(output, "| DLX text")?;
    }
    writeln!(output, "{item_line}")?;
    for option in matrix.options() {
        let mut separator = "";
        for entry in matrix.row(option) {
            output.write_all(std::mem::replace(&mut separator, " ").as_bytes())?;
            output.write_all(tokens[entry.index()].as_bytes())?;
        }
        match matrix.cost(option) {
            0 => output.write_all(b"\n")?,
            cost => writeln!(output, " |{cost}")?,
        }
    }
    Ok(output.flush()?)
}

fn splits_token(text: &str) -> Option<&'static str> {
    if text.contains(char::is_whitespace) {
        Some("has a space")
    } else {
        text.contains('|').then_some("has a `|`")
    }
}

fn item_line(matrix: &Matrix, names: &[String]) -> Result<String, WriteError> {
    let mut line = String::new();
    for (index, name) in names.iter().enumerate() {
        // Writing to a `String` cannot fail.
        let _ = match matrix.multiplicities().get(index).copied() {
            None if index == matrix.primary_count() => write!(line, "| {name} "),
            None | Some(Multiplicity::ONCE) => write!(line, "{name} "),
            Some(times) if times.min() == times.max() => write!(line, "{}|{name} ", times.min()),
            Some(times) => write!(line, "{}:{}|{name} ", times.min(), times.max()),
        };
    }
    line.pop();
    if line.len() > limits::LINE_BYTES {
        let limit = limits::LINE_BYTES >> 20;
        return Err(WriteError::Lossy(format!("DLX text cannot hold over {limit} MiB of names")));
    }
    Ok(line)
}

/// Extends the item names to one token for each [`Entry`].
fn add_colored_tokens<I, C>(
    problem: &Problem<I, C>,
    tokens: &mut Vec<String>,
) -> Result<(), WriteError> {
    let matrix = problem.matrix();
    for entry in (matrix.item_count()..matrix.entry_bound()).map(|index| Entry(index as u32)) {
        let color = problem.spell(entry).1.unwrap_or_default();
        if let Some(flaw) = unprintable(color).or_else(|| splits_token(color)) {
            let cause = format!("DLX text cannot hold the colour {}, which {flaw}", quoted(color));
            return Err(WriteError::Lossy(cause));
        }
        tokens.push(format!("{}:{color}", tokens[matrix.item(entry).index()]));
    }
    Ok(())
}
