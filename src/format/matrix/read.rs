//! Reads a table: a row for each option.

use super::cells::Separator;
use super::layout::{COST, Layout};
use super::roles::{Judge, Roles};
use super::sheet::{Top, for_each_row};
use super::table::Table;
use crate::format::draft::{Draft, repeated, within};
use crate::format::error::quoted;
use crate::format::numbers::{Costs, value};
use crate::format::source::{Line, Source};
use crate::format::style::Style;
use crate::format::{Decimal, Document, Format, ReadError};
use crate::limits;
use std::collections::VecDeque;

/// How many of the first lines look like rows, and whether commas or semicolons separate their
/// cells. `None` if they are nothing like a table.
pub(in crate::format) fn rows_in(sample: &VecDeque<Line>) -> Option<(usize, bool)> {
    let layout = Layout::of(sample, COST)?;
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
    let wanted = cost_column.unwrap_or(COST);
    let no_rows = || ReadError::in_file("the first lines hold no row of zeros and ones");
    let (layout, mut draft) =
        (Layout::of(&source.sample, wanted).ok_or_else(no_rows)?, Draft::default());
    let Top { names, line, titles, mut comments } = Top::take(&mut source, &layout);
    titles.into_iter().for_each(|(line, text)| draft.warn(line, text));
    if names.iter().any(|name| value(name).is_some()) {
        draft.warn(line, "this row is taken for item names, not for an option");
    }
    let cost = names.iter().position(|name| name == wanted);
    let cost = cost.or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)));
    if cost.is_none() && cost_column.is_some() {
        return Err(ReadError::in_file(format_args!("no column is named {}", quoted(wanted))));
    }

    let mut table = Table::new(names, cost, &layout);
    for_each_row(source, &layout, &mut comments, |line, text| table.push(line, text, &layout))?;
    let judge = Judge { table: &table, layout: &layout, line, draft: &mut draft };
    let roles = judge.roles(cost, cost_column.is_some())?;
    if let Some(&line) =
        comments.get(&(table.rows[0].1 as usize)).filter(|_| roles.label == Some(0))
    {
        let cause = "this could be a comment, or a row whose label starts with `#`; delete the line, or put the label in quotes";
        return Err(ReadError::at(line, cause));
    }
    for (label, row) in roles.label.into_iter().flat_map(|at| table.texts(at)).zip(0..) {
        draft.labels.set(row as usize, label);
        if ["total", "totals", "sum"].iter().any(|it| label.eq_ignore_ascii_case(it)) {
            let text = format_args!("the row {} is taken for an option", quoted(label));
            draft.warn(table.line(row), text);
        }
    }
    let costs = costs(&table, roles.cost, layout.splitter.separator)?;
    match roles.list {
        Some(list) => from_lists(&table, list, &costs, draft),
        None => from_columns(&table, &layout, &roles, &costs, line, draft),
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
    match layout.header {
        Some(_) => draft.declare_all(line, columns().map(|column| &*column.name))?,
        None => draft.declare_numbered(line, "c", roles.items.len())?,
    }
    let mut unread: Vec<_> = columns().map(|column| &column.cells[..]).collect();
    for row in 0..table.rows.len() as u32 {
        let ones = unread.iter_mut().zip(0..).filter_map(|(cells, item)| {
            let (&(_, word), rest) = cells.split_first().filter(|(first, _)| first.0 == row)?;
            *cells = rest;
            (table.value(word) == Some(true)).then_some(item)
        });
        let (line, cost) = (table.line(row), costs.get(row as usize).copied().unwrap_or_default());
        draft.add_row(line, ones, cost)?;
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
                draft.declare_all(line, [name])?;
            }
            items.extend(draft.builder.known_slot(name).map(|slot| slot.0));
            within(items.len(), limits::ITEMS, "items").map_err(at_line)?;
        }
        if repeated(&items).is_some() {
            return Err(at_line(format!("{} lists an item twice", quoted(cell))));
        }
        draft.add_row(line, items, cost)?;
    }
    let spaced = draft.builder.declared_items().find(|name| name.contains(' '));
    if let Some(name) = spaced.map(|name| quoted(name)) {
        let text = format!("{name} is taken for one item, since punctuation separates the others");
        draft.warn(table.line(0), text);
    }
    draft.finish(Format::Matrix, Style::plain())
}
