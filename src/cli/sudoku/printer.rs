//! Prints grids in the format that the user chose.

use crate::cli::failure::{Failure, Outcome};
use crate::cli::interrupt;
use crate::cli::output::{Output, OutputFlag};
use crate::cli::values::one_of;
use crate::sudoku::{Format, SudokuError, Writer};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Style {
    /// One line for each grid or step
    Line,
    /// Rows of digits, and an empty line between grids
    Spaced,
    /// Rows with lines around the boxes
    Pretty,
    /// One JSON object on each line
    Json,
    /// A printable sheet
    Svg,
}

#[derive(Args)]
pub struct PrintFlags {
    /// How to print [default: line, or pretty for grids on a terminal]
    #[arg(long)]
    format: Option<Style>,
    #[command(flatten)]
    output: OutputFlag,
}

pub struct Printer {
    pub writer: Writer<Output>,
    format: Format,
    pub wants_json: bool,
    pub is_terminal: bool,
}

impl PrintFlags {
    pub fn open(&self) -> io::Result<Printer> {
        let output = self.output.open()?;
        let format = self.format(output.is_terminal());
        Ok(Printer::new(output, format, self.format == Some(Style::Json)))
    }

    /// Like [`Self::open`], but a terminal too gets lines unless the user says.
    pub fn open_for_sentences(&self) -> io::Result<Printer> {
        Ok(Printer::new(self.output.open()?, self.format(false), self.format == Some(Style::Json)))
    }

    /// Prints `count` generated things. Nothing is opened unless `start` accepts the request.
    pub fn print_all<T, I: Iterator<Item = Result<T, SudokuError>>>(
        &self,
        count: u64,
        start: impl FnOnce() -> Result<I, SudokuError>,
        mut print: impl FnMut(&mut Printer, T) -> io::Result<()>,
    ) -> Outcome {
        let capacity = self.format(false).capacity();
        if count > capacity {
            return Err(Failure::bad_input(format_args!(
                "this format holds at most {capacity} grids"
            )));
        }
        let failure = |error, done| match error {
            SudokuError::Cancelled => super::stopped(format_args!("{done} of {count}")),
            error => error.into(),
        };
        let things = start().map_err(|error| failure(error, 0))?;
        let (mut printer, cancel) = (self.open()?, interrupt::token());
        let outcome = things.enumerate().try_for_each(|(done, thing)| {
            let thing = if cancel.is_cancelled() { Err(SudokuError::Cancelled) } else { thing };
            Ok(print(&mut printer, thing.map_err(|error| failure(error, done))?)?)
        });
        printer.conclude(outcome)
    }

    fn format(&self, is_terminal: bool) -> Format {
        match self.format {
            Some(Style::Spaced) => Format::Spaced,
            Some(Style::Svg) => Format::Svg,
            Some(Style::Pretty) => Format::Pretty,
            None if is_terminal => Format::Pretty,
            Some(Style::Line | Style::Json) | None => Format::Line,
        }
    }
}

impl Printer {
    pub fn new(output: Output, format: Format, wants_json: bool) -> Self {
        let is_terminal = output.is_terminal();
        Self { writer: Writer::new(output, format), format, wants_json, is_terminal }
    }

    pub fn wants_lines(&self) -> bool {
        self.format == Format::Line && !self.wants_json
    }

    pub fn json(&mut self, value: Value) -> io::Result<()> {
        self.writer.remark(&value.to_string())
    }

    /// Prints `status` in the place of the answer for the puzzle on `line`.
    pub fn no_answer(&mut self, line: usize, status: &str, reason: &str) -> io::Result<()> {
        if self.wants_json {
            return self.json(json!({ "line": line, "status": status, "reason": reason }));
        }
        self.writer.remark(status)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.writer.get_mut().flush()
    }

    /// Completes the output after a success, and keeps what there is after a stop.
    pub fn conclude(self, outcome: Outcome) -> Outcome {
        if outcome.as_ref().is_err_and(|failure| !failure.is_stop()) {
            return outcome;
        }
        self.writer.finish()?.conclude(outcome)
    }
}

/// For commands whose answers are words, not grids.
#[derive(Args)]
pub struct WordFlags {
    /// How to print the answers
    #[arg(long, default_value = "line", value_parser = one_of([("line", false), ("json", true)]), action = clap::ArgAction::Set)]
    format: bool,
    #[command(flatten)]
    output: OutputFlag,
}

impl WordFlags {
    pub fn open(&self) -> io::Result<Printer> {
        Ok(Printer::new(self.output.open()?, Format::Line, self.format))
    }
}
