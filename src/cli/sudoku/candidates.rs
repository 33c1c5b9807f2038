//! `excover sudoku candidates`

use super::batch::{self, BatchFlags, Question};
use super::case::{self, Case};
use super::printer::PrintFlags;
use crate::cli::failure::{Exit, Outcome};
use crate::sudoku::{Grid, SudokuError, SudokuSolver};

/// Print the true candidates: the digits that each cell takes in any solution
#[derive(clap::Args)]
#[command(after_help = "Example:\n  excover sudoku candidates 12..34.......... --format pretty")]
pub struct Command {
    #[command(flatten)]
    print: PrintFlags,
    #[command(flatten)]
    batch: BatchFlags,
}

impl Command {
    pub fn run(self) -> Outcome {
        batch::run(&self, &self.batch, &|| self.print.open())
    }
}

impl Question for Command {
    type Answer = Option<Grid>;

    fn ask(&self, solver: &mut SudokuSolver, puzzle: &Grid) -> Result<Option<Grid>, SudokuError> {
        solver.true_candidates(puzzle)
    }

    fn print(&self, case: &mut Case, grid: Option<Grid>) -> Outcome<Exit> {
        let Some(grid) = grid else { return case.print_unsolvable("candidates") };
        if case.printer.wants_json {
            let lists = (0..grid.cells().len()).map(|cell| grid.candidates(cell).collect());
            let lists: Vec<Vec<u8>> = lists.collect();
            let rows: Vec<_> = lists.chunks(grid.size().width()).collect();
            case.printer.json(case::json(case.line, case.puzzle, "solved", "candidates", rows))?;
        } else {
            case.printer.writer.candidates(case.solver.rules(), case.puzzle, &grid)?;
        }
        Ok(Exit::Done)
    }
}
