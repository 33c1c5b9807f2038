//! Reads a JSON file.

use super::guard::Guard;
use crate::Builder;
use crate::format::draft::Draft;
use crate::format::style::Style;
use crate::format::{Decimal, Document, Format, ReadError, lookup};
use crate::model::Slot;
use crate::model::stored::{self, Dialect, Name};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error};
use serde_json::value::RawValue;
use std::io::{self, BufReader, Read};

pub(in crate::format) fn read(input: &mut dyn Read) -> Result<Document, ReadError> {
    let input = BufReader::new(Guard::new(input));
    let mut parser = serde_json::Deserializer::from_reader(input);
    let mut draft = Draft::default();
    let builder = stored::read(&mut draft, &mut parser).map_err(explain)?;
    parser.end().map_err(explain)?;
    if let Some((option, name)) = builder.first_undeclared() {
        let cause = lookup::unknown("item", name, builder.declared_items().map(String::as_str));
        return Err(ReadError::in_file(format_args!("option {option}: {cause}")));
    }
    draft.builder = builder;
    draft.finish(Format::Json, Style::Json)
}

/// Items are names, and an option's choice is its position. What the file says is its label.
impl<'de> Dialect<'de> for &mut Draft {
    type Item = String;
    type Choice = usize;

    fn item<D: Deserializer<'de>>(
        input: D,
        builder: &mut Builder<String, usize>,
    ) -> Result<Option<Slot>, D::Error> {
        Name(|name: &str| builder.slot_named(name)).deserialize(input)
    }

    fn cost<D: Deserializer<'de>>(
        &mut self,
        input: D,
        builder: &mut Builder<String, usize>,
    ) -> Result<i64, D::Error> {
        self.scale.admit(Decimal::deserialize(input)?, builder.costs_mut()).map_err(Error::custom)
    }

    fn choice<D: Deserializer<'de>>(&mut self, input: D) -> Result<usize, D::Error> {
        let position = self.positions;
        self.positions += 1;
        if let Some(choice) = Option::<Box<RawValue>>::deserialize(input)? {
            // Only the spaces between tokens can break a line of JSON.
            let one_line =
                |_| choice.get().split(['\n', '\r']).map(str::trim_ascii).collect::<String>();
            self.labels.set(position, &serde_json::from_str(choice.get()).unwrap_or_else(one_line));
        }
        Ok(position)
    }
}

fn explain(error: serde_json::Error) -> ReadError {
    match (error.line(), error.column()) {
        _ if error.is_io() => io::Error::from(error).downcast().unwrap_or_else(ReadError::from),
        (1, 0) if error.is_eof() => ReadError::in_file("the input is empty"),
        (line, _) => error_at(line, &error),
    }
}

/// The parser's message, with the place in front as in every other message.
pub(in crate::format) fn error_at(line: usize, error: &serde_json::Error) -> ReadError {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    ReadError::at(line, format_args!("column {}: {cause}", error.column()))
}
