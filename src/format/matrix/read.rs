//! Reads a table: a row for each option.

use super::cells::{Separator, Splitter, is_comment, is_filler};
use super::layout::Layout;
use super::roles::{Judge, Roles};
use super::table::Table;
use crate::format::draft::{Draft, repeated, within};
use crate::format::error::quoted;
use crate::format::numbers::{Costs, value};
use crate::format::source::{Line, Source};
use crate::format::style::Style;
use crate::format::{Decimal, Document, Format, ReadError};
use crate::{Multiplicity, limits};
use std::collections::VecDeque;

/// How many of the first lines look like rows, and whether commas or semicolons separate their
/// cells. `None` if they are nothing like a table.
pub(in crate::format) fn rows_in(sample: &VecDeque<Line>) -> Option<(usize, bool)> {
    let layout = Layout::of(sample)?;
    let is_row = |line: &&Line| {
        let cells = layout.splitter.split(&line.text);
        2 * cells.iter().filter_map(|cell| layout.value(cell)).count() > cells.len()
    };
    let is_punctuated = matches!(layout.splitter.separator, Separator::Mark(b',' | b';'));
    Some((sample.iter().filter(is_row).count(), is_punctuated))
}

pub(in crate::format) fn read(
    mut source: Source<'_>,
    cost_column: Option<&str>,
) -> Result<Document, ReadError> {
    let no_rows = || ReadError::in_file("the first lines hold no row of zeros and ones");
    let (layout, mut draft) = (Layout::of(&source.sample).ok_or_else(no_rows)?, Draft::default());
    let (mut names, mut line) = (Vec::new(), source.sample[layout.first_row].number);
    let mut comments = Vec::new();
    for (index, Line { number, text }) in source.sample.drain(..layout.first_row).enumerate() {
        if Some(index) == layout.header {
            (names, line) = (header(&text, &layout), number);
        } else if !is_filler(&text) {
            draft.warn(number, format_args!("skipped as a title: {}", quoted(text.trim())));
        } else if is_comment(&text) && layout.header.is_some_and(|header| header < index) {
            comments.push((number, layout.splitter.split(&text).len()));
        }
    }
    if names.iter().any(|name| value(name).is_some()) {
        draft.warn(line, "this row is taken for item names, not for an option");
    }
    let wanted = cost_column.unwrap_or("cost");
    let cost = names.iter().position(|name| name == wanted);
    let cost = cost.or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)));
    if cost.is_none() && cost_column.is_some() {
        return Err(ReadError::in_file(format_args!("no column is named {}", quoted(wanted))));
    }

    let mut table = Table::new(names, cost, &layout);
    read_rows(source, &layout, &mut table, &mut comments)?;
    let judge = Judge { table: &table, layout: &layout, line, draft: &mut draft };
    let roles = judge.roles(cost, cost_column.is_some())?;
    let doubtful = comments.iter().find(|it| it.1 == table.rows[0].1 as usize);
    if let Some(&(line, _)) = doubtful.filter(|_| roles.label == Some(0)) {
        let cause = "this could be a comment, or a row whose label starts with `#`; delete the line, or put the label in quotes";
        return Err(ReadError::at(line, cause));
    }
    label(&table, &roles, &mut draft);
    let costs = costs(&table, roles.cost, layout.splitter.separator)?;
    match roles.list {
        Some(list) => from_lists(&table, list, &costs, draft),
        None => from_columns(&table, &layout, &roles, &costs, line, draft),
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

/// Notes the line and the number of cells of each of the first comments that has several.
fn read_rows(
    source: Source<'_>,
    layout: &Layout,
    table: &mut Table,
    comments: &mut Vec<(usize, usize)>,
) -> Result<(), ReadError> {
    // A cell in quotes may hold line breaks.
    let mut open: Option<(usize, String)> = None;
    source.for_each(|number, line| {
        let joined = open.take().map(|(first, start)| (first, start + " " + line));
        let (number, line) = joined.as_ref().map_or((number, line), |(first, text)| (*first, text));
        if is_comment(line) {
            let cells = layout.splitter.split(line).len();
            let is_new = |&(_, cells): &(_, _)| comments.iter().all(|it| it.1 != cells);
            comments.extend(Some((number, cells)).filter(is_new));
        } else if layout.splitter.ends_in_quotes(line) {
            open = Some((number, line.into()));
            return within(line.len(), 1 << 16, "bytes in a row with a line break in quotes");
        } else if !is_filler(line) {
            return table.push(number, line, layout);
        }
        Ok(())
    })?;
    match open {
        Some((line, _)) => Err(ReadError::at(line, "a cell lacks its closing quote")),
        None => Ok(()),
    }
}

fn label(table: &Table, roles: &Roles, draft: &mut Draft) {
    for (label, row) in roles.label.into_iter().flat_map(|at| table.texts(at)).zip(0..) {
        draft.labels.set(row as usize, label);
        if ["total", "totals", "sum"].iter().any(|it| label.eq_ignore_ascii_case(it)) {
            draft.warn(
                table.line(row),
                format_args!("the row {} is taken for an option", quoted(label)),
            );
        }
    }
}

/// A cost for each row, or none at all.
fn costs(
    table: &Table,
    column: Option<usize>,
    separator: Separator,
) -> Result<Vec<Decimal>, ReadError> {
    let Some(cells) = column.map(|at| table.texts(at)) else { return Ok(Vec::new()) };
    let reader = Costs::of(cells.clone(), separator == Separator::Mark(b','));
    let read =
        |(cell, row)| reader.read(cell).map_err(|cause| ReadError::at(table.line(row), cause));
    cells.zip(0..).map(read).collect()
}

fn from_columns(
    table: &Table,
    layout: &Layout,
    roles: &Roles,
    costs: &[Decimal],
    line: usize,
    mut draft: Draft,
) -> Result<Document, ReadError> {
    let columns = || roles.items.iter().map(|&at| &table.columns[at]);
    let declared = match layout.header {
        Some(_) => columns().try_for_each(|it| draft.declare(&it.name, Some(Multiplicity::ONCE))),
        None => draft.declare_numbered("c", roles.items.len()),
    };
    declared.map_err(|cause| ReadError::at(line, cause))?;
    let mut unread: Vec<_> = columns().map(|column| &column.cells[..]).collect();
    for row in 0..table.rows.len() as u32 {
        let ones = unread.iter_mut().zip(0..).filter_map(|(cells, item)| {
            let (&(_, word), rest) = cells.split_first().filter(|(first, _)| first.0 == row)?;
            *cells = rest;
            (table.value(word) == Some(true)).then_some(item)
        });
        let (line, cost) = (table.line(row), costs.get(row as usize).copied().unwrap_or_default());
        draft.add_row(line, ones, cost).map_err(|cause| ReadError::at(line, cause))?;
    }
    let spelling = |value: bool| {
        let mut words = columns().flat_map(|column| &column.cells).map(|cell| cell.1);
        words.find(|&word| table.value(word) == Some(value)).map(|word| table.word(word).to_owned())
    };
    let has_blanks = columns().any(|column| column.first_empty.is_some());
    let zero = table.zero.clone().or_else(|| spelling(false)).unwrap_or("0".into());
    let words =
        [if has_blanks { String::new() } else { zero }, spelling(true).unwrap_or("1".into())];
    let cost = roles.cost.map(|cost| roles.items.partition_point(|&item| item < cost));
    draft.finish(
        Format::Matrix,
        Style::Matrix { separator: layout.splitter.separator.as_str(), words, cost },
    )
}

/// Spaces separate the items in a cell, unless any cell has punctuation to do so.
fn from_lists(
    table: &Table,
    column: usize,
    costs: &[Decimal],
    mut draft: Draft,
) -> Result<Document, ReadError> {
    const MARKS: [char; 3] = [',', ';', '|'];
    let is_punctuated = table.texts(column).any(|cell| cell.contains(MARKS));
    for (cell, row) in table.texts(column).zip(0..) {
        let (line, cost) = (table.line(row), costs.get(row as usize).copied().unwrap_or_default());
        let at_line = |cause| ReadError::at(line, cause);
        // pandas saves a list as Python prints it.
        let inner = [('[', ']'), ('{', '}'), ('(', ')')]
            .iter()
            .find_map(|it| cell.strip_prefix(it.0)?.strip_suffix(it.1));
        let cell = inner.unwrap_or(cell);
        if is_punctuated && cell.contains(['(', '[']) && cell.contains(',') {
            return Err(at_line(format!(
                "it is unclear which commas in {} separate items",
                quoted(cell)
            )));
        }
        let names = cell
            .split(|c: char| if is_punctuated { MARKS.contains(&c) } else { c.is_whitespace() });
        let names =
            names.map(|name| name.trim().trim_matches(['\'', '"'])).filter(|it| !it.is_empty());
        let mut items = Vec::new();
        for name in names {
            if draft.builder.known_slot(name).is_none() {
                draft.declare(name, Some(Multiplicity::ONCE)).map_err(at_line)?;
            }
            items.extend(draft.builder.known_slot(name).map(|slot| slot.0));
            within(items.len(), limits::ITEMS, "items").map_err(at_line)?;
        }
        if repeated(&items).is_some() {
            return Err(at_line(format!("{} lists an item twice", quoted(cell))));
        }
        draft.add_row(line, items, cost).map_err(at_line)?;
    }
    let names: Vec<_> =
        draft.builder.declared_items().filter(|name| name.contains(' ')).take(1).collect();
    if let [name] = names[..] {
        let text = format!(
            "{} is taken for one item, since punctuation separates the others",
            quoted(name)
        );
        draft.warn(table.line(0), text);
    }
    draft.finish(Format::Matrix, Style::plain())
}
