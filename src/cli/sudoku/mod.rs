//! The `excover sudoku` commands.

mod ambiguity;
mod batch;
mod candidates;
mod case;
mod check;
mod count;
mod encode;
mod explain;
mod feed;
mod flags;
mod grids;
mod printer;
mod puzzles;
mod solve;
mod typed;
mod variant;

pub use typed::with_typed_puzzle_last;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::interrupt;
use crate::{StopReason, sudoku};

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Command),
    Count(count::Command),
    Check(check::Command),
    /// Print the steps by which a person can solve each puzzle
    Explain(explain::Command),
    /// Print the next step of each puzzle
    Hint(explain::Command),
    Candidates(candidates::Command),
    Grids(grids::Command),
    Puzzles(puzzles::Command),
    Encode(encode::Command),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Solve(command) => command.run(),
            Self::Count(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Explain(command) => command.run(usize::MAX),
            Self::Hint(command) => command.run(1),
            Self::Candidates(command) => command.run(),
            Self::Grids(command) => command.run(),
            Self::Puzzles(command) => command.run(),
            Self::Encode(command) => command.run(),
        }
    }
}

/// The ending of a command that its timeout or Ctrl-C has stopped, and that got as far as `progress`.
fn stopped(progress: impl std::fmt::Display) -> Failure {
    let reason = interrupt::stop_reason().unwrap_or(StopReason::Timeout);
    Failure::new(reason.into(), format_args!("{reason}; partial result: {progress}"))
}

impl From<sudoku::SudokuError> for Failure {
    fn from(error: sudoku::SudokuError) -> Self {
        match error {
            sudoku::SudokuError::Search(error) => error.into(),
            error => Self::bad_input(error),
        }
    }
}
