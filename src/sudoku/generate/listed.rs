//! Completed grids that overlap, or whose digits cannot be relabelled.
//!
//! They are the engine's solutions as it finds them, with the options in a random order.

use super::{Generator, Rng, fill, if_finished};
use crate::sudoku::{Grid, Placement, Sudoku, SudokuError, encoding};
use crate::{Solver, Strategy};
use rand::RngExt;
use rand::seq::SliceRandom;

/// The grids are counted before the first is handed out.
const MAX_GRIDS: u64 = 10_000_000;

/// Tight cages leave few grids, so one can take as long to find as a hard puzzle takes to solve.
const MAX_NODES: u64 = 1 << 23;

pub fn grids(
    generator: &Generator,
    count: u64,
    first: Option<u8>,
    rng: &mut Rng,
) -> Result<impl Iterator<Item = Result<Grid, SudokuError>> + use<>, SudokuError> {
    if count > MAX_GRIDS {
        return Err(SudokuError::TooManyGrids { limit: MAX_GRIDS });
    }
    let mut start = Grid::empty(generator.rules.size());
    start.cells_mut()[generator.rules.houses()[0].cells[0]] = first.unwrap_or(0);
    let mut solver = shuffled_solver(generator, &start, rng)?.max_nodes(u64::MAX);
    let exist = if_finished(solver.count_up_to(count))?.ok_or(SudokuError::NoGridFound)?;
    if exist < count {
        return Err(SudokuError::TooFewGrids { exist });
    }
    Ok(solver.into_iter().take(count as usize).map(move |solution| {
        let solution = if_finished(solution)?.ok_or(SudokuError::NoGridFound)?;
        Ok(encoding::completed(&start, &solution))
    }))
}

pub fn random_grid(generator: &Generator, rng: &mut Rng) -> Result<Grid, SudokuError> {
    let start = Grid::empty(generator.rules.size());
    first_grid(shuffled_solver(generator, &start, rng)?, &start)
}

fn first_grid(mut solver: Solver<Placement>, start: &Grid) -> Result<Grid, SudokuError> {
    let solution = if_finished(solver.first())?.ok_or(SudokuError::NoGridFound)?;
    Ok(encoding::completed(start, &solution.ok_or(SudokuError::TooFewGrids { exist: 0 })?))
}

/// A solver whose order of options soon reaches a first grid, or shows that there is none.
fn shuffled_solver(
    generator: &Generator,
    start: &Grid,
    rng: &mut Rng,
) -> Result<Solver<Placement>, SudokuError> {
    let mut sudoku = Sudoku::new(&generator.rules, start)?;
    sudoku.placements_mut().shuffle(rng);
    let mut solver =
        generator.repeatable(sudoku.new_solver()?).max_nodes(fill::first_budget(start.size()));
    if if_finished(solver.first())?.is_some() {
        return Ok(solver);
    }
    // Backtracking can stay stuck for hours under strict rules. So learning finds a grid, and its
    // options go first. A new solver on one thread repeats exactly.
    let learner = sudoku.new_solver()?.strategy(Strategy::Learning).seed(rng.random());
    let grid =
        first_grid(learner.cancel_with(generator.cancel.clone()).max_nodes(MAX_NODES), start)?;
    sudoku.placements_mut().sort_by_key(|option| grid.cells()[option.cell()] != option.digit());
    Ok(generator.repeatable(sudoku.new_solver()?).max_nodes(MAX_NODES))
}
