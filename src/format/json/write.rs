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
    let layout = Layout { places, is_spaced: true, ..Layout::default() };
    let mut serializer = Serializer::with_formatter(&mut output, layout);
    let stored = Stored { problem, choice: |_| None::<()> };
    stored.serialize(&mut serializer).map_err(io::Error::from)?;
    writeln!(output)?;
    Ok(output.flush()?)
}

/// One option, without spaces.
pub(in crate::format) fn spell<C>(option: OptionRef<'_, String, C>, places: u32) -> Option<String> {
    let (mut text, layout) = (Vec::new(), Layout { places, ..Layout::default() });
    let stored = StoredOption { option, choice: None::<()> };
    stored.serialize(&mut Serializer::with_formatter(&mut text, layout)).ok()?;
    String::from_utf8(text).ok()
}

/// Puts the decimal point into costs. If it is spaced, it gives a line to each field of the
/// problem, and to each element of its lists.
#[derive(Default)]
struct Layout {
    depth: usize,
    is_spaced: bool,
    places: u32,
    /// Whether the last string was `cost`, and whether a value of that field comes next.
    after_cost: bool,
    in_cost: bool,
}

impl Layout {
    const BREAKS: [&str; 3] = ["\n", "\n  ", "\n    "];

    fn open<W: ?Sized + Write>(&mut self, output: &mut W, bracket: &[u8]) -> io::Result<()> {
        (self.depth, self.in_cost) = (self.depth + 1, false);
        output.write_all(bracket)
    }

    fn separate<W: ?Sized + Write>(&self, output: &mut W, first: bool) -> io::Result<()> {
        let (comma, space) = if first { ("", "") } else { (",", " ") };
        output.write_all(comma.as_bytes())?;
        let space =
            if self.is_spaced { Self::BREAKS.get(self.depth).unwrap_or(&space) } else { "" };
        output.write_all(space.as_bytes())
    }

    fn close<W: ?Sized + Write>(&mut self, output: &mut W, bracket: &[u8]) -> io::Result<()> {
        if self.is_spaced && self.depth < Self::BREAKS.len() {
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
        self.in_cost = self.after_cost;
        output.write_all(if self.is_spaced { b": " } else { b":" })
    }

    fn end_object_value<W: ?Sized + Write>(&mut self, _: &mut W) -> io::Result<()> {
        self.in_cost = false;
        Ok(())
    }

    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        self.after_cost = text == "cost";
        out.write_all(text.as_bytes())
    }

    fn write_i64<W: ?Sized + Write>(&mut self, output: &mut W, value: i64) -> io::Result<()> {
        write!(output, "{}", Decimal::new(value.into(), if self.in_cost { self.places } else { 0 }))
    }

    fn end_object<W: ?Sized + Write>(&mut self, output: &mut W) -> io::Result<()> {
        self.close(output, b"}")
    }
}
