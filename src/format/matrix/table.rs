//! Holds the cells of a table by column, since only its last row settles what a column means.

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
        let count = match self.push_bare(line, layout) {
            Some(count) => count,
            None => {
                let cells = layout.splitter.split(line);
                within(cells.len(), limits::ITEMS, "items")?;
                cells.iter().enumerate().for_each(|(column, cell)| self.add(column, cell, layout));
                cells.len()
            }
        };
        (count..self.columns.len()).for_each(|column| self.add(column, "", layout));
        // A cell that is left out takes time, though it takes no room in the file.
        self.cells += self.columns.len() - count;
        self.rows.push((number as u32, count as u32));
        within(self.rows.len(), limits::OPTIONS, "options")?;
        within(self.bytes, TEXT_BYTES, "bytes of text in its cells")?;
        within(self.cells, limits::ENTRIES, "matrix entries")
    }

    /// Large matrices are written by programs, as digits with one separator between them.
    fn push_bare(&mut self, line: &str, layout: &Layout) -> Option<usize> {
        let separator = layout.splitter.separator.as_str().as_bytes();
        let cells = line.as_bytes().chunks(1 + separator.len());
        let is_bare = |cell: &[u8]| {
            matches!(cell[0], b'0' | b'1') && cell.get(1).is_none_or(|it| *it == separator[0])
        };
        if cells.len() != self.columns.len() || !cells.clone().all(is_bare) {
            return None;
        }
        for (index, cell) in cells.enumerate() {
            let column = &self.columns[index];
            if cell[0] == b'1' || !(column.is_plain && column.has_zeros) {
                self.add(index, if cell[0] == b'1' { "1" } else { "0" }, layout);
            }
        }
        Some(self.columns.len())
    }

    fn add(&mut self, index: usize, cell: &str, layout: &Layout) {
        let row = self.rows.len() as u32;
        if index == self.columns.len() {
            self.cells += row as usize;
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
