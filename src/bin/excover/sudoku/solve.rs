//! `excover sudoku solve`

use super::batch::{self, Case, Question};
use super::feed::PuzzleArgs;
use super::printer::{PrintFlags, Printer};
use crate::failure::{Exit, Outcome};
use crate::search_flags::SearchFlags;
use excover::sudoku::{Grid, SudokuError, SudokuSolver};
use serde_json::json;
use std::io;

/// Print a solution of each puzzle, or `unsolvable` or `invalid`
#[derive(clap::Args)]
#[command(after_help = "Examples:
  excover sudoku solve 1.....2..3.....4
  excover sudoku puzzles 100 -o puzzles.txt && excover sudoku solve puzzles.txt --format spaced")]
pub struct Command {
    #[command(flatten)]
    print: PrintFlags,
    #[command(flatten)]
    puzzles: PuzzleArgs,
    #[command(flatten)]
    search: SearchFlags,
}

impl Command {
    pub fn run(self) -> Outcome {
        batch::run(&self, self.puzzles.open()?, &self.search, self.print.open()?)
    }
}

impl Question for Command {
    type Answer = Option<Grid>;

    fn ask(&self, solver: &mut SudokuSolver, puzzle: &Grid) -> Result<Option<Grid>, SudokuError> {
        solver.solve(puzzle)
    }

    fn print(
        &self,
        case: &Case,
        solution: Option<Grid>,
        printer: &mut Printer,
    ) -> io::Result<Exit> {
        let (status, exit) = match solution {
            Some(_) => ("solved", Exit::Done),
            None => {
                case.note_unsolvable();
                ("unsolvable", Exit::NoSolution)
            }
        };
        match &solution {
            _ if printer.wants_json => {
                let solution = solution.as_ref().map(Grid::to_string);
                printer.json(case.json(status, "solution", json!(solution)))?;
            }
            Some(solution) => printer.writer.solution(case.rules, case.puzzle, solution)?,
            None => printer.writer.remark(status)?,
        }
        Ok(exit)
    }
}
