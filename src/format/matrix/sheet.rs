//! The lines of a table, before anything is known of what its cells mean.

use super::cells::{Separator, Splitter, is_comment, is_filler};
use super::layout::{COST, Layout};
use crate::format::draft::within;
use crate::format::error::quoted;
use crate::format::source::{Capped, Line, Source};
use crate::format::{ReadError, Warning};
use crate::{limits, text};
use std::collections::BTreeMap;
use std::io::Read;

/// A row that goes on over several lines may be this long.
const JOINED_BYTES: usize = 1 << 16;

/// A spreadsheet of your own, read as the command reads a matrix: with any of its separators and
/// encodings, and without titles, comments, empty rows and empty columns.
///
/// ```
/// let sheet = excover::format::Sheet::read("May\nname;wish;\nAnn;off;\nBob\n".as_bytes())?;
/// assert_eq!(sheet.header, ["name", "wish"]);
/// assert_eq!(sheet.rows[1], (4, vec!["Bob".into(), "".into()]));
/// assert_eq!(sheet.warnings[0].to_string(), "line 1: skipped as a title: \"May\"");
/// # Ok::<(), excover::format::ReadError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sheet {
    /// The name of each column.
    pub header: Vec<String>,
    /// Each row's line, and a cell for each column.
    pub rows: Vec<(usize, Vec<String>)>,
    /// The lines that were passed over.
    pub warnings: Vec<Warning>,
}

impl Sheet {
    /// Reads a row of names, and the rows below it. `input` needs no buffer.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        let mut source = Source::new(Capped::new(text::decoded(input)?))?;
        let layout = Layout::of(&source.sample, COST).filter(|it| it.header.is_some());
        let expected = "expected a row of names above other rows, with commas, semicolons or tabs between the cells";
        let layout = layout.ok_or_else(|| ReadError::in_file(expected))?;
        let Top { mut names, titles, mut comments, .. } = Top::take(&mut source, &layout);
        let (mut rows, mut size) = (Vec::new(), 0);
        for_each_row(source, &layout, &mut comments, |line, text| {
            let cells = layout.splitter.split(text);
            let is_named = |at: usize| names.get(at).is_some_and(|name| !name.is_empty());
            let mut strays = cells.iter().enumerate().filter(|(at, _)| !is_named(*at));
            if let Some((at, cell)) = strays.find(|(_, cell)| !cell.is_empty()) {
                let (cell, column) = (quoted(cell), at + 1);
                return Err(format!("{cell} stands in column {column}, which has no name"));
            }
            let named = (0..names.len()).filter(|&at| is_named(at));
            rows.push((line, named.map(|at| cells.get(at).unwrap_or_default().into()).collect()));
            size += text.len() + names.len() * size_of::<String>();
            within(size, limits::NAME_BYTES, "bytes in its cells")
        })?;
        names.retain(|name| !name.is_empty());
        let warnings = titles.into_iter().map(|(line, text)| Warning::new(Some(line), text));
        Ok(Self { header: names, rows, warnings: warnings.collect() })
    }
}

/// What stands above the first row.
#[derive(Default)]
pub(super) struct Top {
    pub names: Vec<String>,
    /// The line of the header, or else of the first row.
    pub line: usize,
    /// A line and a warning for each.
    pub titles: Vec<(usize, String)>,
    pub comments: Comments,
}

/// For each number of cells that a comment below the header has, the line of the first.
pub(super) type Comments = BTreeMap<usize, usize>;

impl Top {
    pub fn take(source: &mut Source<'_>, layout: &Layout) -> Self {
        let mut top = Self { line: source.sample[layout.first_row].number, ..Self::default() };
        for (index, Line { number, text }) in source.sample.drain(..layout.first_row).enumerate() {
            if Some(index) == layout.header {
                (top.names, top.line) = (header(&text, layout), number);
            } else if !is_filler(&text) {
                top.titles.push((number, format!("skipped as a title: {}", quoted(text.trim()))));
            } else if is_comment(&text) && layout.header.is_some_and(|header| header < index) {
                top.comments.entry(layout.splitter.split(&text).len()).or_insert(number);
            }
        }
        top
    }
}

fn header(line: &str, layout: &Layout) -> Vec<String> {
    let split =
        |separator| Vec::from_iter(Splitter::new(separator).split(line).iter().map(String::from));
    let mut names = match layout.splitter.separator {
        // Rows without a separator leave the header free to use any.
        Separator::Nothing => (Separator::ALL.into_iter().map(split))
            .find(|names| names.len() == layout.plain.len())
            .unwrap_or_else(|| split(Separator::Spaces)),
        separator => split(separator),
    };
    if layout.lacks_corner {
        names.insert(0, String::new());
    }
    names
}

/// Visits each row that is not empty, with its line. A cell in quotes may hold line breaks.
pub(super) fn for_each_row(
    source: Source<'_>,
    layout: &Layout,
    comments: &mut Comments,
    mut visit: impl FnMut(usize, &str) -> Result<(), String>,
) -> Result<(), ReadError> {
    let mut open: Option<(usize, String)> = None;
    source.for_each(|number, line| {
        let joined = open.take().map(|(first, start)| (first, start + " " + line));
        let (number, line) = joined.as_ref().map_or((number, line), |(first, text)| (*first, text));
        if is_comment(line) {
            comments.entry(layout.splitter.split(line).len()).or_insert(number);
        } else if layout.splitter.ends_in_quotes(line) {
            open = Some((number, line.into()));
            if line.len() > JOINED_BYTES {
                return Err(format!("the quote that opens on line {number} does not close"));
            }
        } else if !is_filler(line) {
            return visit(number, line);
        }
        Ok(())
    })?;
    open.map_or(Ok(()), |(line, _)| Err(ReadError::at(line, "a cell lacks its closing quote")))
}
