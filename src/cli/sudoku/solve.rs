//! `excover sudoku solve`

use super::batch::{self, BatchFlags, Question};
use super::case::{self, Case};
use super::flags;
use super::printer::{PrintFlags, Printer};
use crate::cli::failure::{Exit, Outcome};
use crate::sudoku::{Grid, Rules, SudokuError, SudokuSolver};
use std::io;

/// Up to this many solutions of a puzzle are found ahead, on all threads. More are printed as
/// they come, since there may be no end to them.
const COLLECTED_SOLUTIONS: u64 = 32;

/// Print a solution of each puzzle, or `unsolvable` or `invalid`
#[derive(clap::Args)]
#[command(after_help = "Examples:
  excover sudoku solve 1.....2..3.....4
  excover sudoku solve 1234............ --all
  excover sudoku puzzles 100 -o puzzles.txt && excover sudoku solve puzzles.txt --format spaced")]
pub struct Command {
    /// Print every solution of each puzzle
    #[arg(long)]
    all: bool,
    /// Print up to N solutions of each puzzle
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = flags::positive)]
    limit: Option<u64>,
    #[command(flatten)]
    print: PrintFlags,
    #[command(flatten)]
    batch: BatchFlags,
}

impl Command {
    pub fn run(self) -> Outcome {
        match self.limit.or(self.all.then_some(u64::MAX)) {
            Some(limit) => batch::run(&Several { limit }, &self.batch, &|| self.print.open()),
            None => batch::run(&One, &self.batch, &|| self.print.open()),
        }
    }
}

struct One;

impl Question for One {
    type Answer = Option<Grid>;

    const HIDES_AMBIGUITY: bool = true;

    fn ask(&self, solver: &mut SudokuSolver, puzzle: &Grid) -> Result<Option<Grid>, SudokuError> {
        solver.solve(puzzle)
    }

    fn print(&self, case: &mut Case, solution: Option<Grid>) -> Outcome<Exit> {
        let Some(solution) = &solution else { return case.print_unsolvable("solution") };
        print_solution(case.line, case.solver.rules(), case.puzzle, solution, case.printer)?;
        Ok(Exit::Done)
    }
}

struct Several {
    limit: u64,
}

impl Question for Several {
    /// `None` if there are too many to collect.
    type Answer = Option<Vec<Grid>>;

    fn ask(&self, solver: &mut SudokuSolver, puzzle: &Grid) -> Result<Self::Answer, SudokuError> {
        let wanted = self.limit.min(COLLECTED_SOLUTIONS + 1) as usize;
        // After an error too, the search is repeated, so that what it found is printed.
        let solutions = solver.solutions(puzzle)?.take(wanted).collect::<Result<Vec<_>, _>>();
        Ok(solutions.ok().filter(|solutions| solutions.len() as u64 <= COLLECTED_SOLUTIONS))
    }

    fn print(&self, case: &mut Case, solutions: Self::Answer) -> Outcome<Exit> {
        let (line, puzzle) = (case.line, case.puzzle);
        if let Some(solutions) = solutions {
            for solution in &solutions {
                print_solution(line, case.solver.rules(), puzzle, solution, case.printer)?;
            }
            return if solutions.is_empty() {
                case.print_unsolvable("solution")
            } else {
                Ok(Exit::Done)
            };
        }
        let rules = case.solver.rules().clone();
        let mut ending = Ok(());
        for (_, solution) in (0..self.limit).zip(case.solver.solutions(puzzle)?) {
            match solution {
                Ok(solution) => print_solution(line, &rules, puzzle, &solution, case.printer)?,
                Err(error) => ending = Err(error),
            }
        }
        case.nodes = case.solver.solver().stats().nodes();
        ending.map_or_else(|error| case.stopped(error), |()| Ok(Exit::Done))
    }
}

fn print_solution(
    line: usize,
    rules: &Rules,
    puzzle: &Grid,
    solution: &Grid,
    printer: &mut Printer,
) -> io::Result<()> {
    if printer.wants_json {
        let solution = solution.to_string();
        return printer.json(case::json(line, puzzle, "solved", "solution", solution));
    }
    printer.writer.solution(rules, puzzle, solution)
}
