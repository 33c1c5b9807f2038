//! Takes givens out of a grid for as long as it keeps its one solution.

use super::symmetry::Orbit;
use super::{Generator, if_finished};
use crate::sudoku::digits::{self, Digits};
use crate::sudoku::explain::grade_up_to;
use crate::sudoku::{Difficulty, Grid, Rules, SudokuError, SudokuSolver};
use smallvec::SmallVec;

/// A solver for [`Draft::dig`]. Once a removal has used up its nodes the given stays, which is
/// always safe.
pub fn solver(generator: &Generator) -> Result<SudokuSolver, SudokuError> {
    // A minimal 25x25 puzzle is out of reach, so there it is no use being patient.
    generator.solver(if generator.rules.size().side() > 16 { 2_000 } else { 1_000_000 })
}

/// A puzzle in the making.
#[derive(Clone)]
pub struct Draft<'d> {
    pub generator: &'d Generator,
    /// Those of the generator, with any new cages.
    rules: &'d Rules,
    solution: &'d [u8],
    pub puzzle: Grid,
    pub givens: usize,
    /// The digits that are given in each house.
    given: Vec<Digits>,
}

impl<'d> Draft<'d> {
    pub fn new(generator: &'d Generator, rules: &'d Rules, solution: &'d Grid) -> Self {
        let (puzzle, solution) = (solution.clone(), solution.cells());
        let held = |cells: &[usize]| cells.iter().map(|&cell| digits::only(solution[cell])).sum();
        let given = rules.houses().iter().map(|house| held(&house.cells)).collect();
        Self { generator, rules, solution, givens: puzzle.givens(), puzzle, given }
    }

    /// Tries to remove each orbit in turn, but keeps at least `floor` givens. Returns whether each
    /// orbit left is known to be needed.
    pub fn dig(
        &mut self,
        solver: &mut SudokuSolver,
        orbits: &[Orbit],
        floor: usize,
    ) -> Result<bool, SudokuError> {
        // Nearly every minimal puzzle that is large, or has cages or pairs, is for experts, so others
        // must stop short. With a number of givens, being minimal is no aim anyway.
        let Self { generator, rules, .. } = *self;
        let is_bound = !rules.all_cages().is_empty() || !rules.pairs().is_empty();
        let stops_short = rules.size().width() > 9 || is_bound || generator.givens.is_some();
        let ceiling =
            generator.difficulty.filter(|&level| stops_short && level < Difficulty::Expert);
        let mut is_minimal = ceiling.is_none();
        for orbit in orbits {
            generator.check_cancelled()?;
            if self.givens < floor + orbit.len() {
                is_minimal = false;
                continue;
            }
            self.toggle(orbit);
            let is_unique = match ceiling {
                _ if orbit.iter().all(|&cell| self.is_single(cell)) => Some(true),
                Some(ceiling) => Some(grade_up_to(rules, &self.puzzle, ceiling).is_some()),
                // Cages are drawn so that they alone leave one solution.
                None if generator.draws_cages => Some(true),
                None => self.is_unique(solver, orbit)?,
            };
            is_minimal &= is_unique.is_some();
            if is_unique != Some(true) {
                self.toggle(orbit);
            }
        }
        Ok(is_minimal || self.givens == 0)
    }

    /// The puzzle was unique with `removed`, so any other solution differs in one of those cells.
    fn is_unique(
        &self,
        solver: &mut SudokuSolver,
        removed: &Orbit,
    ) -> Result<Option<bool>, SudokuError> {
        let open = removed.iter().filter(|&&cell| removed.len() == 1 || !self.is_single(cell));
        let known = open.map(|&cell| solver.option_id(cell, self.solution[cell]));
        let known: SmallVec<[_; 4]> = known.collect();
        let solver = solver.pose(&self.puzzle)?;
        for known in known {
            match if_finished(solver.forbid([known]).first())? {
                Some(None) => {}
                Some(Some(_)) => return Ok(Some(false)),
                None => return Ok(None),
            }
        }
        Ok(Some(true))
    }

    pub fn grade(&self) -> Result<Difficulty, SudokuError> {
        self.rules.grade(&self.puzzle)
    }

    pub fn is_given(&self, orbit: &Orbit) -> bool {
        self.puzzle.cells()[orbit[0]] != 0
    }

    /// Removes these givens, or puts them back.
    pub fn toggle(&mut self, orbit: &Orbit) {
        if self.is_given(orbit) {
            self.givens -= orbit.len();
        } else {
            self.givens += orbit.len();
        }
        for &cell in orbit {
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
        let is_only_place = |&house: &usize| {
            let house = &self.rules.houses()[house];
            house.is_full && house.cells.iter().all(is_closed)
        };
        self.ruled_out(cell) | digit == digits::all(self.rules.size())
            || self.rules.houses_of(cell).iter().rev().any(is_only_place)
    }
}
