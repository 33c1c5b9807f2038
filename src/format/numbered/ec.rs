//! Reads `p ec` files, which are modelled on DIMACS.

use super::words::Words;
use crate::format::draft::Draft;
use crate::format::source::Source;
use crate::format::style::Style;
use crate::format::{Document, Format, ReadError};
use crate::limits;

pub(super) fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('c')
}

pub(in crate::format) fn read(source: Source<'_>) -> Result<Document, ReadError> {
    let (mut words, mut draft) = (Words::new(source, is_comment, false), Draft::default());
    words.next_line()?;
    words.keyword("p")?;
    words.keyword("ec")?;
    let items = words.items(&mut draft)?;
    let announced = match words.cursor.rest() {
        "" => None,
        _ => Some(words.number("the number of options", 0, limits::OPTIONS)?),
    };
    let mut options = 0;
    while words.next_line()? {
        words.keyword("s")?;
        words.option(items, None, 0.into(), &mut draft)?;
        options += 1;
    }
    match announced.filter(|&announced| announced != options) {
        Some(announced) => Err(words
            .cursor
            .error(format_args!("the file announces {announced} options, but has {options}"))),
        None => draft.finish(Format::Ec, Style::plain()),
    }
}
