//! Reads the cages of a Killer Sudoku, as a list, a map of labels or JSON.

use super::error::{ReadError, Warnings, invalid};
use super::tokens;
use crate::sudoku::rules::parse_cell as cell;
use crate::sudoku::{Cage, Size};
use indexmap::IndexMap;
use serde::Deserialize;
use std::io::Read;

/// Far more than any cages need, and an end to an endless input.
const MAX_BYTES: u64 = 1 << 20;

/// A file of cages, as a list, a map or JSON.
///
/// A *list* gives each cage's sum and cells: `3 r1c1 r1c2`, or `3=r1c1+r1c2`. A *map* has a label
/// for each cell of the grid, or `.` outside the cages, and then a sum for each label: `a=3`. In
/// *JSON*, it is a list such as `[{"sum": 3, "cells": [[1, 1], [1, 2]]}]`.
///
/// ```
/// use excover::sudoku::CageFile;
///
/// let map = CageFile::read("aa.. .... .... ....\na=3".as_bytes())?;
/// let list = CageFile::read("3 r1c1 r1c2".as_bytes())?;
/// assert_eq!(map.cages(), list.cages());
/// assert_eq!((map.size().side(), list.size().side()), (4, 9));
/// # Ok::<(), excover::sudoku::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CageFile {
    cages: Vec<Cage>,
    size: Size,
    warnings: Vec<String>,
}

impl CageFile {
    /// Reads any of the forms. [`Rules::cages`](crate::sudoku::Rules::cages) checks the result.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        let text = crate::text::decode(input.take(MAX_BYTES))?;
        let normal = |line: &str| tokens::without_comment(&tokens::normalize(line)).to_owned();
        let unified = text.replace("\r\n", "\n");
        let mut lines: Vec<_> = (1..).zip(unified.split(['\n', '\r']).map(normal)).collect();
        lines.retain(|(_, text)| words(text).next().is_some());
        let has_cell = |text: &str| words(text).any(|word| cell(word).is_some());
        let (mut cages, mut warnings) = (Vec::new(), Warnings::default());
        if text.contains('{') {
            cages = from_json(&text)
                .map_err(|error| invalid(error.line().max(1), error.to_string()))?;
        } else if let Some(first) = lines.iter().position(|(_, text)| has_cell(text)) {
            for (index, (number, text)) in lines.iter().enumerate() {
                // A title or a header starts with a word, and a cage with its sum or a cell.
                if !has_cell(text)
                    && words(text).next().is_some_and(tokens::is_name)
                    && (index < first || !text.contains(|c: char| c.is_ascii_digit()))
                {
                    warnings.ignore(*number, text);
                } else {
                    cages.extend(list(text).map_err(|cause| invalid(*number, cause))?);
                }
            }
        } else {
            return read_map(&lines);
        }
        warnings.close();
        let size = likely_size(&cages.iter().flat_map(Cage::cells).copied().collect::<Vec<_>>());
        Ok(Self { cages, size, warnings: warnings.ready })
    }

    /// The cages, in the order of the file.
    pub fn cages(&self) -> &[Cage] {
        &self.cages
    }

    /// The size of a map, or of the grid that a list covers. For a list that leaves cells out, it is
    /// the least common size from 9x9 up that holds the cages.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The titles that were passed over, each with its line.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// The size that rules on these cells are most likely meant for.
pub fn likely_size(cells: &[(usize, usize)]) -> Size {
    let reach = cells.iter().map(|&(row, column)| row.max(column)).max().unwrap_or(0);
    // Cages with a few cells too many or too few are still meant to cover the grid.
    let covered = Size::with_side(reach).filter(|size| cells.len() * 4 > size.cells() * 3);
    let roomy = || Size::ALL.iter().copied().find(|size| size.side() >= reach.max(9));
    covered.or_else(roomy).unwrap_or_default()
}

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let pieces = tokens::words(text).flat_map(|word| word.split(['(', ')', '[', ']']));
    pieces.filter(|word| !word.is_empty())
}

/// A whole number, which a spreadsheet may write as `7.0`.
pub fn sum(word: &str) -> Option<u32> {
    word.strip_suffix(".0").unwrap_or(word).parse().ok()
}

