//! Takes givens out of a grid for as long as it keeps its one solution.

use super::symmetry::Orbit;
use super::{Generator, if_finished};
use crate::sudoku::digits::{self, Digits};
use crate::sudoku::explain::grade_up_to;
use crate::sudoku::{Difficulty, Grid, Rules, SudokuError, SudokuSolver};
use smallvec::SmallVec;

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

    /// Tries to remove each orbit in turn, but keeps at least `floor` givens. Returns whether each
    /// orbit left is known to be needed.
    pub fn dig(
        &mut self,
        generator: &Generator,
        draft: &mut Draft,
        orbits: &[Orbit],
        floor: usize,
    ) -> Result<bool, SudokuError> {
        // Nearly every minimal puzzle that is large, or has cages or pairs, is for experts, so others
        // must stop short. With a number of givens, being minimal is no aim anyway.
        let rules = draft.rules;
        let is_bound = !rules.all_cages().is_empty() || !rules.pairs().is_empty();
        let stops_short = rules.size().width() > 9 || is_bound || generator.givens.is_some();
        let ceiling =
            generator.difficulty.filter(|&level| stops_short && level < Difficulty::Expert);
        let mut is_minimal = ceiling.is_none();
        for orbit in orbits {
            generator.check_cancelled()?;
            if draft.givens < floor + orbit.len() {
                is_minimal = false;
                continue;
            }
            draft.toggle(orbit);
            let is_unique = match ceiling {
                _ if orbit.iter().all(|&cell| draft.is_single(cell)) => Some(true),
                Some(ceiling) => Some(grade_up_to(draft.rules, &draft.puzzle, ceiling).is_some()),
                // Cages are drawn so that they alone leave one solution.
                None if generator.draws_cages => Some(true),
                None => self.is_unique(draft, orbit)?,
            };
            is_minimal &= is_unique.is_some();
            if is_unique != Some(true) {
                draft.toggle(orbit);
            }
        }
        Ok(is_minimal || draft.givens == 0)
    }

    /// The puzzle was unique with `removed`, so any other solution differs in one of those cells.
    fn is_unique(&mut self, draft: &Draft, removed: &[usize]) -> Result<Option<bool>, SudokuError> {
        let open = removed.iter().filter(|&&cell| removed.len() == 1 || !draft.is_single(cell));
        let known = open.map(|&cell| self.0.option_id(cell, draft.solution[cell]));
        let known: SmallVec<[_; 4]> = known.collect();
        let solver = self.0.pose(&draft.puzzle)?;
        for known in known {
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
#[derive(Clone)]
pub struct Draft<'d> {
    rules: &'d Rules,
    solution: &'d [u8],
    pub puzzle: Grid,
    pub givens: usize,
    /// The digits that are given in each house.
    given: Vec<Digits>,
}

impl<'d> Draft<'d> {
    pub fn new(rules: &'d Rules, solution: &'d Grid) -> Self {
        let (puzzle, solution) = (solution.clone(), solution.cells());
        let held = |cells: &[usize]| cells.iter().map(|&cell| digits::only(solution[cell])).sum();
        let given = rules.houses().iter().map(|house| held(&house.cells)).collect();
        Self { rules, solution, givens: puzzle.givens(), puzzle, given }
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
