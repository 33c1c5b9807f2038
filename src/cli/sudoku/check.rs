//! `excover sudoku check`

use super::batch::{self, BatchFlags, Question};
use super::case::Case;
use super::printer::WordFlags;
use crate::cli::failure::{Exit, Outcome};
use crate::sudoku::{Difficulty, Grid, SudokuError, SudokuSolver};
use serde_json::Value;

/// Say whether each puzzle has exactly one solution, and how hard it is
///
/// Prints `proper` and the difficulty, or `ambiguous`, `unsolvable` or `invalid`. The exit code is
/// 0 only if every puzzle is proper.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  excover sudoku check 1.....2..3.....4
  excover sudoku puzzles 10 | excover sudoku check")]
pub struct Command {
    #[command(flatten)]
    print: WordFlags,
    #[command(flatten)]
    batch: BatchFlags,
}

pub enum Verdict {
    Unsolvable,
    Proper(Difficulty),
    Ambiguous,
}

impl Command {
    pub fn run(self) -> Outcome {
        batch::run(&self, &self.batch, &|| self.print.open())
    }
}

impl Question for Command {
    type Answer = Verdict;

    const CAN_SHARE: bool = true;

    fn ask(&self, solver: &mut SudokuSolver, puzzle: &Grid) -> Result<Verdict, SudokuError> {
        Ok(match solver.pose(puzzle)?.count_up_to(2)? {
            0 => Verdict::Unsolvable,
            1 => Verdict::Proper(solver.rules().grade(puzzle)?),
            _ => Verdict::Ambiguous,
        })
    }

    fn print(&self, case: &mut Case, verdict: Verdict) -> Outcome<Exit> {
        match verdict {
            Verdict::Unsolvable => case.print_unsolvable("difficulty"),
            Verdict::Proper(level) => {
                case.print("proper", "difficulty", level, &format!("proper {level}"))?;
                Ok(Exit::Done)
            }
            Verdict::Ambiguous => {
                case.print("ambiguous", "difficulty", Value::Null, "ambiguous")?;
                Ok(Exit::NoSolution)
            }
        }
    }
}
