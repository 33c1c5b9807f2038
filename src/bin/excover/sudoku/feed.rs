//! Reads puzzles in batches, without keeping a slow source waiting for its answers.

use super::flags::{self, RuleFlags, Variant};
use super::watch::Watch;
use crate::failure::Failure;
use crate::input::Input;
use clap::Args;
use excover::sudoku::{Grid, ReadError, Reader};
use std::io::Read;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const BATCH: usize = 4096;

/// How often a wait for input looks for Ctrl-C and the timeout.
const POLL: Duration = Duration::from_millis(20);

pub type Entry = Result<(usize, Grid), ReadError>;

#[derive(Args)]
pub struct PuzzleArgs {
    /// A file of puzzles, or one puzzle typed out [default: standard input]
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
    pub fn open(&self) -> Result<Feed, Failure> {
        let variant = self.rules.resolve()?;
        let Input { name, reader: input } = flags::open_or_typed(self.file.as_deref(), is_typed)?;
        let source = if self.file.as_ref().is_some_and(|path| path.is_file()) {
            Source::File(reader(input, &variant).map_err(|error| Failure::at(&name, error))?.into())
        } else {
            let (sender, receiver) = mpsc::sync_channel(BATCH);
            let variant = variant.clone();
            // A send fails only when the command has ended.
            thread::Builder::new().spawn(move || match reader(input, &variant) {
                Ok(mut reader) => reader.try_for_each(|entry| sender.send(entry).ok()),
                Err(error) => sender.send(Err(error)).ok(),
            })?;
            Source::Stream(receiver)
        };
        Ok(Feed { name, variant, source })
    }
}

/// Tells a puzzle, even a mistyped one, from the name of a missing file.
fn is_typed(text: &str) -> bool {
    let is_cell = |c: &char| c.is_ascii_digit() || "._*-x |+\n".contains(*c);
    let cells = text.chars().filter(is_cell).count();
    text.len() >= 16 && cells * 10 >= text.len() * 9
        || text.parse::<Grid>().is_ok()
        || text.len() >= 144 && !text.contains('/')
}

fn reader(input: impl Read + 'static, variant: &Variant) -> Result<Reader<'static>, ReadError> {
    let mut reader = Reader::new(input)?;
    if let Some(size) = variant.size {
        reader = reader.size(size);
    }
    if let Some(symbols) = variant.symbols {
        reader = reader.symbols(symbols);
    }
    Ok(reader)
}

impl Feed {
    /// Appends the entries that are at hand, waiting only for the first. Returns false at the
    /// end of the input, or if the watch is over first.
    pub fn next_batch(&mut self, entries: &mut Vec<Entry>, watch: &Watch) -> bool {
        let before = entries.len();
        match &mut self.source {
            Source::File(reader) => entries.extend(reader.take(BATCH)),
            Source::Stream(receiver) => loop {
                match receiver.recv_timeout(POLL) {
                    Ok(first) => {
                        break entries
                            .extend([first].into_iter().chain(receiver.try_iter()).take(BATCH));
                    }
                    Err(RecvTimeoutError::Timeout) if !watch.is_over() => {}
                    Err(_) => break,
                }
            },
        }
        entries.len() > before
    }
}
