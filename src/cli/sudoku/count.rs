//! `excover sudoku count`

use super::batch::{self, BatchFlags, Question};
use super::case::Case;
use super::flags;
use super::printer::WordFlags;
use crate::Count;
use crate::cli::failure::{Exit, Outcome};
use crate::sudoku::{Grid, SudokuError, SudokuSolver};

/// Print the number of solutions of each puzzle
#[derive(clap::Args)]
#[command(after_help = "Examples:
  excover sudoku count ................
  excover sudoku count 1............... --limit 10")]
pub struct Command {
    /// Stop at N solutions, and print `N+`
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = flags::positive)]
    limit: Option<u64>,
    #[command(flatten)]
    print: WordFlags,
    #[command(flatten)]
    batch: BatchFlags,
}

impl Command {
    pub fn run(self) -> Outcome {
        batch::run(&self, &self.batch, &|| self.print.open())
    }
}

impl Question for Command {
    type Answer = Count;

    const CAN_SHARE: bool = true;

    fn ask(&self, solver: &mut SudokuSolver, puzzle: &Grid) -> Result<Count, SudokuError> {
        let solver = solver.pose(puzzle)?;
        Ok(match self.limit {
            Some(limit) => solver.count_up_to(limit)?.into(),
            None => solver.count()?,
        })
    }

    fn print(&self, case: &mut Case, count: Count) -> Outcome<Exit> {
        if count == 0 {
            case.note_unsolvable();
        }
        let at_limit = self.limit.is_some_and(|limit| count == limit);
        let (status, more) = if at_limit { ("limit", "+") } else { ("counted", "") };
        case.print(status, "count", &count, &format!("{count}{more}"))?;
        Ok(Exit::Done)
    }
}
