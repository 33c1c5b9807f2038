//! Tells the formats apart by their first lines.

use super::source::{Line, Source};
use super::{Format, ReadError, dlx, lists, matrix, numbered, program};
use crate::model::stored::FIELDS;
use std::collections::VecDeque;

/// Whether an input that starts with `opening` is meant to be the stored form of a problem, and not
/// other JSON. `None` if it is no JSON at all, like the DLX name `{1,2}`.
pub(super) fn is_stored(opening: &[u8]) -> Option<bool> {
    let bytes: Vec<u8> =
        opening.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let text = String::from_utf8_lossy(&bytes);
    match bytes[..] {
        [b'{'] | [b'{', b'}'] => Some(true),
        [b'{', b'"', ..] => {
            Some(FIELDS.iter().any(|field| text.contains(&format!("\"{field}\":"))))
        }
        [b'{' | b'[', ..] => Some(false),
        _ => None,
    }
}

/// Picks the format in which more of the sample makes sense, so that a flawed file gets the error
/// of the format that it was meant to be.
pub(super) fn format(sample: &VecDeque<Line>) -> Result<Format, ReadError> {
    if sample.front().is_none_or(|line| dlx::is_comment(&line.text)) {
        return Ok(Format::Dlx);
    }
    let as_dlx = dlx::Fit::of(sample);
    let (options, whole_dlx) = as_dlx.map_or((0, false), |fit| (fit.options, fit.is_whole));
    let is_dlx = whole_dlx && options > 0;
    if !is_dlx {
        if let Some(format) = numbered::announced(sample).or_else(|| program::announced(sample)) {
            return Ok(format);
        } else if lists::opens(sample) {
            return Ok(Format::Lists);
        }
        refuse_foreign(sample, options)?;
    }
    let table = matrix::read(Source::of_sample(sample), None).ok();
    if table.is_none() && !is_dlx && numbered::could_be_or_library(sample) {
        return Ok(Format::OrLibrary);
    }
    let Some((rows, is_punctuated)) = matrix::rows_in(sample) else { return Ok(Format::Dlx) };
    let is_matrix = match table {
        _ if as_dlx.is_none() => true,
        // Nobody calls an item `1,0`.
        Some(table) if is_dlx && is_punctuated => table.warnings().is_empty(),
        Some(_) if is_dlx => return Err(ReadError::ambiguous()),
        Some(_) => options == 0 || rows > 0,
        None => !whole_dlx && (rows > options || options == 0 && is_punctuated),
    };
    Ok(if is_matrix { Format::Matrix } else { Format::Dlx })
}

/// Names text that is easily taken for a problem, with what to do.
fn refuse_foreign(sample: &VecDeque<Line>, options: usize) -> Result<(), ReadError> {
    let is_entry = |text: &str| {
        let (row, column) = text.strip_prefix('(')?.split_once(")\t")?.0.split_once(", ")?;
        row.parse::<u32>().and(column.parse::<u32>()).ok()
    };
    for (index, Line { number, text }) in sample.iter().enumerate() {
        let cause = match text.trim() {
            text if is_entry(text).is_some() => {
                "this is a sparse matrix as SciPy prints it, which may leave entries out; save it with scipy.io.mmwrite"
            }
            text if text.starts_with("p cnf ") || text.starts_with("p wcnf ") => {
                "this is a formula in DIMACS CNF, and no exact-cover problem; give it to a SAT solver"
            }
            text if index == 0
                && ["<?xml", "<!DOCTYPE", "<html"].iter().any(|it| text.starts_with(it)) =>
            {
                "this is XML or HTML; save the table as CSV"
            }
            text if options == 0
                && text.contains(" ... ")
                && text.contains(['0', '1'])
                && !text.contains([',', ';', '\t']) =>
            {
                "`...` shows that the matrix was printed with parts left out; save all of it"
            }
            text if text.starts_with("```") => {
                "this is a Markdown fence; delete it, and the one that matches it"
            }
            _ => continue,
        };
        return Err(ReadError::at(*number, cause));
    }
    Ok(())
}
