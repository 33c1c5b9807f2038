//! Writes a JSON file.

use crate::format::names::refuse_hidden_rules;
use crate::format::{Decimal, WriteError};
use crate::model::stored::{Stored, StoredOption};
use crate::{OptionRef, Problem};
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use std::io::{self, BufWriter, Write};

/// Writes a problem as JSON, with a line for each option. Choices are left out; to keep them,
/// serialise the [`Problem`] itself.
///
/// [`Document`](crate::format::Document) reads it back if the items are strings or whole numbers.
///
/// ```
/// let mut builder = excover::Builder::new();
/// builder.primary(["a", "b"]);
/// builder.option((), ["a", "b"]).cost(7);
///
/// let mut json = Vec::new();
/// excover::format::write_json(&builder.build()?, &mut json)?;
/// assert!(String::from_utf8(json)?.contains(r#"{"items": ["a", "b"], "cost": 7}"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_json<I: Serialize, C>(
    problem: &Problem<I, C>,
    output: impl Write,
) -> Result<(), WriteError> {
    write(problem, 0, output)
}

pub(in crate::format) fn write<I: Serialize, C>(
    problem: &Problem<I, C>,
    places: u32,
    output: impl Write,
) -> Result<(), WriteError> {
    refuse_hidden_rules(problem, "JSON", false)?;
    let mut output = BufWriter::new(output);
    let mut serializer = Serializer::with_formatter(&mut output, Layout { depth: 0 });
    let stored = Stored { problem, options: problem.options().map(|it| stored(it, places)) };
    stored.serialize(&mut serializer).map_err(io::Error::from)?;
    writeln!(output)?;
    Ok(output.flush()?)
}

/// One option, without its choice, and with the decimal point in its cost.
pub(in crate::format) fn stored<I: Serialize, C>(
    option: OptionRef<'_, I, C>,
    places: u32,
) -> impl Serialize {
    StoredOption { cost: Decimal::new(option.cost().into(), places), choice: None::<()>, option }
}

/// Gives a line to each field of the problem, and to each element of its lists.
struct Layout {
    depth: usize,
}

impl Layout {
    const BREAKS: [&str; 3] = ["\n", "\n  ", "\n    "];

    fn open<W: ?Sized + Write>(&mut self, output: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.depth += 1;
        output.write_all(bracket)
    }

    fn separate<W: ?Sized + Write>(&self, output: &mut W, first: bool) -> io::Result<()> {
        let (comma, space) = if first { ("", "") } else { (",", " ") };
        output.write_all(comma.as_bytes())?;
        output.write_all(Self::BREAKS.get(self.depth).unwrap_or(&space).as_bytes())
    }

    fn close<W: ?Sized + Write>(&mut self, output: &mut W, bracket: &[u8]) -> io::Result<()> {
        if self.depth < Self::BREAKS.len() {
            output.write_all(Self::BREAKS[self.depth - 1].as_bytes())?;
        }
        self.depth -= 1;
        output.write_all(bracket)
    }
}

impl Formatter for Layout {
    fn begin_array<W: ?Sized + Write>(&mut self, output: &mut W) -> io::Result<()> {
        self.open(output, b"[")
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.separate(out, first)
    }

    fn end_array<W: ?Sized + Write>(&mut self, output: &mut W) -> io::Result<()> {
        self.close(output, b"]")
    }

    fn begin_object<W: ?Sized + Write>(&mut self, output: &mut W) -> io::Result<()> {
        self.open(output, b"{")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.separate(out, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, output: &mut W) -> io::Result<()> {
        output.write_all(b": ")
    }

    fn end_object<W: ?Sized + Write>(&mut self, output: &mut W) -> io::Result<()> {
        self.close(output, b"}")
    }
}
