//! The `excover sudoku` commands.

mod batch;
mod case;
mod check;
mod count;
mod encode;
mod feed;
mod flags;
mod grids;
mod printer;
mod puzzles;
mod solve;
mod typed;
mod variant;
mod watch;

pub use typed::with_typed_puzzle_last;

use crate::cli::failure::{Failure, Outcome};
use crate::sudoku;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Command),
    Count(count::Command),
    Check(check::Command),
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
            Self::Grids(command) => command.run(),
            Self::Puzzles(command) => command.run(),
            Self::Encode(command) => command.run(),
        }
    }
}

impl From<sudoku::SudokuError> for Failure {
    fn from(error: sudoku::SudokuError) -> Self {
        match error {
            sudoku::SudokuError::Search(error) => error.into(),
            error => Self::bad_input(error),
        }
    }
}
