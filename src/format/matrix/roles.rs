//! Decides what each column of a table holds. No column is passed over without a warning.

use super::cells::{LABEL_NAMES, is_among};
use super::layout::Layout;
use super::table::Table;
use crate::format::ReadError;
use crate::format::draft::Draft;
use crate::format::error::{quoted, uneven};
use crate::format::numbers::Costs;
use std::collections::HashSet;

const NOTE_NAMES: [&str; 5] = ["note", "comment", "remark", "description", "memo"];

/// A lone word of up to this length, all down a column, is more likely a tick than a note.
const TICK_CHARS: usize = 4;

/// Indexes of columns.
#[derive(Default)]
pub(super) struct Roles {
    pub items: Vec<usize>,
    pub label: Option<usize>,
    pub cost: Option<usize>,
    /// The column whose cells list the items, if those have no columns of their own.
    pub list: Option<usize>,
}

pub(super) struct Judge<'j> {
    pub table: &'j Table,
    pub layout: &'j Layout,
    /// The line of the header, or else of the first row.
    pub line: usize,
    pub draft: &'j mut Draft,
}

impl Judge<'_> {
    /// `is_chosen` says that the user has named the column `cost`.
    pub fn roles(mut self, cost: Option<usize>, is_chosen: bool) -> Result<Roles, ReadError> {
        let table = self.table;
        let is_empty =
            |at: usize| table.columns[at].cells.is_empty() && !table.columns[at].has_zeros;
        let used: Vec<_> = (0..table.columns.len())
            .filter(|&at| !is_empty(at) || !self.name(at).is_empty())
            .collect();
        let mut roles = Roles { cost, ..Roles::default() };
        roles.label =
            used.first().copied().filter(|&at| Some(at) != cost && self.numbers_the_rows(at));
        let is_free = |&at: &usize| Some(at) != cost && Some(at) != roles.label;
        let (mut texts, mut empty) = (Vec::new(), Vec::new());
        for at in used.iter().copied().filter(is_free) {
            match table.first_text(at) {
                Some(_) => texts.push(at),
                None if is_empty(at) => empty.push(at),
                None => roles.items.push(at),
            }
        }
        let (notes, mut texts): (Vec<_>, _) =
            texts.into_iter().partition(|&at| self.is_called(at, &NOTE_NAMES));
        // A row of totals or units puts text into every column.
        let is_flawed = |&&at: &&usize| {
            2 * table.texts(at).filter_map(|it| self.layout.value(it)).count() >= table.rows.len()
        };
        if roles.items.is_empty()
            && !texts.is_empty()
            && texts.iter().filter(is_flawed).count() < 2
            && self.layout.header.is_some()
        {
            roles.list = Some(self.take_list(&mut texts, roles.label.is_some())?);
        }
        texts.sort_by_key(|&at| !self.is_called(at, &LABEL_NAMES));
        for at in texts {
            let may_label =
                roles.label.is_none() && (self.is_called(at, &LABEL_NAMES) || at == used[0]);
            self.check_text(at, may_label)?;
            if roles.label.is_none() && (may_label || table.columns[at].first_empty.is_none()) {
                roles.label = Some(at);
            } else {
                self.warn(at, "is taken for notes, and skipped");
            }
        }
        notes.into_iter().for_each(|at| self.warn(at, "is taken for notes, and skipped"));
        let has_zeros = roles.items.iter().any(|&at| table.columns[at].has_zeros);
        for at in empty {
            let is_missing = table.rows[0].1 as usize <= at;
            if roles.list.is_some() || self.is_called(at, &NOTE_NAMES) || has_zeros && !is_missing {
                self.warn(at, "is empty, and skipped");
            } else if at == used[0] && roles.label.is_none()
                || Some(&at) == used.last() && cost.is_some()
            {
                let cause = "is empty; delete it, unless it is an item, in which case no option covers it and there is no solution";
                return Err(ReadError::at(self.line, format_args!("{} {cause}", self.title(at))));
            } else {
                self.warn(at, "is empty, and taken for an item that no option covers");
                roles.items.push(at);
            }
        }
        let is_full = |at: usize| !has_zeros || table.columns[at].first_empty.is_none();
        let is_item = |&at: &usize| table.first_text(at).is_none() && is_full(at) && !is_empty(at);
        if let Some(at) = cost.filter(|at| !is_chosen && roles.list.is_none() && is_item(at)) {
            let remedy = format!("if it holds costs, say --cost-column {}", quoted(self.name(at)));
            self.warn(at, &format!("holds only 0 and 1, so it is an item; {remedy}"));
            roles.items.extend(roles.cost.take());
        }
        roles.items.sort_unstable();
        self.check_items(&roles, &used, has_zeros)?;
        roles.label.inspect(|&at| self.warn(at, "is taken for row labels"));
        Ok(roles)
    }

    fn name(&self, column: usize) -> &str {
        &self.table.columns[column].name
    }

    fn is_called(&self, column: usize, names: &[&str]) -> bool {
        is_among(self.name(column), names)
    }

    fn title(&self, column: usize) -> String {
        match self.name(column) {
            "" => format!("column {}", column + 1),
            name => format!("column {} ({})", column + 1, quoted(name)),
        }
    }

    fn warn(&mut self, column: usize, text: &str) {
        let title = self.title(column);
        self.draft.warn(self.line, format_args!("{title} {text}"));
    }

    /// Whether the first column holds labels, though some may look like zeros and ones.
    fn numbers_the_rows(&self, column: usize) -> bool {
        let cells = self.table.texts(column);
        let counts_from =
            |start: usize| cells.clone().zip(start..).all(|(cell, n)| cell.parse() == Ok(n));
        let counts = self.table.rows.len() > 2 && (counts_from(0) || counts_from(1));
        self.layout.header.is_some() && (self.name(column).is_empty() || counts)
    }

    /// Refuses a column with text that may well be an item, or costs.
    fn check_text(&self, at: usize, may_label: bool) -> Result<(), ReadError> {
        let (table, column) = (self.table, &self.table.columns[at]);
        let words = || column.cells.iter().map(|&(_, word)| word);
        let has_values = column.has_zeros || words().any(|word| table.value(word).is_some());
        let is_numeric = words().all(|word| Costs::is_number(table.word(word)));
        let Some((row, cell)) = table.first_text(at) else { return Ok(()) };
        let is_tick = words().all(|word| table.word(word) == cell)
            && cell.chars().count() <= TICK_CHARS
            && (table.rows.len() > 1 || cell.len() == 1);
        let is_fine = match may_label {
            true if self.is_called(at, &LABEL_NAMES) => true,
            true => !has_values,
            false => !(has_values || is_numeric || is_tick || self.layout.header.is_none()),
        };
        let hint = match cell {
            _ if is_fine => return Ok(()),
            "..." | ".." => " (the matrix was printed with parts left out; save all of it)",
            _ if self.layout.header.is_none() => "",
            _ if is_numeric => {
                " (a column of costs is named `cost`, or chosen with --cost-column; one named `notes` is skipped)"
            }
            _ => " (a column named `notes` is skipped)",
        };
        let cause =
            format_args!("column {} holds {}, not 0, 1, true or false{hint}", at + 1, quoted(cell));
        Err(ReadError::at(table.line(row), cause))
    }

    /// Takes the column that lists the items out of `texts`, which leaves at most the labels.
    fn take_list(&mut self, texts: &mut Vec<usize>, has_labels: bool) -> Result<usize, ReadError> {
        let refuse = |cause: &str| Err(ReadError::at(self.line, cause));
        let has_lists = |at| {
            self.is_called(at, &["item"])
                || self.table.texts(at).any(|it| it.contains([' ', ',', ';', '|']))
        };
        texts.sort_by_key(|&at| (!self.is_called(at, &LABEL_NAMES), has_lists(at)));
        let (label, list) = match texts[..] {
            [list] => (None, list),
            [label, list] if !has_labels => (Some(label), list),
            _ => {
                return refuse(
                    "no column holds only zeros and ones or ticks, and it is unclear which lists the items; keep a label, a `cost`, and the items in one cell",
                );
            }
        };
        if !has_lists(list) {
            let pairs = "if each row pairs an option with one item, list each option's items in one cell, in a column named `items`";
            return refuse(&format!(
                "no column holds only zeros and ones or ticks; {pairs} (a column of costs is named `cost`, or chosen with --cost-column)"
            ));
        }
        let mut seen = HashSet::new();
        let mut labels = label.into_iter().flat_map(|at| self.table.texts(at)).zip(0..);
        if let Some((label, row)) = labels.find(|(label, _)| !seen.insert(*label)) {
            let cause = format_args!(
                "a second row is labelled {}; list an option's items in one cell",
                quoted(label)
            );
            return Err(ReadError::at(self.table.line(row), cause));
        }
        self.warn(list, "is taken to list each option's items");
        Ok(texts.pop().unwrap_or(list))
    }

    /// An empty cell is a zero only where no zero is written.
    fn check_items(&self, roles: &Roles, used: &[usize], has_zeros: bool) -> Result<(), ReadError> {
        let table = self.table;
        if roles.items.is_empty() && roles.list.is_none() {
            return Err(ReadError::at(self.line, "no column holds only zeros and ones"));
        }
        let empty =
            roles.items.iter().filter_map(|&at| Some((table.columns[at].first_empty?, at))).min();
        let (first, last) = (used[0], used[used.len() - 1]);
        if let Some((row, at)) =
            empty.filter(|_| has_zeros || !self.layout.splitter.separator.is_mark())
        {
            let cells = |row: u32| table.rows[row as usize].1 as usize;
            let (row, cause) = match (0..table.rows.len() as u32).find(|&it| cells(it) > at) {
                _ if cells(row) > at => (row, format!("column {} is empty; write 0 or 1", at + 1)),
                Some(other) => (row.max(other), uneven(cells(0), cells(row.max(other)))),
                None => {
                    let (names, cells) = (last + 1 - first, cells(0));
                    let cause = format_args!(
                        "{names} item names, but the first row below has {cells} cells"
                    );
                    return Err(ReadError::at(self.line, cause));
                }
            };
            return Err(ReadError::at(table.line(row), cause));
        }
        let is_nameless = |&&at: &&usize| self.layout.header.is_some() && self.name(at).is_empty();
        match roles.items.iter().find(is_nameless) {
            Some(at) => Err(ReadError::at(self.line, format!("column {} has no name", at + 1))),
            None => Ok(()),
        }
    }
}
