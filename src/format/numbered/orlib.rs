//! Reads OR-Library's set partitioning problems, whose rows are items and columns options.

use super::words::Words;
use crate::format::source::{Line, Source};
use crate::format::style::Style;
use crate::format::{Document, Format, ReadError};
use crate::limits;
use std::collections::VecDeque;

/// Whether two sizes stand above whole numbers that start like an option, and not like a matrix.
pub(in crate::format) fn could_be(sample: &VecDeque<Line>) -> bool {
    let words =
        |index: usize| sample.get(index).into_iter().flat_map(|it| it.text.split_whitespace());
    let mut all = (0..sample.len()).flat_map(words);
    words(0).count() == 2
        && words(0).all(|size| !size.starts_with('0'))
        && words(0).any(|size| size != "1")
        && words(1).count() > 2
        && all.all(|word| word.parse::<i64>().is_ok())
}

pub(in crate::format) fn read(source: Source<'_>) -> Result<Document, ReadError> {
    let mut words = Words::new(source, |_| false, true);
    let items = words.items()?;
    let options = words.number("the number of options", 0, limits::OPTIONS)?;
    for _ in 0..options {
        let cost = words.next("an OR-Library option's cost", str::parse)?;
        let length = words.number("an OR-Library option's length", 0, items)?;
        words.option(Some(length), cost)?;
    }
    if !words.cursor.rest().is_empty() || words.next_line()? {
        let cause = format_args!("more follows the {options} options that the file announces");
        return Err(words.cursor.error(cause));
    }
    words.draft.finish(Format::OrLibrary, Style::plain())
}