/// The cages of one line of a list. Each sum stands before its cells, or each one after them.
pub fn list(text: &str) -> Result<Vec<Cage>, String> {
    let mut words: Vec<_> = words(text).collect();
    if words.first().is_some_and(|word| cell(word).is_some()) {
        words.reverse();
    }
    let unknown = |word: &str| format!("\"{word:.20}\" is neither a sum nor a cell such as r1c2");
    // An unknown word also cuts a cage short, and says more than that does.
    if let Some(word) = words.iter().find(|word| cell(word).is_none() && sum(word).is_none()) {
        return Err(unknown(word));
    }
    let cage = |words: &[&str]| {
        let first = words[0];
        let sum = sum(first).filter(|_| first.len() < 10).ok_or_else(|| match cell(first) {
            Some(_) => format!("the cage of {first} has no sum"),
            None => unknown(first),
        })?;
        let cells = words[1..].iter().filter_map(|word| cell(word));
        if words.len() == 1 {
            return Err(format!("the sum {sum} has no cells; write them as r1c1 r1c2"));
        }
        Ok(Cage::new(sum, cells))
    };
    words.chunk_by(|_, next| cell(next).is_some()).map(cage).collect()
}

/// A list of cages in JSON. Rows and columns count from 1, or from 0 if any is 0.
pub fn from_json(text: &str) -> serde_json::Result<Vec<Cage>> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Listed {
        #[serde(alias = "total", alias = "value")]
        sum: u32,
        cells: Vec<(u8, u8)>,
    }
    let cages: Vec<Listed> = serde_json::from_str(text)?;
    let has_zero = cages.iter().flat_map(|cage| &cage.cells).any(|&(a, b)| a == 0 || b == 0);
    let line = |line: u8| usize::from(line) + usize::from(has_zero);
    let cage = |it: Listed| Cage::new(it.sum, it.cells.iter().map(|&(a, b)| (line(a), line(b))));
    Ok(cages.into_iter().map(cage).collect())
}

fn read_map(lines: &[(usize, String)]) -> Result<CageFile, ReadError> {
    let is_sums = |text: &str| {
        let pair: Vec<_> = words(text).collect();
        text.contains(['=', ':']) && pair.len() > 1
            || matches!(pair[..], [label, number] if label.chars().count() == 1 && sum(number).is_some())
    };
    let (sum_lines, map): (Vec<_>, Vec<_>) = lines.iter().partition(|(_, text)| is_sums(text));
    let first_line = map.first().map_or(1, |(number, _)| *number);
    let is_border = |word: &&str| word.chars().all(|c| c == '-') && word.len() > 1;
    let mut labels: Vec<_> =
        map.iter().flat_map(|(_, text)| words(text)).filter(|w| !is_border(w)).collect();
    // The sums may be a grid of their own above the labels, with each in a cell of its cage.
    let has_two_grids = sum_lines.is_empty() && labels.len() * 2 == map.len().pow(2);
    let sums: Vec<_> = labels.drain(..if has_two_grids { labels.len() / 2 } else { 0 }).collect();
    let placed = labels.iter().zip(sums).filter(|(_, sum)| !["-", ".", "0"].contains(sum));
    let mut pairs: Vec<_> = placed.map(|(&label, sum)| (first_line, vec![label, sum])).collect();
    pairs.extend(sum_lines.iter().map(|(line, text)| (*line, words(text).collect())));
    if Size::with_cells(labels.len()).is_none() || labels.iter().all(|label| label.len() > 2) {
        labels = labels.iter().flat_map(|word| word.split_inclusive(|_| true)).collect();
    }
    let size = Size::with_cells(labels.len()).ok_or_else(|| {
        let count = labels.len();
        invalid(first_line, format!(
            "found {count} labels, which make no grid; expected cages such as 3=r1c1+r1c2, or a \
             label for each cell and then sums such as a=3"
        ))
    })?;
    let mut cages = IndexMap::<&str, (Vec<_>, Option<u32>)>::new();
    for (position, label) in labels.into_iter().enumerate().filter(|(_, label)| *label != ".") {
        cages.entry(label).or_default().0.push(size.coordinates(position));
    }
    for (line, words) in &pairs {
        for pair in words.chunks(2) {
            let label = pair[0];
            let number = pair.get(1).and_then(|word| sum(word));
            let cause = match (cages.get_mut(label), number) {
                (None, _) => format!("no cell has the label \"{label:.20}\""),
                (Some((_, Some(_))), _) => format!("cage {label} has a second sum"),
                (_, None) => format!("the sum of cage {label} is not a whole number"),
                (Some((_, sum)), number) => {
                    *sum = number;
                    continue;
                }
            };
            return Err(invalid(*line, cause));
        }
    }
    let cage = |(label, (cells, sum)): (&str, (Vec<_>, Option<u32>))| {
        let cause = || format!("cage {label} has no sum; give it as {label}=SUM below the labels");
        Ok(Cage::new(sum.ok_or_else(|| invalid(first_line, cause()))?, cells))
    };
    let cages = cages.into_iter().map(cage).collect::<Result<_, ReadError>>()?;
    Ok(CageFile { cages, size, warnings: Vec::new() })
}
