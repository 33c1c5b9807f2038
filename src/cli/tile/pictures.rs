//! Prints tilings as they are found, and gathers them for the SVG sheet.

use crate::cli::failure::note;
use crate::cli::output::Output;
use crate::tiling::{Tiling, Weights, write_svg};
use clap::ValueEnum;
use std::env;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The sheet waits in memory, and a larger one would be too much for a viewer.
const MAX_SHEET_CELLS: usize = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Rows of letters, coloured on a terminal
    Text,
    /// A line for each tiling, with each piece's cells as layer, row and column
    Json,
}

/// The command's outputs. Clones share them, so that they can be closed while a job still runs.
#[derive(Clone)]
pub struct Pictures(Arc<Mutex<State>>);

struct State {
    format: Format,
    colored: bool,
    /// `None` when the sheet goes to standard output in its place.
    text: Option<Output>,
    sheet: Option<Output>,
    on_sheet: Vec<Tiling>,
    shown: u64,
}

impl Pictures {
    pub fn new(format: Format, text: Option<Output>, sheet: Option<Output>) -> Self {
        let colored = text.as_ref().is_some_and(Output::is_terminal)
            && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && env::var_os("TERM").is_none_or(|term| term != "dumb");
        let state = State { format, colored, text, sheet, on_sheet: Vec::new(), shown: 0 };
        Self(Arc::new(state.into()))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn shown(&self) -> u64 {
        self.state().shown
    }

    /// Whether fewer than `wanted` are shown, and another would appear anywhere.
    pub fn wants_more(&self, wanted: u64) -> bool {
        let state = self.state();
        state.shown < wanted && (state.text.is_some() || state.shown == state.on_sheet.len() as u64)
    }

    /// Writes something other than a picture.
    pub fn print<E>(&self, write: impl FnOnce(&mut Output) -> Result<(), E>) -> Result<(), E> {
        self.state().text.as_mut().map_or(Ok(()), write)
    }

    pub fn show(&self, tiling: &Tiling) -> io::Result<()> {
        let mut state = self.state();
        match state.print(tiling) {
            // The sheet is still wanted when the reader of the text has seen enough.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && state.sheet.is_some() => {
                state.text = None
            }
            printed => printed?,
        }
        let room = MAX_SHEET_CELLS / tiling.shape().cells().len();
        if state.sheet.is_some() && state.on_sheet.len() < room {
            state.on_sheet.push(tiling.clone());
        }
        state.shown += 1;
        Ok(())
    }

    /// Makes a board with weights the whole sheet.
    pub fn draw_weights(&self, weights: &Weights) -> io::Result<()> {
        let Some(mut sheet) = self.state().sheet.take() else { return Ok(()) };
        weights.write_svg(&mut sheet)?;
        sheet.finish()
    }

    /// Files are replaced only if the result is `complete`.
    pub fn close(&self, complete: bool) -> io::Result<()> {
        let mut state = self.state();
        let (text, sheet) = (state.text.take(), state.sheet.take());
        if !complete {
            return Ok(());
        }
        if let Some(mut sheet) = sheet {
            write_svg(&state.on_sheet, &mut sheet)?;
            sheet.finish()?;
            if state.shown > state.on_sheet.len() as u64 {
                let drawn = state.on_sheet.len();
                note(format_args!("excover: the SVG has room for only the first {drawn} tilings"));
            }
        }
        text.map_or(Ok(()), Output::finish)
    }
}

impl State {
    fn print(&mut self, tiling: &Tiling) -> io::Result<()> {
        let Some(out) = &mut self.text else { return Ok(()) };
        let gap = if self.shown > 0 { "\n" } else { "" };
        match self.format {
            Format::Json => writeln!(out, "{}", serde_json::to_string(tiling)?),
            Format::Text if self.colored => writeln!(out, "{gap}{}", tiling.colored()),
            Format::Text => writeln!(out, "{gap}{tiling}"),
        }
    }
}
