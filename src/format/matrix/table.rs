//! Holds the cells of a table by column, since only its last row settles what a column means.

use super::cells::Separator;
use super::layout::Layout;
use crate::format::draft::within;
use crate::limits;
use indexmap::IndexSet;

/// Labels, costs and notes may take this many bytes.
const TEXT_BYTES: usize = 4 * limits::NAME_BYTES;

#[derive(Default)]
pub(super) struct Column {
    pub name: String,
    /// A row and a word for each cell that is not empty. Plain columns leave their zeros out.
    pub cells: Vec<(u32, u32)>,
    pub has_zeros: bool,
    pub first_empty: Option<u32>,
    is_plain: bool,
}

#[derive(Default)]
pub(super) struct Table {
    pub columns: Vec<Column>,
    /// Each row's line, and its number of cells.
    pub rows: Vec<(u32, u32)>,
    /// The first spelling of 0.
    pub zero: Option<String>,
    words: IndexSet<Box<str>, foldhash::fast::RandomState>,
    values: Vec<Option<bool>>,
    bytes: usize,
    cells: usize,
}

impl Table {
    /// The column `cost` keeps every cell, as does the first.
    pub fn new(names: Vec<String>, cost: Option<usize>, layout: &Layout) -> Self {
        let mut table = Self::default();
        table.columns.resize_with(names.len().max(layout.plain.len()), Column::default);
        table.columns.iter_mut().zip(names).for_each(|(column, name)| column.name = name);
        let first = table.columns.iter().position(|it| !it.name.is_empty()).unwrap_or(0);
        for (index, &is_plain) in layout.plain.iter().enumerate().skip(first + 1) {
            table.columns[index].is_plain = is_plain && Some(index) != cost;
        }
        table
    }

    pub fn push(&mut self, number: usize, line: &str, layout: &Layout) -> Result<(), String> {
        let mut count = 0;
        let mut add = |cell: &str| {
            count += 1;
            within(count, limits::ITEMS, "items").map(|()| self.add(count - 1, cell, layout))
        };
        // Large matrices are written by programs, without quotes.
        match layout.splitter.separator {
            Separator::Mark(mark) if !line.contains('"') => {
                line.split(|c| c == char::from(mark)).try_for_each(|cell| add(cell.trim()))
            }
            Separator::Spaces if !line.contains('"') => line.split_whitespace().try_for_each(add),
            _ => layout.splitter.split(line).iter().try_for_each(add),
        }?;
        (count..self.columns.len()).for_each(|column| self.add(column, "", layout));
        self.rows.push((number as u32, count as u32));
        within(self.rows.len(), limits::OPTIONS, "options")?;
        within(self.bytes, TEXT_BYTES, "bytes of text in its cells")?;
        within(self.cells, limits::ENTRIES, "matrix entries")
    }

    #[inline]
    fn add(&mut self, index: usize, cell: &str, layout: &Layout) {
        let row = self.rows.len() as u32;
        if index == self.columns.len() {
            self.columns.push(Column { first_empty: (row > 0).then_some(0), ..Column::default() });
        }
        let column = &mut self.columns[index];
        if cell.is_empty() {
            column.first_empty.get_or_insert(row);
            return;
        }
        let value = layout.value(cell);
        column.has_zeros |= value == Some(false);
        if column.is_plain && value == Some(false) {
            self.zero.get_or_insert_with(|| cell.into());
            return;
        }
        let word = self.words.get_index_of(cell).unwrap_or_else(|| {
            self.bytes += cell.len() + size_of::<String>();
            self.values.push(value);
            self.words.insert_full(cell.into()).0
        });
        column.cells.push((row, word as u32));
        self.cells += 1;
    }

    pub fn word(&self, word: u32) -> &str {
        &self.words[word as usize]
    }

    pub fn value(&self, word: u32) -> Option<bool> {
        self.values[word as usize]
    }

    pub fn line(&self, row: u32) -> usize {
        self.rows[row as usize].0 as usize
    }

    /// A column's cell in each row.
    pub fn texts(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        let column = &self.columns[column];
        let mut cells = column.cells.iter().peekable();
        let absent = if column.is_plain && column.first_empty.is_none() { "0" } else { "" };
        (0..self.rows.len() as u32)
            .map(move |row| cells.next_if(|it| it.0 == row).map_or(absent, |it| self.word(it.1)))
    }

    /// The first cell of a column that is neither empty, a zero nor a one, after its row.
    pub fn first_text(&self, column: usize) -> Option<(u32, &str)> {
        let found = self.columns[column].cells.iter().find(|it| self.value(it.1).is_none());
        found.map(|&(row, word)| (row, self.word(word)))
    }
}
