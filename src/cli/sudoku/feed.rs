//! Reads puzzles in batches, without keeping a slow source waiting for its answers.

use super::typed;
use super::variant::{RuleFlags, Variant};
use crate::CancelToken;
use crate::cli::failure::{Failure, Outcome, note};
use crate::cli::input::Input;
use crate::sudoku::{Grid, ReadError, Reader};
use clap::Args;
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const BATCH: usize = 4096;

/// How often a wait for input looks for Ctrl-C and the timeout.
const POLL: Duration = Duration::from_millis(20);

/// The line of the empty grid that cages or thermometers stand for when there is no input.
pub const NO_LINE: usize = 0;

pub type Entry = Result<(usize, Grid), ReadError>;

#[derive(Args)]
pub struct PuzzleArgs {
    /// A file of puzzles, or one puzzle typed out [default: standard input; with --cages or
    /// --thermo, an empty grid if that holds nothing]
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
}

pub struct Feed {
    /// What to call the input in messages.
    pub name: String,
    pub variant: Variant,
    source: Source,
}

enum Source {
    File(Box<Reader<'static>>),
    /// A terminal or a pipe can block at any time, so another thread reads it.
    Stream(Receiver<Entry>),
}

impl PuzzleArgs {
    pub fn open(&self) -> Outcome<Feed> {
        let variant = self.rules.resolve()?;
        let Input { name, reader: input } =
            typed::open_or_typed(self.file.as_deref(), typed::is_puzzle)?;
        if self.file.as_ref().is_some_and(|path| path.is_file()) {
            let reader = variant.reader(input).map_err(|error| Failure::at(&name, error))?;
            return Ok(Feed { name, variant, source: Source::File(reader.into()) });
        }
        let (sender, receiver) = mpsc::sync_channel(BATCH);
        let (rules, may_be_empty) =
            (variant.clone(), self.file.is_none() && variant.needs_no_givens());
        let place = name.clone();
        // A send fails only when the command has ended.
        thread::Builder::new().spawn(move || {
            let mut input = BufReader::new(input);
            // Most Killer Sudokus have no givens, so their cages are all there is to read.
            if may_be_empty
                && (io::stdin().is_terminal() || input.fill_buf().is_ok_and(<[u8]>::is_empty))
            {
                return sender.send(Ok((NO_LINE, rules.empty_grid()))).ok();
            }
            match rules.reader(input) {
                Ok(mut reader) => loop {
                    let entry = reader.next();
                    warn(&place, &mut reader);
                    sender.send(entry?).ok()?;
                },
                Err(error) => sender.send(Err(error)).ok(),
            }
        })?;
        Ok(Feed { name, variant, source: Source::Stream(receiver) })
    }
}

fn warn(file: &str, reader: &mut Reader) {
    reader.warnings().iter().for_each(|warning| note(format_args!("excover: {file}: {warning}")));
}

impl Feed {
    /// Appends the entries that are at hand, waiting only for the first. Returns false at the
    /// end of the input, or if the command is stopped first.
    pub fn next_batch(&mut self, entries: &mut Vec<Entry>, cancel: &CancelToken) -> bool {
        let before = entries.len();
        match &mut self.source {
            Source::File(reader) => {
                entries.extend(reader.take(BATCH));
                warn(&self.name, reader);
            }
            Source::Stream(receiver) => loop {
                match receiver.recv_timeout(POLL) {
                    Ok(first) => {
                        break entries
                            .extend([first].into_iter().chain(receiver.try_iter()).take(BATCH));
                    }
                    Err(RecvTimeoutError::Timeout) if !cancel.is_cancelled() => {}
                    Err(_) => break,
                }
            },
        }
        entries.len() > before
    }
}
