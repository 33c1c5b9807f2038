//! Reads a file as words between spaces.

use crate::format::draft::{Draft, repeated, within};
use crate::format::error::quoted;
use crate::format::source::{Cursor, Source};
use crate::format::{Decimal, ReadError};
use crate::limits;

pub(super) struct Words<'r> {
    pub cursor: Cursor<'r>,
    pub draft: Draft,
    /// Whether a line may end anywhere. Otherwise the reader asks for each line.
    wraps: bool,
}

impl<'r> Words<'r> {
    pub fn new(source: Source<'r>, is_comment: fn(&str) -> bool, wraps: bool) -> Self {
        Self { cursor: Cursor::new(source, is_comment), draft: Draft::default(), wraps }
    }

    /// Moves on to the next line, if there is one. This one must be used up.
    pub fn next_line(&mut self) -> Result<bool, ReadError> {
        match self.cursor.rest().split_whitespace().next() {
            Some(word) => {
                Err(self.cursor.error(format_args!("{} is one word too many", quoted(word))))
            }
            None => self.cursor.next_line(),
        }
    }

    /// The next word, as `parse` reads it.
    pub fn next<T>(
        &mut self,
        what: &str,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<T, ReadError> {
        if self.cursor.rest().is_empty() && !(self.wraps && self.cursor.next_line()?) {
            let whole = if self.wraps { "file" } else { "line" };
            return Err(self.cursor.error(format_args!("the {whole} ends where {what} should be")));
        }
        let rest = self.cursor.rest();
        let length = rest.find(char::is_whitespace).unwrap_or(rest.len());
        parse(self.cursor.take(length)).map_err(|cause| self.cursor.error(cause))
    }

    pub fn number(&mut self, what: &str, min: usize, max: usize) -> Result<usize, ReadError> {
        self.next(what, |word| {
            let number = word.parse().ok().filter(|number| (min..=max).contains(number));
            number.ok_or_else(|| {
                format!("expected {what}, from {min} to {max}, but found {}", quoted(word))
            })
        })
    }

    pub fn keyword(&mut self, keyword: &str) -> Result<(), ReadError> {
        self.next(keyword, |word| match word == keyword {
            true => Ok(()),
            false => Err(format!("expected `{keyword}`, but found {}", quoted(word))),
        })
    }

    /// Reads the number of items, and declares them.
    pub fn items(&mut self) -> Result<usize, ReadError> {
        let count = self.number("the number of items", 1, limits::ITEMS)?;
        self.draft.declare_numbered(self.cursor.line(), "", count).map(|()| count)
    }

    /// Reads an option of `length` items, or else of those that are left on the line.
    pub fn option(&mut self, length: Option<usize>, cost: Decimal) -> Result<(), ReadError> {
        let (items, mut row) = (self.draft.builder.declared_count(), Vec::new());
        while length.map_or(!self.cursor.rest().is_empty(), |length| row.len() < length) {
            row.push(self.number("an item", 1, items)? as u32 - 1);
            within(row.len(), limits::ITEMS, "items").map_err(|cause| self.cursor.error(cause))?;
        }
        match repeated(&row) {
            Some(it) => Err(self.cursor.error(format!("the option lists item {} twice", it + 1))),
            None => self.draft.add_row(self.cursor.line(), row, cost),
        }
    }
}
