//! Reads `p ec` files, which are modelled on DIMACS.

use super::words::Words;
use crate::format::source::Source;
use crate::format::style::Style;
use crate::format::{Document, Format, ReadError};
use crate::limits;

pub(super) fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('c')
}

pub(in crate::format) fn read(source: Source<'_>) -> Result<Document, ReadError> {
    let mut words = Words::new(source, is_comment, false);
    words.next_line()?;
    words.keyword("p")?;
    words.keyword("ec")?;
    words.items()?;
    let announced = match words.cursor.rest() {
        "" => None,
        _ => Some(words.number("the number of options", 0, limits::OPTIONS)?),
    };
    while words.next_line()? {
        words.keyword("s")?;
        words.option(None, 0.into())?;
    }
    let options = words.draft.positions;
    if let Some(announced) = announced.filter(|&announced| announced != options) {
        let cause = format_args!("the file announces {announced} options, but has {options}");
        return Err(words.cursor.error(cause));
    }
    words.draft.finish(Format::Ec, Style::plain())
}
