//! Decides whether lists are rows of zeros and ones or sets of items, and builds the problem.

use crate::format::draft::{Draft, repeated, within};
use crate::format::error::{quoted, uneven};
use crate::format::numbers::value;
use crate::format::style::Style;
use crate::format::{Document, Format, ReadError, lookup};
use crate::limits;
use crate::model::Lists;
use indexmap::IndexSet;

pub(super) const IF_OPTION: &str =
    "; if each list is an option, name the format `lists` (--from lists)";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::format) enum Meaning {
    Rows,
    Sets,
}

/// The inner lists of a file.
#[derive(Default)]
pub(super) struct Table {
    /// Whether any is written in braces.
    pub has_sets: bool,
    /// The list that declares the items.
    pub item_row: Option<usize>,
    /// Whether the options stand under a key of their own, and the line of a key beside that.
    pub has_option_key: bool,
    pub outer_key: Option<usize>,
    /// Whether each word is a list in square brackets.
    is_list: Vec<bool>,
    /// Indexes into `words`.
    rows: Lists<u32>,
    lines: Vec<u32>,
    words: IndexSet<String, foldhash::fast::RandomState>,
    word_bytes: usize,
    has_keys: bool,
    draft: Draft,
}

impl Table {
    pub fn start_row(&mut self, line: usize, key: Option<&str>) -> Result<(), ReadError> {
        if let Some(key) = key.filter(|_| self.item_row != Some(self.rows.len())) {
            self.draft.labels.set(self.rows.len() - usize::from(self.item_row.is_some()), key);
            self.has_keys = true;
        }
        self.rows.push([]);
        self.lines.push(line as u32);
        within(self.rows.len(), limits::OPTIONS, "options")
            .map_err(|cause| ReadError::at(line, cause))
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    pub fn push(&mut self, word: String, is_list: bool) -> Result<(), String> {
        let bytes = word.len();
        let (index, is_new) = self.words.insert_full(word);
        self.word_bytes += if is_new { bytes } else { 0 };
        self.is_list.extend(is_new.then_some(is_list));
        self.rows.extend_last(index as u32);
        within(self.words.len(), limits::ITEMS, "items")?;
        within(self.word_bytes, limits::NAME_BYTES, "bytes of names")?;
        within(self.rows.values().len(), limits::ENTRIES, "matrix entries")
    }

    pub fn finish(mut self, meaning: Option<Meaning>) -> Result<Document, ReadError> {
        if self.words.is_empty() {
            return Err(ReadError::in_file("the lists are empty"));
        }
        if meaning.is_none() {
            self.check_nesting()?;
        }
        if let Some(row) = self.item_row.filter(|_| !self.has_option_key) {
            let text = format_args!("this list is taken to declare the items{IF_OPTION}");
            self.draft.warn(self.lines[row] as usize, text);
        }
        let values: Vec<_> = self.words.iter().map(|word| value(word)).collect();
        let is_value = |word: &u32| values[*word as usize].is_some();
        let is_header = |first: &[u32]| !first.is_empty() && !first.iter().any(is_value);
        let unkeyed =
            (!self.has_keys && self.rows.len() > 1 && is_header(&self.rows[0])).then_some(0);
        let header = self.item_row.or(unkeyed);
        let body = || self.body(header).map(|(row, _)| row);
        let only_values = !self.has_sets && body().flatten().all(is_value);
        let could_be_sets = only_values && body().all(|row| repeated(row).is_none());
        let is_rectangle = body().all(|row| row.len() == self.rows[header.unwrap_or(0)].len());
        let meaning = match meaning {
            Some(meaning) => meaning,
            None if !only_values || could_be_sets && (self.has_keys || !is_rectangle) => {
                Meaning::Sets
            }
            None if self.has_keys => {
                return Err(ReadError::in_file(
                    "these lists of zeros and ones could be rows or columns; if each is an option, \
                     name the format `matrix` (--from matrix)",
                ));
            }
            None => Meaning::Rows,
        };
        if meaning == Meaning::Sets {
            return self.into_sets();
        }
        if could_be_sets {
            let text = "the lists are taken for rows of a matrix; if they name the items 0 and 1, \
                        name the format `lists` (--from lists)";
            self.draft.warn(self.lines[0] as usize, text);
        }
        self.into_rows(&values, header)
    }

    /// The lists but one, each with its line.
    fn body(&self, but: Option<usize>) -> impl Iterator<Item = (&[u32], usize)> {
        let rows = self.rows.iter().zip(&self.lines).enumerate();
        rows.filter(move |(at, _)| Some(*at) != but).map(|(_, (row, &line))| (row, line as usize))
    }

    /// A list within an option is one item, such as a cell. That is doubtful where the lists could
    /// be the options themselves.
    fn check_nesting(&self) -> Result<(), ReadError> {
        let is_list = |word: &u32| self.is_list[*word as usize];
        let rows = || self.body(self.item_row).filter(|(row, _)| !row.is_empty());
        let nested = rows()
            .find(|(row, _)| row.iter().all(is_list))
            .filter(|_| rows().count() == 1 || rows().any(|(row, _)| !row.iter().any(is_list)));
        let is_pair = |(row, _): (&[u32], _)| matches!(row, [name, items] if !is_list(name) && is_list(items));
        let (line, cause) = match (nested, rows().next(), self.outer_key) {
            (_, _, Some(line)) if self.has_option_key => {
                (line, "this key is neither the items nor the options")
            }
            (Some((_, line)), ..) => (
                line,
                "these lists could be options, or the items of one; put options under the key `sets`",
            ),
            (_, Some((_, line)), _) if rows().all(is_pair) => {
                (line, "these look like pairs of a label and an option; write a dictionary")
            }
            _ => return Ok(()),
        };
        Err(ReadError::at(line, format_args!("{cause}{IF_OPTION}")))
    }

    fn into_sets(mut self) -> Result<Document, ReadError> {
        let mut draft = std::mem::take(&mut self.draft);
        let mut items = vec![u32::MAX; self.words.len()];
        let declares = |&(at, _): &(usize, _)| self.item_row.is_none_or(|row| row == at);
        for (_, (row, line)) in self.body(None).enumerate().filter(declares) {
            for word in row.iter().map(|&word| word as usize) {
                if items[word] == u32::MAX || self.item_row.is_some() {
                    items[word] = draft.builder.declared_count() as u32;
                    draft.declare_all(line, [&*self.words[word]])?;
                }
            }
        }
        for (row, line) in self.body(self.item_row) {
            let at_line = |cause| ReadError::at(line, cause);
            if let Some(word) = repeated(row) {
                let word = &self.words[word as usize];
                let hint = value(word).map_or("", |_| " (in a matrix, every cell is 0 or 1)");
                return Err(at_line(format!("the option lists item {} twice{hint}", quoted(word))));
            }
            if let Some(&word) = row.iter().find(|&&word| items[word as usize] == u32::MAX) {
                let known = draft.builder.declared_items().map(String::as_str);
                return Err(at_line(lookup::unknown("item", &self.words[word as usize], known)));
            }
            draft.add_row(line, row.iter().map(|&word| items[word as usize]), 0.into())?;
        }
        draft.finish(Format::Lists, Style::Json)
    }

    fn into_rows(
        mut self,
        values: &[Option<bool>],
        header: Option<usize>,
    ) -> Result<Document, ReadError> {
        let (mut draft, first) = (std::mem::take(&mut self.draft), header.unwrap_or(0));
        let (width, word) = (self.rows[first].len(), |word: &u32| &*self.words[*word as usize]);
        let line = self.lines[first] as usize;
        match header {
            Some(_) => draft.declare_all(line, self.rows[first].iter().map(word))?,
            None => draft.declare_numbered(line, "c", width)?,
        }
        for (row, line) in self.body(header) {
            if row.len() != width {
                return Err(ReadError::at(line, uneven(width, row.len())));
            }
            if let Some(cell) = row.iter().find(|&&cell| values[cell as usize].is_none()) {
                let cause = format!("a cell holds {}, not 0, 1, true or false", quoted(word(cell)));
                return Err(ReadError::at(line, cause));
            }
            let ones = (0..).zip(row).filter(|(_, word)| values[**word as usize] == Some(true));
            draft.add_row(line, ones.map(|(column, _)| column), 0.into())?;
        }
        let words = ["0", "1"].map(String::from);
        draft.finish(Format::Lists, Style::Matrix { separator: " ", words, cost: None })
    }
}
