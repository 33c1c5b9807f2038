//! Splits one line of a drawing into its marks.

use super::lines::{DELIMITERS, DOWN, UP, quoted};
use crate::tiling::geometry::shape::MAX_CELLS;

/// A place in a row, which may be empty.
pub(super) struct Mark<'t> {
    /// Counts the layers that stand side by side, where bars separate them.
    pub layer: usize,
    /// Among characters, this counts the spaces too.
    pub column: usize,
    pub text: &'t str,
    /// Which character, field or word of the line it is, from 1.
    pub at: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Characters,
    /// One in each field of a spreadsheet.
    Fields,
    Words,
}

pub(super) struct Row<'t> {
    pub style: Style,
    pub marks: Vec<Mark<'t>>,
}

impl<'t> Row<'t> {
    /// If `labelled`, a mark may be a word.
    pub fn parse(line: &'t str, labelled: bool) -> Result<Self, String> {
        match Self::of_fields(line, labelled) {
            Some(row) => Ok(row),
            None if labelled => Self::of_words(line),
            None => Self::of_characters(line.trim_end_matches(DELIMITERS).trim_matches('"')),
        }
    }

    /// The distance between the first two characters.
    pub fn spacing(&self) -> Option<usize> {
        let [first, second, ..] = &self.marks[..] else { return None };
        (self.style == Style::Characters).then(|| second.column - first.column)
    }

    fn of_fields(line: &'t str, labelled: bool) -> Option<Self> {
        let delimiter = DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter))?;
        let mark = |(column, field): (usize, &'t str)| {
            let text = field.trim().trim_matches('"');
            // A tab may also indent a row of words.
            let is_label = labelled && is_label(text) && !(delimiter == '\t' && text.contains(' '));
            (text.is_empty() || is_mark(text) || is_label).then_some(Mark {
                layer: 0,
                column,
                text,
                at: column + 1,
            })
        };
        let marks = line.split(delimiter).enumerate().take(MAX_CELLS + 1).map(mark);
        let marks = marks.filter(|mark| mark.as_ref().is_none_or(|it| !it.text.is_empty()));
        Some(Self { style: Style::Fields, marks: marks.collect::<Option<_>>()? })
    }

    fn of_words(line: &'t str) -> Result<Self, String> {
        let (mut marks, mut layer, mut column) = (Vec::new(), 0, 0);
        for (at, text) in (1..=MAX_CELLS + 1).zip(line.split_whitespace()) {
            if text == "|" {
                (layer, column) = (layer + 1, 0);
            } else if is_mark(text) || is_label(text) {
                marks.push(Mark { layer, column, text, at });
                column += 1;
            } else {
                return Err(format!("{} is neither a label, # nor .", quoted(text)));
            }
        }
        Ok(Self { style: Style::Words, marks })
    }

    fn of_characters(line: &'t str) -> Result<Self, String> {
        let (mut marks, mut column) = (Vec::new(), 0);
        for (at, (start, symbol)) in (1..).zip(line.char_indices()) {
            // Word processors turn three dots into one character.
            let (text, places) = if symbol == '…' {
                (".", 3)
            } else {
                (&line[start..start + symbol.len_utf8()], 1)
            };
            if !is_mark(text) && !symbol.is_whitespace() {
                return Err(format!("{symbol:?} in column {at} is neither # nor ."));
            }
            let columns = (column..column + places).filter(|_| is_mark(text));
            marks.extend(columns.map(|column| Mark { layer: 0, column, text, at }));
            column += places;
            if marks.len() > MAX_CELLS {
                break;
            }
        }
        Ok(Self { style: Style::Characters, marks })
    }
}

/// Whether a mark is a cell and says nothing more, except perhaps which way it points.
pub(super) fn is_plain(text: &str) -> bool {
    ["#", "-"].contains(&text)
        || text.parse().is_ok_and(|c: char| UP.contains(&c) || DOWN.contains(&c))
}

/// Whether the text is one character that can stand in a row.
pub(super) fn is_mark(text: &str) -> bool {
    text == "." || is_plain(text) || text.parse().is_ok_and(char::is_alphanumeric)
}

pub(super) fn is_label(text: &str) -> bool {
    !is_mark(text)
        && !text.contains('#')
        && (text.contains(char::is_alphanumeric) || opened(text).is_some())
}

/// The label of an open cell.
pub(super) fn opened(text: &str) -> Option<&str> {
    text.strip_prefix('[')?.strip_suffix(']')
}
