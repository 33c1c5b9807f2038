//! Finds the puzzles that have other solutions than the one that `solve` prints.
//!
//! Looking for a second solution doubles the work. So of a long file only a sample is checked, until
//! that shows an ambiguous puzzle.

use crate::cli::failure::note;
use crate::sudoku::{Grid, SudokuSolver};

/// The first so many puzzles are all checked, and so many ambiguous ones are named.
const FIRST_PUZZLES: u64 = 20;

/// One in so many of the later puzzles is checked.
const STRIDE: u64 = 128;

/// The nodes for a check, which must not hold up the solutions.
pub const MAX_NODES: u64 = 200_000;

pub struct Ambiguity {
    checks_all: bool,
    found: u64,
}

impl Ambiguity {
    pub fn new(checks_all: bool) -> Self {
        Self { checks_all, found: 0 }
    }

    /// Whether each puzzle is known to be ambiguous, or nothing if none is. `before` counts the
    /// earlier puzzles of the file.
    pub fn check(
        &mut self,
        checker: &mut SudokuSolver,
        puzzles: &[Grid],
        before: u64,
        threads: usize,
    ) -> Vec<bool> {
        let is_ambiguous = |solver: &mut SudokuSolver, puzzle: &Grid| {
            solver.pose(puzzle).is_ok_and(|solver| matches!(solver.count_up_to(2), Ok(2)))
        };
        if !self.checks_all {
            let is_sampled = |(at, _): &(u64, _)| *at < FIRST_PUZZLES || at % STRIDE == 0;
            let sample = (before..).zip(puzzles).filter(is_sampled).map(|(_, it)| it.clone());
            let sample: Vec<_> = sample.collect();
            self.checks_all = checker.batch(&sample, threads, is_ambiguous).contains(&true);
        }
        if self.checks_all { checker.batch(puzzles, threads, is_ambiguous) } else { Vec::new() }
    }

    /// Counts an ambiguous puzzle, and tells whether to name it.
    pub fn count(&mut self) -> bool {
        self.found += 1;
        self.found <= FIRST_PUZZLES
    }

    pub fn sum_up(&self, file: &str) {
        if self.found > FIRST_PUZZLES {
            let found = self.found;
            note(format_args!(
                "excover: {file}: at least {found} puzzles have other solutions; `sudoku check` says \
                 which"
            ));
        }
    }
}
