//! `excover sudoku explain` and `excover sudoku hint`

use super::batch::{self, BatchFlags, Question};
use super::case::Case;
use super::printer::PrintFlags;
use crate::cli::failure::{Exit, Outcome};
use crate::sudoku::{Grid, Step, SudokuError, SudokuSolver};
use serde::Serialize;
use std::io;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  excover sudoku hint 1.....2..3.....4
  excover sudoku puzzles 1 --difficulty hard | excover sudoku explain
  excover sudoku explain puzzle.txt --format svg -o steps.svg")]
pub struct Command {
    #[command(flatten)]
    print: PrintFlags,
    #[command(flatten)]
    batch: BatchFlags,
}

impl Command {
    /// Prints up to `limit` steps of each puzzle.
    pub fn run(self, limit: usize) -> Outcome {
        batch::run(&Steps { limit }, &self.batch, &|| self.print.open_for_sentences())
    }
}

struct Steps {
    limit: usize,
}

#[derive(Serialize)]
struct Numbered<'s> {
    line: usize,
    step: usize,
    #[serde(flatten)]
    fields: &'s Step,
}

impl Question for Steps {
    /// The steps are printed as they come, since a large puzzle has thousands.
    type Answer = ();

    fn ask(&self, _: &mut SudokuSolver, _: &Grid) -> Result<(), SudokuError> {
        Ok(())
    }

    fn print(&self, case: &mut Case, (): ()) -> Outcome<Exit> {
        let (line, puzzle, rules) = (case.line, case.puzzle, case.solver.rules().clone());
        let printer = &mut *case.printer;
        if self.limit > 1 && case.answered > 0 && printer.wants_lines() {
            printer.writer.remark("")?;
        }
        let (mut ending, mut count) = (Ok(()), 0);
        match case.solver.explain(puzzle) {
            Ok(steps) => {
                for step in steps.take(self.limit) {
                    count += 1;
                    match step {
                        _ if case.cancel.is_cancelled() => ending = Err(SudokuError::Cancelled),
                        Ok(step) if printer.wants_json => {
                            let step = Numbered { line, step: count, fields: &step };
                            let text = serde_json::to_string(&step).map_err(io::Error::from)?;
                            printer.writer.remark(&text)?;
                        }
                        Ok(step) => printer.writer.step(&rules, puzzle, &step)?,
                        Err(error) => ending = Err(error),
                    }
                    if ending.is_err() {
                        break;
                    }
                }
            }
            Err(error) => ending = Err(error),
        }
        let (status, error) = match ending {
            Ok(()) if count == 0 => {
                case.note("the grid is complete, so no step is left");
                return Ok(Exit::Done);
            }
            Ok(()) => return Ok(Exit::Done),
            Err(error @ SudokuError::Ambiguous) => ("ambiguous", error),
            Err(error @ SudokuError::Unsolvable { .. }) => ("unsolvable", error),
            Err(error) => return case.stopped(error),
        };
        case.note(&error);
        case.printer.no_answer(line, status, &error.to_string())?;
        Ok(Exit::NoSolution)
    }
}
