//! The step for when the named techniques run out: a candidate that leads to a contradiction.
//!
//! Each wrong candidate is supposed in turn, and the singles that it forces are followed. The one
//! whose contradiction rests on the fewest wins. If singles refute none, the solver searches.

use super::Technique;
use super::candidates::{Candidates, Reason};
use super::techniques::open_and_single;
use crate::heuristic::Mrv;
use crate::sudoku::digits::{self, Digits};
use crate::sudoku::{Grid, SudokuError, SudokuSolver};
use crate::{Error, StopReason, Strategy};
use std::collections::BTreeSet;

pub fn apply_shortest(
    grid: &mut Candidates,
    solution: &Grid,
    solver: &SudokuSolver,
) -> Result<(), SudokuError> {
    let wrong = (0..grid.open.len()).flat_map(|cell| {
        let wrong = grid.open[cell] & !digits::only(solution.cells()[cell]);
        digits::each(wrong).map(move |digit| (cell, digit))
    });
    let wrong: Vec<_> = wrong.collect();
    let chains = wrong.iter().filter_map(|&(cell, digit)| Trial::refute(grid, cell, digit));
    let (cell, digit, reason) = match chains.min_by_key(|chain| chain.moves.len()) {
        Some(chain) => (chain.moves[0].cell, chain.moves[0].digit, chain.reason(grid)),
        None => shortest_search(grid, &wrong, solver)?,
    };
    grid.remove([cell].into_iter(), digits::only(digit), |_| reason);
    Ok(())
}

/// The wrong candidate that the solver refutes in the fewest nodes.
fn shortest_search(
    grid: &Candidates,
    wrong: &[(usize, u8)],
    solver: &SudokuSolver,
) -> Result<(usize, u8, Reason), SudokuError> {
    let marks: Box<[_]> = grid.open.iter().zip(&grid.placed).map(|(a, b)| a | b).collect();
    let state = Grid::empty(grid.rules.size()).with_only_marks(marks);
    let mut solver =
        solver.clone().configure(|it| it.strategy(Strategy::DepthFirst).heuristic(Mrv).threads(1));
    let mut budget = 64u64;
    loop {
        let mut best: Option<(u64, usize, u8)> = None;
        for &(cell, digit) in wrong {
            let mut supposed = state.clone();
            supposed.cells_mut()[cell] = digit;
            let limit = best.map_or(budget, |(nodes, ..)| nodes);
            solver = solver.configure(|solver| solver.max_nodes(limit));
            match solver.solve(&supposed) {
                Ok(_) => {
                    let found = (solver.solver().stats().nodes(), cell, digit);
                    best = Some(best.map_or(found, |best| found.min(best)));
                }
                Err(SudokuError::Search(Error::Stopped(stop)))
                    if stop.reason() == StopReason::MaxNodes => {}
                Err(error) => return Err(error),
            }
        }
        if let Some((nodes, cell, digit)) = best {
            let text = format!(
                "Suppose that {} is {}. Singles alone show no contradiction, but every case that \
                 remains ends in one. The solver needs {nodes} moves for that, and no fewer for \
                 any other candidate.",
                grid.cell(cell),
                grid.spell(digit),
            );
            return Ok((cell, digit, Reason(Technique::Search, vec![cell], text)));
        }
        budget = budget.saturating_mul(4);
    }
}

/// What every solution has once.
#[derive(Clone, Copy)]
enum Need {
    /// A digit in this cell.
    Cell(usize),
    /// A place in this house for this digit.
    Digit(usize, u8),
}

/// A digit that is placed, because it is the last way to meet `need`.
#[derive(Clone, Copy)]
struct Move {
    cell: usize,
    digit: u8,
    need: Option<Need>,
}

/// A supposition, the singles that follow from it, and the need that they leave unmet.
struct Chain {
    moves: Vec<Move>,
    unmet: Need,
}

impl Chain {
    fn reason(&self, grid: &Candidates) -> Reason {
        let house = |house: usize| grid.house(&grid.rules.houses()[house]);
        let clause = |step: &Move| {
            let (cell, digit) = (grid.cell(step.cell), grid.spell(step.digit));
            match step.need {
                None => format!("Suppose that {cell} is {digit}. Then "),
                Some(Need::Cell(_)) => format!("{cell} must be {digit}, "),
                Some(Need::Digit(at, _)) => format!("the {digit} of {} is in {cell}, ", house(at)),
            }
        };
        let mut cells: Vec<_> = self.moves.iter().map(|step| step.cell).collect();
        let end = match self.unmet {
            Need::Cell(cell) => {
                cells.push(cell);
                format!("{} has no candidate", grid.cell(cell))
            }
            Need::Digit(at, digit) => {
                format!("{} has no place for {}", house(at), grid.spell(digit))
            }
        };
        let clauses: String = self.moves.iter().map(clause).collect();
        let and = if self.moves.len() > 1 { "and " } else { "" };
        Reason(Technique::Contradiction, cells, format!("{clauses}{and}{end}."))
    }
}

