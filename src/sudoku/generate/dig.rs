//! Takes givens out of a grid for as long as it keeps its one solution.

use super::symmetry::Orbit;
use super::{Generator, if_finished};
use crate::sudoku::digits::{self, Digits};
use crate::sudoku::encoding::option_id;
use crate::sudoku::grade::grade_up_to;
use crate::sudoku::{Difficulty, Grid, Rules, SudokuError, SudokuSolver};

/// The nodes that one removal may take. Past them the given stays, which is always safe.
fn max_nodes(rules: &Rules) -> u64 {
    // A minimal 25x25 puzzle is out of reach, so there it is no use being patient.
    if rules.size().side() > 16 { 2_000 } else { 1_000_000 }
}

#[derive(Clone)]
pub struct Digger(SudokuSolver);

impl Digger {
    pub fn new(generator: &Generator) -> Result<Self, SudokuError> {
        generator.solver(max_nodes(&generator.rules)).map(Self)
    }

    /// Tries each orbit in turn. Returns the puzzle, and whether each orbit left is known to be needed.
    pub fn dig(
        &mut self,
        generator: &Generator,
        solution: &Grid,
        orbits: &[Orbit],
    ) -> Result<(Grid, bool), SudokuError> {
        // Nearly every minimal puzzle of a large size is for experts, so others must stop short.
        let ceiling = generator
            .difficulty
            .filter(|&difficulty| solution.size().is_large() && difficulty < Difficulty::Expert);
        let mut draft = Draft::new(&generator.rules, solution);
        let mut is_minimal = ceiling.is_none();
        for orbit in orbits {
            generator.check_cancelled()?;
            draft.toggle(orbit);
            let is_unique = match ceiling {
                _ if orbit.iter().all(|&cell| draft.is_single(cell)) => Some(true),
                Some(ceiling) => Some(grade_up_to(draft.rules, &draft.puzzle, ceiling).is_some()),
                None => self.is_unique(&draft, orbit)?,
            };
            is_minimal &= is_unique.is_some();
            if is_unique != Some(true) {
                draft.toggle(orbit);
            }
        }
        Ok((draft.puzzle, is_minimal))
    }

    /// The puzzle was unique with `removed`, so any other solution differs in one of those cells.
    fn is_unique(&mut self, draft: &Draft, removed: &[usize]) -> Result<Option<bool>, SudokuError> {
        let solver = self.0.pose(&draft.puzzle)?;
        for &cell in removed.iter().filter(|&&cell| removed.len() == 1 || !draft.is_single(cell)) {
            let known = option_id(draft.puzzle.size(), cell, draft.solution[cell]);
            match if_finished(solver.forbid([known]).first())? {
                Some(None) => {}
                Some(Some(_)) => return Ok(Some(false)),
                None => return Ok(None),
            }
        }
        Ok(Some(true))
    }
}

/// A puzzle in the making.
struct Draft<'d> {
    rules: &'d Rules,
    solution: &'d [u8],
    puzzle: Grid,
    /// The digits that are given in each house.
    given: Vec<Digits>,
}

impl<'d> Draft<'d> {
    fn new(rules: &'d Rules, solution: &'d Grid) -> Self {
        let given = vec![digits::all(rules.size()); rules.houses().len()];
        Self { rules, solution: solution.cells(), puzzle: solution.clone(), given }
    }

    /// Removes these givens, or puts them back.
    fn toggle(&mut self, cells: &[usize]) {
        for &cell in cells {
            self.puzzle.cells_mut()[cell] ^= self.solution[cell];
            for &house in self.rules.houses_of(cell) {
                self.given[house] ^= digits::only(self.solution[cell]);
            }
        }
    }

    fn ruled_out(&self, cell: usize) -> Digits {
        self.rules.houses_of(cell).iter().fold(0, |digits, &house| digits | self.given[house])
    }

    /// Whether the givens alone force a blank cell, as a naked or a hidden single.
    fn is_single(&self, cell: usize) -> bool {
        let (digit, cells) = (digits::only(self.solution[cell]), self.puzzle.cells());
        let is_closed = |&other: &usize| {
            other == cell || cells[other] != 0 || self.ruled_out(other) & digit != 0
        };
        let is_only_place = |&house: &usize| self.rules.houses()[house].cells.iter().all(is_closed);
        self.ruled_out(cell) | digit == digits::all(self.rules.size())
            || self.rules.houses_of(cell).iter().rev().any(is_only_place)
    }
}
