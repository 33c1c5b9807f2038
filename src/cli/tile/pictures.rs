//! Prints tilings as they are found, and gathers them for the SVG sheet.

use crate::cli::failure::{Failure, Outcome, note};
use crate::cli::output::Output;
use crate::tiling::{Tiling, Weights, write_svg};
use clap::ValueEnum;
use std::env;
use std::io::{self, Write};

/// The sheet waits in memory, and a larger one would be too much for a viewer.
const MAX_SHEET_CELLS: usize = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Rows of letters, coloured on a terminal
    Text,
    /// A line for each tiling, with each piece's cells as layer, row and column
    Json,
}

/// The command's outputs.
pub struct Pictures {
    format: Format,
    colored: bool,
    /// `None` when the sheet goes to standard output in its place.
    text: Option<Output>,
    sheet: Option<Output>,
    on_sheet: Vec<Tiling>,
    pub shown: u64,
}

impl Pictures {
    pub fn new(format: Format, text: Option<Output>, sheet: Option<Output>) -> Self {
        let colored = text.as_ref().is_some_and(Output::is_terminal)
            && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && env::var_os("TERM").is_none_or(|term| term != "dumb");
        Self { format, colored, text, sheet, on_sheet: Vec::new(), shown: 0 }
    }

    /// Whether fewer than `wanted` are shown, and another would appear anywhere.
    pub fn wants_more(&self, wanted: u64) -> bool {
        self.shown < wanted && (self.text.is_some() || self.shown == self.on_sheet.len() as u64)
    }

    /// Writes something other than a picture.
    pub fn print<E>(&mut self, write: impl FnOnce(&mut Output) -> Result<(), E>) -> Result<(), E> {
        self.text.as_mut().map_or(Ok(()), write)
    }

    pub fn show(&mut self, tiling: &Tiling) -> io::Result<()> {
        match self.write(tiling) {
            // The sheet is still wanted when the reader of the text has seen enough.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.sheet.is_some() => {
                self.text = None
            }
            printed => printed?,
        }
        let room = MAX_SHEET_CELLS / tiling.shape().cells().len();
        if self.sheet.is_some() && self.on_sheet.len() < room {
            self.on_sheet.push(tiling.clone());
        }
        self.shown += 1;
        Ok(())
    }

    /// Makes a board with weights the whole sheet.
    pub fn draw_weights(&mut self, weights: &Weights) -> io::Result<()> {
        let Some(mut sheet) = self.sheet.take() else { return Ok(()) };
        weights.write_svg(&mut sheet)?;
        sheet.finish()
    }

    /// Files are replaced only by a complete result. A stopped run keeps what it has beside them.
    pub fn close(self, outcome: Outcome) -> Outcome {
        let is_done = outcome.is_ok();
        if !is_done && !outcome.as_ref().is_err_and(Failure::is_stop) {
            return outcome;
        }
        let finish = if is_done { Output::finish } else { Output::finish_partial };
        if let Some(mut sheet) = self.sheet.filter(|_| is_done || self.shown > 0) {
            write_svg(&self.on_sheet, &mut sheet)?;
            finish(sheet)?;
            if self.shown > self.on_sheet.len() as u64 {
                let drawn = self.on_sheet.len();
                note(format_args!("excover: the SVG has room for only the first {drawn} tilings"));
            }
        }
        self.text.map_or(Ok(()), finish)?;
        outcome
    }

    fn write(&mut self, tiling: &Tiling) -> io::Result<()> {
        let Some(out) = &mut self.text else { return Ok(()) };
        let gap = if self.shown > 0 { "\n" } else { "" };
        match self.format {
            Format::Json => writeln!(out, "{}", serde_json::to_string(tiling)?),
            Format::Text if self.colored => writeln!(out, "{gap}{}", tiling.colored()),
            Format::Text => writeln!(out, "{gap}{tiling}"),
        }
    }
}
