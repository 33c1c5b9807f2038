//! Solves a puzzle by the techniques that a person uses, to grade it or to explain it.

mod candidates;
mod contradiction;
mod step;
mod techniques;

pub use step::{Step, Technique};

use super::{Grid, Rules, SudokuError, SudokuSolver};
use candidates::Candidates;
use serde::Serialize;
use std::fmt;

/// The first group of techniques that, with the easier ones, solves a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Difficulty {
    /// Naked and hidden singles, the sets of digits that fit a cage, and thermometers.
    Easy,
    /// Locked candidates (pointing and claiming), naked and hidden pairs, the sum that the cages
    /// within a house leave for the rest of it, and non-consecutive neighbours.
    Medium,
    /// Naked and hidden triples, X-wing, swordfish and XY-wing.
    Hard,
    /// These techniques do not suffice.
    Expert,
}

impl Rules {
    /// How hard a proper puzzle is. No technique finishes any other, so that is
    /// [`Expert`](Difficulty::Expert).
    ///
    /// ```
    /// use excover::sudoku::{Difficulty, Rules, Size};
    ///
    /// let puzzle = "1... ..2. .3.. ...4".parse()?;
    /// assert_eq!(Rules::new(Size::new(4)?).grade(&puzzle)?, Difficulty::Easy);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grade(&self, puzzle: &Grid) -> Result<Difficulty, SudokuError> {
        self.admit(puzzle)?;
        Ok(grade_up_to(self, puzzle, Difficulty::Hard).unwrap_or(Difficulty::Expert))
    }
}

/// The grade, or `None` if the techniques up to `limit` do not solve the puzzle.
pub(super) fn grade_up_to(rules: &Rules, puzzle: &Grid, limit: Difficulty) -> Option<Difficulty> {
    let mut grid = Candidates::new(rules, puzzle, false);
    let mut grade = Difficulty::Easy;
    while !grid.is_full() {
        grade = grade.max(techniques::apply_easiest(&mut grid, limit)?);
    }
    grid.adds_up().then_some(grade)
}

impl SudokuSolver {
    /// The steps that solve a puzzle, each found when it is asked for. An error ends them.
    ///
    /// Each uses the easiest [`Technique`] that helps. It fails unless the puzzle has exactly one
    /// solution.
    ///
    /// ```
    /// use excover::sudoku::{Rules, Size, SudokuSolver};
    ///
    /// let mut solver = SudokuSolver::new(Rules::new(Size::new(4)?))?;
    /// let puzzle = "1... ..2. .3.. ...4".parse()?;
    /// let steps: Vec<_> = solver.explain(&puzzle)?.collect::<Result<_, _>>()?;
    /// assert_eq!(steps.len(), 12);
    /// assert_eq!(steps[0].to_string(), "naked single: The only candidate left in r1c4 is 3.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain<'s>(
        &'s mut self,
        puzzle: &'s Grid,
    ) -> Result<impl Iterator<Item = Result<Step, SudokuError>> + 's, SudokuError> {
        let Some(solution) = self.solve(puzzle)? else {
            return Err(SudokuError::Unsolvable { reason: self.contradiction(puzzle) });
        };
        if !self.is_proper(puzzle)? {
            return Err(SudokuError::Ambiguous);
        }
        let solver = &*self;
        let mut state = Some(Candidates::new(solver.rules(), puzzle, true));
        Ok(std::iter::from_fn(move || {
            let mut grid = state.take().filter(|grid| !grid.is_full())?;
            if techniques::apply_easiest(&mut grid, Difficulty::Hard).is_none()
                && let Err(error) = contradiction::apply_shortest(&mut grid, &solution, solver)
            {
                return Some(Err(error));
            }
            state.insert(grid).step.take().map(Ok)
        }))
    }

    /// The first step of the [explanation](Self::explain), or `None` if the grid is complete.
    pub fn hint(&mut self, puzzle: &Grid) -> Result<Option<Step>, SudokuError> {
        self.explain(puzzle)?.next().transpose()
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
