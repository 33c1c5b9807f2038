//! `excover sudoku check`

use super::batch::{self, Question};
use super::case::Case;
use super::feed::PuzzleArgs;
use super::printer::{Printer, WordFlags};
use crate::cli::failure::{Exit, Outcome};
use crate::cli::search_flags::SearchFlags;
use crate::sudoku::{Difficulty, Grid, SudokuError, SudokuSolver};
use serde_json::json;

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
    puzzles: PuzzleArgs,
    #[command(flatten)]
    search: SearchFlags,
}

pub enum Verdict {
    Unsolvable,
    Proper(Difficulty),
    Ambiguous,
}

impl Command {
    pub fn run(self) -> Outcome {
        batch::run(&self, self.puzzles.open()?, &self.search, self.print.open()?)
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

    fn print(&self, case: &mut Case, verdict: Verdict, printer: &mut Printer) -> Outcome {
        let (status, difficulty) = match verdict {
            Verdict::Proper(difficulty) => ("proper", Some(difficulty.to_string())),
            Verdict::Ambiguous => ("ambiguous", None),
            Verdict::Unsolvable => {
                case.note_unsolvable();
                ("unsolvable", None)
            }
        };
        match &difficulty {
            _ if printer.wants_json => {
                printer.json(case.json(status, "difficulty", json!(difficulty)))?
            }
            Some(difficulty) => printer.writer.remark(&format!("{status} {difficulty}"))?,
            None => printer.writer.remark(status)?,
        }
        Ok(if difficulty.is_some() { Exit::Done } else { Exit::NoSolution })
    }
}
