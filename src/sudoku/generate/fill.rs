//! Has the engine complete grids from random starting points.
//!
//! A search from a bad start can take arbitrarily long, so each gets a budget of nodes, and the
//! budget grows slowly over restarts.

use super::labels::Labels;
use super::{Generator, ROUND_CELLS, Rng, if_finished};
use crate::sudoku::{Grid, Rules, Size, Sudoku, SudokuError, SudokuSolver, digits};
use rand::RngExt;
use rand::seq::SliceRandom;
use std::ops::ControlFlow;

const STARTS_FOR_EACH_BUDGET: usize = 6;
const LARGEST_BUDGET: u64 = 1 << 20;

/// The budgets, ascending, for a search that should find one grid.
fn budgets(size: Size) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(first_budget(size)), |nodes| Some(nodes * 4))
        .take_while(|&nodes| nodes <= LARGEST_BUDGET)
}

pub fn first_budget(size: Size) -> u64 {
    16 * size.cells() as u64
}

/// A solver for one [`random_grid`] after another.
pub fn solver(generator: &Generator) -> Result<SudokuSolver, SudokuError> {
    generator.solver(first_budget(generator.rules.size()))
}

pub fn random_grid(solver: &mut SudokuSolver, rng: &mut Rng) -> Result<Grid, SudokuError> {
    let size = solver.rules().size();
    for nodes in budgets(size) {
        let mut patient = (nodes > first_budget(size))
            .then(|| solver.clone().configure(|it| it.max_nodes(nodes)));
        let solver = patient.as_mut().unwrap_or(solver);
        for start in 0..STARTS_FOR_EACH_BUDGET {
            // Scattered digits make the grid random, but strict rules leave room for few.
            let scattered = size.cells() / 6 * (STARTS_FOR_EACH_BUDGET - 1 - start).pow(2) / 25;
            let puzzle = random_start(solver.rules(), scattered, rng);
            match if_finished(solver.solve(&puzzle))? {
                Some(Some(mut grid)) => {
                    // The search tries low digits first, which must not show.
                    Labels::random(size, None, rng).apply(grid.cells_mut());
                    return Ok(grid);
                }
                // Any grid could be relabelled to have this first row.
                Some(None) if scattered == 0 => return Err(SudokuError::TooFewGrids { exist: 0 }),
                _ => {}
            }
        }
    }
    Err(SudokuError::NoGridFound)
}

fn with_first_row(size: Size, row: &[u8]) -> Grid {
    let mut grid = Grid::empty(size);
    grid.cells_mut()[..row.len()].copy_from_slice(row);
    grid
}

/// A random first row, and up to `scattered` more digits that do not clash.
fn random_start(rules: &Rules, scattered: usize, rng: &mut Rng) -> Grid {
    let size = rules.size();
    let mut grid = with_first_row(size, Labels::random(size, None, rng).row(size));
    for _ in 0..scattered {
        let cell = rng.random_range(size.side() as u32..size.cells() as u32) as usize;
        place_any(rules, &mut grid, cell, rng);
    }
    grid
}

/// Gives a cell a random digit that clashes with no given, or makes it blank if there is none.
pub fn place_any(rules: &Rules, grid: &mut Grid, cell: usize, rng: &mut Rng) {
    let cells = grid.cells_mut();
    let peers = rules.houses_of(cell).iter().flat_map(|&house| &rules.houses()[house].cells);
    let mut taken = peers.fold(0, |taken, &peer| taken | digits::only(cells[peer]));
    for pair in rules.pairs_of(cell).iter().map(|&pair| rules.pairs()[pair]) {
        let other = pair.cells[usize::from(pair.cells[0] == cell)];
        if cells[other] != 0 {
            taken |= pair.rules_out(other, cells[other]).1;
        }
    }
    let free = digits::all(rules.size()) & !taken;
    let choice = rng.random_range(0..free.count_ones().max(1));
    cells[cell] = digits::each(free).nth(choice as usize).unwrap_or(0);
}

/// Replaces `grids` with the cells of the first `limit` grids that start with `row`, or of all if
/// there are fewer. The options are tried in a random order.
pub fn enumerate(
    generator: &Generator,
    row: &[u8],
    limit: usize,
    rng: &mut Rng,
    grids: &mut Vec<u8>,
) -> Result<(), SudokuError> {
    let size = generator.rules.size();
    let mut sudoku = Sudoku::new(&generator.rules, &with_first_row(size, row))?;
    grids.clear();
    // The limit may be far above the number of grids.
    grids.reserve(ROUND_CELLS.min(limit * size.cells()));
    for nodes in budgets(size).flat_map(|nodes| [nodes; STARTS_FOR_EACH_BUDGET]) {
        sudoku.placements_mut().shuffle(rng);
        let mut solver = generator.repeatable(sudoku.new_solver()?).max_nodes(nodes);
        // A start that is slow to reach one grid is dropped before it gets the nodes for many.
        if if_finished(solver.first())?.is_none() {
            continue;
        }
        let nodes_for_each = nodes / size.cells() as u64 * 4;
        let mut solver = solver.max_nodes(nodes + nodes_for_each * limit as u64);
        grids.clear();
        let (placements, grids, cell_count) =
            (&*sudoku.placements_mut(), &mut *grids, size.cells());
        let finished = if_finished(solver.visit_changes(move |change| {
            let cells = repeat_last(grids, cell_count);
            for option in change.added() {
                let placement = placements[option.index()];
                cells[placement.cell()] = placement.digit();
            }
            let is_full = grids.len() >= limit * cell_count;
            if is_full { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }))?;
        if finished.is_some() {
            return Ok(());
        }
    }
    Err(SudokuError::NoGridFound)
}

/// Appends a copy of the last grid, or else an empty grid, and returns its cells.
#[inline]
fn repeat_last(grids: &mut Vec<u8>, cells: usize) -> &mut [u8] {
    let start = grids.len();
    match start.checked_sub(cells) {
        Some(last) => grids.extend_from_within(last..),
        None => grids.resize(cells, 0),
    }
    &mut grids[start..]
}
