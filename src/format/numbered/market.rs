//! Reads Matrix Market files, sparse or dense. Rows are options.

use super::words::Words;
use crate::format::draft::{repeated, within};
use crate::format::error::quoted;
use crate::format::source::{Line, Source};
use crate::format::style::Style;
use crate::format::{Document, Format, ReadError, numbers};
use crate::limits;
use crate::model::Lists;

const BANNER: &str = "%%matrixmarket";

pub(super) fn is_banner(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case(BANNER))
}

/// How the entries are written. Without a banner they are coordinates, with or without values.
#[derive(Default)]
struct Kind {
    is_dense: bool,
    needs_values: bool,
    /// Only one triangle is written.
    is_symmetric: bool,
}

impl Kind {
    fn of(Line { number, text }: &Line) -> Result<Self, ReadError> {
        let mut kind = Self::default();
        for word in text.split_whitespace().filter(|_| is_banner(text)) {
            match &*word.to_ascii_lowercase() {
                BANNER | "matrix" | "coordinate" | "pattern" | "general" => {}
                "integer" | "unsigned-integer" | "real" | "double" => kind.needs_values = true,
                "array" => kind.is_dense = true,
                "symmetric" => kind.is_symmetric = true,
                _ => {
                    let cause =
                        format_args!("{} is no kind of matrix of zeros and ones", quoted(word));
                    return Err(ReadError::at(*number, cause));
                }
            }
        }
        Ok(kind)
    }
}

pub(in crate::format) fn read(source: Source<'_>) -> Result<Document, ReadError> {
    let kind = Kind::of(&source.sample[0])?;
    let mut words = Words::new(source, |line| line.trim_start().starts_with('%'), false);
    words.next_line()?;
    let line = words.cursor.line();
    let rows = words.number("the number of rows", 0, limits::OPTIONS)?;
    let columns = words.items()?;
    if kind.is_symmetric && rows != columns {
        return Err(words.cursor.error("a symmetric matrix must be square"));
    }
    let ones = read_ones(&mut words, &kind, rows, columns)?;
    let by_row = Lists::grouped(rows, ones.iter().map(|&(row, column)| (row as usize, column)));
    drop(ones);
    for (items, row) in by_row.iter().zip(1..) {
        if let Some(column) = repeated(items) {
            let cause = format_args!("row {row}, column {} is given twice", column + 1);
            return Err(ReadError::in_file(cause));
        }
        words.draft.add_row(line, items.iter().copied(), 0.into())?;
    }
    words.draft.finish(Format::MatrixMarket, Style::plain())
}

/// The row and column of each one, from 0.
fn read_ones(
    words: &mut Words<'_>,
    kind: &Kind,
    rows: usize,
    columns: usize,
) -> Result<Vec<(u32, u32)>, ReadError> {
    let first_row = |column| if kind.is_symmetric { column } else { 0 };
    let mut places =
        (0..columns).flat_map(|column| (first_row(column)..rows).map(move |row| (row, column)));
    let entries = match kind.is_dense {
        true => (0..columns).map(|column| rows - first_row(column)).fold(0, usize::saturating_add),
        false => words.number("the number of entries", 0, limits::LINES)?,
    };
    let value = |word: &str| {
        numbers::value(word).ok_or_else(|| format!("the value {} is not 0 or 1", quoted(word)))
    };
    let mut ones = Vec::new();
    for entry in 0..entries {
        if !words.next_line()? {
            return Err(words
                .cursor
                .error(format_args!("the file ends after {entry} of its {entries} entries")));
        }
        let (row, column) = match kind.is_dense.then(|| places.next()).flatten() {
            Some(place) => place,
            None => {
                (words.number("a row", 1, rows)? - 1, words.number("a column", 1, columns)? - 1)
            }
        };
        let has_value = kind.needs_values || !words.cursor.rest().is_empty();
        if !has_value || words.next("a value", value)? {
            ones.push((row as u32, column as u32));
            ones.extend(
                (kind.is_symmetric && row != column).then_some((column as u32, row as u32)),
            );
            within(ones.len(), limits::ENTRIES, "matrix entries").map_err(ReadError::in_file)?;
        }
    }
    if words.next_line()? {
        return Err(words
            .cursor
            .error(format_args!("more follows the {entries} entries that the file announces")));
    }
    Ok(ones)
}
