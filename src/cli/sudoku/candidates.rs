//! `excover sudoku candidates`

use super::batch::{self, Question};
use super::case::Case;
use super::feed::PuzzleArgs;
use super::printer::{PrintFlags, Printer};
use crate::cli::failure::{Exit, Outcome};
use crate::cli::search_flags::SearchFlags;
use crate::sudoku::{Grid, SudokuError, SudokuSolver};
use serde_json::json;

/// Print the true candidates: the digits that each cell takes in any solution
#[derive(clap::Args)]
#[command(after_help = "Example:\n  excover sudoku candidates 12..34.......... --format pretty")]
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
        solver.true_candidates(puzzle)
    }

    fn print(&self, case: &mut Case, grid: Option<Grid>, printer: &mut Printer) -> Outcome {
        let Some(grid) = grid else { return case.print_unsolvable("candidates", printer) };
        if printer.wants_json {
            let lists = (0..grid.cells().len()).map(|cell| grid.candidates(cell).collect());
            let lists: Vec<Vec<u8>> = lists.collect();
            let rows: Vec<_> = lists.chunks(grid.size().width()).collect();
            printer.json(case.json("solved", "candidates", json!(rows)))?;
        } else {
            printer.writer.candidates(case.solver.rules(), case.puzzle, &grid)?;
        }
        Ok(Exit::Done)
    }
}
