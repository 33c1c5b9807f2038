//! Prints tilings as they are found, and gathers them for the SVG sheet.

use crate::failure::note;
use crate::output::Output;
use clap::ValueEnum;
use excover::tiling::{Shape, Tiling, write_svg};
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

pub struct Pictures {
    format: Format,
    colored: bool,
    /// `None` when the sheet goes to standard output in its place.
    text: Option<Output>,
    sheet: Option<Output>,
    on_sheet: Vec<Tiling>,
    sheet_room: usize,
    shown: u64,
}

impl Pictures {
    pub fn new(board: &Shape, format: Format, text: Option<Output>, sheet: Option<Output>) -> Self {
        let colored = text.as_ref().is_some_and(Output::is_terminal)
            && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && env::var_os("TERM").is_none_or(|term| term != "dumb");
        let sheet_room = if sheet.is_some() { MAX_SHEET_CELLS / board.cells().len() } else { 0 };
        Self { format, colored, text, sheet, on_sheet: Vec::new(), sheet_room, shown: 0 }
    }

    pub fn shown(&self) -> u64 {
        self.shown
    }

    pub fn show(&mut self, tiling: Tiling) -> io::Result<()> {
        match self.print(&tiling) {
            // The sheet is still wanted when the reader of the text has seen enough.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.sheet.is_some() => {
                self.text = None
            }
            printed => printed?,
        }
        if self.on_sheet.len() < self.sheet_room {
            self.on_sheet.push(tiling);
        }
        self.shown += 1;
        Ok(())
    }

    /// Whether another tiling would appear anywhere.
    pub fn has_room(&self) -> bool {
        self.text.is_some() || self.shown <= self.sheet_room as u64
    }

    fn print(&mut self, tiling: &Tiling) -> io::Result<()> {
        let Some(out) = &mut self.text else { return Ok(()) };
        let gap = if self.shown > 0 { "\n" } else { "" };
        match self.format {
            Format::Json => writeln!(out, "{}", serde_json::to_string(tiling)?),
            Format::Text if self.colored => writeln!(out, "{gap}{}", tiling.colored()),
            Format::Text => writeln!(out, "{gap}{tiling}"),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        if let Some(mut sheet) = self.sheet {
            write_svg(&self.on_sheet, &mut sheet)?;
            sheet.finish()?;
            if self.shown > self.on_sheet.len() as u64 {
                let drawn = self.on_sheet.len();
                note(format_args!("excover: the SVG has room for only the first {drawn} tilings"));
            }
        }
        self.text.map_or(Ok(()), Output::finish)
    }
}
