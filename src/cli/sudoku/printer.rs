//! Prints grids in the format that the user chose.

use super::watch::Watch;
use crate::cli::failure::{Exit, Failure, Outcome};
use crate::cli::output::{Output, OutputFlag};
use crate::sudoku::{Format, SudokuError, Writer};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Style {
    /// One line for each grid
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
    /// How to print grids [default: line, or pretty on a terminal]
    #[arg(long)]
    format: Option<Style>,
    #[command(flatten)]
    output: OutputFlag,
}

pub struct Printer {
    pub writer: Writer<Output>,
    pub wants_json: bool,
    pub is_terminal: bool,
}

impl PrintFlags {
    pub fn open(&self) -> io::Result<Printer> {
        let output = self.output.open()?;
        let format = self.format(output.is_terminal());
        Ok(Printer::new(output, format, self.format == Some(Style::Json)))
    }

    /// Prints `count` generated things. Nothing is opened unless `start` accepts the request.
    pub fn print_all<T, I: Iterator<Item = Result<T, SudokuError>>>(
        &self,
        count: u64,
        watch: &Watch,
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
            SudokuError::Cancelled => watch.failure(format_args!("{done} of {count}")),
            error => error.into(),
        };
        let things = start().map_err(|error| failure(error, 0))?;
        let mut printer = self.open()?;
        for (done, thing) in things.enumerate() {
            if watch.is_over() {
                return Err(failure(SudokuError::Cancelled, done));
            }
            print(&mut printer, thing.map_err(|error| failure(error, done))?)?;
        }
        printer.finish()?;
        Ok(Exit::Done)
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
        Self { writer: Writer::new(output, format), wants_json, is_terminal }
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

    pub fn finish(self) -> io::Result<()> {
        self.writer.finish()?.finish()
    }
}

/// For commands whose answers are words, not grids.
#[derive(Args)]
pub struct WordFlags {
    /// How to print the answers
    #[arg(long, default_value = "line", value_parser = super::flags::one_of(&[("line", false), ("json", true)]), action = clap::ArgAction::Set)]
    format: bool,
    #[command(flatten)]
    output: OutputFlag,
}

impl WordFlags {
    pub fn open(&self) -> io::Result<Printer> {
        Ok(Printer::new(self.output.open()?, Format::Line, self.format))
    }
}