/// The candidates under a supposition, with the cause of each loss.
struct Trial<'t> {
    grid: &'t Candidates<'t>,
    open: Vec<Digits>,
    placed: Vec<Digits>,
    moves: Vec<Move>,
    losses: Vec<Loss>,
}

struct Loss {
    cell: usize,
    digits: Digits,
    /// The move that caused it.
    cause: usize,
    /// The cage whose sum did, which the earlier moves in that cage share in.
    cage: Option<usize>,
}

impl<'t> Trial<'t> {
    /// Follows the singles breadth first, so that the contradiction is a near one.
    fn refute(grid: &'t Candidates<'t>, cell: usize, digit: u8) -> Option<Chain> {
        let (open, placed) = (grid.open.clone(), grid.placed.clone());
        let mut trial = Self { grid, open, placed, moves: Vec::new(), losses: Vec::new() };
        let mut forced = vec![Move { cell, digit, need: None }];
        while !forced.is_empty() {
            for step in std::mem::take(&mut forced) {
                if trial.open[step.cell] & digits::only(step.digit) != 0 {
                    trial.make(step);
                }
            }
            let unmet = trial.survey(&mut forced);
            let chains = unmet.into_iter().map(|need| trial.chain(need));
            if let Some(chain) = chains.min_by_key(|chain| chain.moves.len()) {
                return Some(chain);
            }
        }
        None
    }

    fn make(&mut self, step: Move) {
        let Self { grid, open, placed, moves, losses } = self;
        let (rules, cause) = (grid.rules, moves.len());
        let mut lose = |cell: usize, digits: Digits, cage| {
            if open[cell] & digits != 0 {
                losses.push(Loss { cell, digits: open[cell] & digits, cause, cage });
                open[cell] &= !digits;
            }
        };
        placed[step.cell] = digits::only(step.digit);
        lose(step.cell, Digits::MAX, None);
        rules.for_each_conflict(step.cell, step.digit, |cell, digits| lose(cell, digits, None));
        for &at in rules.houses_of(step.cell) {
            let house = &rules.houses()[at];
            let Some(sets) = &house.combinations else { continue };
            let held = house.cells.iter().fold(0, |held, &cell| held | placed[cell]);
            let kept = sets.iter().filter(|&&set| held & !set == 0).fold(0, |all, set| all | set);
            house.cells.iter().for_each(|&cell| lose(cell, !kept, Some(at)));
        }
        moves.push(step);
    }

    /// Adds the singles to `forced`, and returns the needs that nothing can meet.
    fn survey(&self, forced: &mut Vec<Move>) -> Vec<Need> {
        let (rules, mut unmet) = (self.grid.rules, Vec::new());
        for (cell, &open) in self.open.iter().enumerate() {
            if open.is_power_of_two() {
                let need = Some(Need::Cell(cell));
                forced.push(Move { cell, digit: digits::lowest(open), need });
            } else if open | self.placed[cell] == 0 && self.grid.open[cell] != 0 {
                unmet.push(Need::Cell(cell));
            }
        }
        for (at, house) in rules.houses().iter().enumerate().filter(|(_, house)| house.is_full) {
            let (open, single) = open_and_single(house, &self.open);
            let met = house.cells.iter().fold(open, |met, &cell| met | self.placed[cell]);
            let missing = digits::each(digits::all(rules.size()) & !met);
            unmet.extend(missing.map(|digit| Need::Digit(at, digit)));
            for &cell in &house.cells {
                let only_here = digits::each(self.open[cell] & single);
                let need = |digit| Some(Need::Digit(at, digit));
                forced.extend(only_here.map(|digit| Move { cell, digit, need: need(digit) }));
            }
        }
        unmet
    }

    /// The moves that `unmet` goes back to.
    fn chain(&self, unmet: Need) -> Chain {
        let houses = self.grid.rules.houses();
        let mut needed = BTreeSet::from([0]);
        let mut needs = vec![(unmet, self.moves.len())];
        while let Some((need, before)) = needs.pop() {
            let bears_on_need = |loss: &&Loss| match need {
                Need::Cell(cell) => loss.cell == cell,
                Need::Digit(at, digit) => {
                    loss.digits & digits::only(digit) != 0 && houses[at].cells.contains(&loss.cell)
                }
            };
            let earlier = self.losses.iter().take_while(|loss| loss.cause < before);
            for loss in earlier.filter(bears_on_need) {
                let in_cage = |&step: &usize| {
                    loss.cage.is_some_and(|at| houses[at].cells.contains(&self.moves[step].cell))
                };
                for step in (0..loss.cause).filter(in_cage).chain([loss.cause]) {
                    if needed.insert(step) {
                        needs.extend(self.moves[step].need.map(|need| (need, step)));
                    }
                }
            }
        }
        Chain { moves: needed.into_iter().map(|step| self.moves[step]).collect(), unmet }
    }
}
