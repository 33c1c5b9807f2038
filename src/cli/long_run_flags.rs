//! The flags for the memo, symmetry and checkpoints, which only some commands take.

use crate::cli::failure::{Failure, Outcome};
use crate::cli::interrupt;
use crate::cli::paths::{Use, claim};
use crate::cli::values::seconds;
use crate::{Memo, Solver, Symmetry};
use bytesize::ByteSize;
use clap::{Args, ValueEnum};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Mode {
    Auto,
    On,
    Off,
}

#[derive(Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Search")]
pub struct MemoFlags {
    /// Whether to remember the counts of subproblems; `off` visits every solution
    #[arg(long, default_value = "auto")]
    memo: Mode,
    #[command(flatten)]
    memory: MemoryFlag,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Search")]
pub struct SymmetryFlag {
    /// Whether to count one of each set of symmetric branches; `--memo off` alone implies `off`
    #[arg(long, default_value = "auto")]
    symmetry: Mode,
}

#[derive(Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Search")]
pub struct MemoryFlag {
    /// The most memory for the memo and for nogoods, such as 16M or 4G [default: 1G, or half of a
    /// container's limit]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<usize>,
}

/// A bare K, M, G or T is binary, as for `sort` and `dd`.
fn bytes(text: &str) -> Result<usize, String> {
    let binary = text.ends_with(['k', 'K', 'm', 'M', 'g', 'G', 't', 'T']);
    let size: Result<ByteSize, _> = if binary { format!("{text}iB").parse() } else { text.parse() };
    let size = size.map_err(|_| "expected a size such as 500K, 16M or 4G")?;
    Ok(size.as_u64().try_into().unwrap_or(usize::MAX))
}

impl MemoryFlag {
    pub fn apply<C>(&self, solver: Solver<C>) -> Solver<C> {
        match self.memory {
            Some(bytes) => solver.memory(bytes),
            None => solver,
        }
    }
}

impl SymmetryFlag {
    pub fn apply<C>(&self, solver: Solver<C>) -> Solver<C> {
        solver.symmetry(match self.symmetry {
            Mode::Auto => Symmetry::Auto,
            Mode::On => Symmetry::On,
            Mode::Off => Symmetry::Off,
        })
    }
}

impl MemoFlags {
    pub fn apply<C>(&self, solver: Solver<C>) -> Solver<C> {
        self.memory.apply(solver).memo(match self.memo {
            Mode::Auto => Memo::Auto,
            Mode::On => Memo::On,
            Mode::Off => Memo::Off,
        })
    }
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Search")]
pub struct CheckpointFlags {
    /// Save the search's state at PATH, and resume from there if it exists
    #[arg(long, value_name = "PATH")]
    checkpoint: Option<PathBuf>,
    /// How often to save it
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, requires = "checkpoint")]
    checkpoint_every: Duration,
}

impl CheckpointFlags {
    pub fn apply<C>(&self, solver: Solver<C>) -> Outcome<Solver<C>> {
        let Some(path) = &self.checkpoint else { return Ok(solver) };
        claim(path, Use::Checkpoint)?;
        interrupt::wait_for_saving();
        Ok(solver.checkpoint(path, self.checkpoint_every))
    }

    pub fn path(&self) -> Option<&Path> {
        self.checkpoint.as_deref()
    }

    /// The flags for one of many parts, when the path names a folder.
    pub fn for_part(&self, part: &Path) -> Self {
        let name = Path::new(part.file_name().unwrap_or_default()).with_extension("checkpoint");
        Self { checkpoint: self.path().map(|folder| folder.join(name)), ..*self }
    }

    /// Tells the user of a stopped search how to go on.
    pub fn explain(&self, failure: Failure) -> Failure {
        match &self.checkpoint {
            Some(path) if failure.is_stop() => failure
                .and(format_args!("saved in {}: run the same command to resume", path.display())),
            _ => failure,
        }
    }
}
