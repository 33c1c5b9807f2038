//! Puzzles with exactly one solution.

use super::dig::{self, Draft};
use super::symmetry::Orbit;
use super::{Generator, Rng, fill, givens, if_finished, killer, listed, pattern};
use crate::platform::threads;
use crate::sudoku::{Difficulty, Grid, Rules, SudokuError, SudokuSolver};
use itertools::Itertools;
use rand::seq::SliceRandom;

/// A puzzle that a [`Generator`] made. It has exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    grid: Grid,
    solution: Grid,
    difficulty: Difficulty,
    is_minimal: bool,
}

impl Puzzle {
    /// The givens, and all their rules.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The solution.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// Its [grade](crate::sudoku::Rules::grade).
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// Whether it is proven that no given, along with its symmetric images, can be left out.
    ///
    /// A puzzle may stop short of that, to bound the work or to keep to a difficulty, a number of
    /// givens or a pattern.
    pub fn is_minimal(&self) -> bool {
        self.is_minimal
    }

    /// Makes the text of the puzzle say all that a reader needs.
    fn under(mut self, rules: &Rules) -> Result<Self, SudokuError> {
        if rules.allows_relabelling() {
            show_highest_digit(&mut self.grid, &mut self.solution);
        }
        Ok(Self { grid: self.grid.with_rules(rules.list().iter().cloned())?, ..self })
    }
}

/// How many puzzles are tried for one of the right difficulty and number of givens.
fn max_tries(generator: &Generator) -> usize {
    let is_slow = generator.draws_cages || generator.lists_grids();
    match (generator.rules.size().is_large(), is_slow) {
        (true, _) => 50,
        (false, true) => 300,
        (false, false) => 10_000,
    }
}

#[derive(Clone)]
struct Worker {
    filler: SudokuSolver,
    digger: SudokuSolver,
    /// Counts solutions, if there is a pattern.
    counter: Option<SudokuSolver>,
    orbits: Vec<Orbit>,
}

pub fn make(
    generator: Generator,
    count: u64,
) -> Result<impl Iterator<Item = Result<Puzzle, SudokuError>>, SudokuError> {
    let (filler, digger) = (fill::solver(&generator)?, dig::solver(&generator)?);
    let orbits = generator.symmetry.orbits(generator.rules.size());
    if generator.draws_cages && !generator.rules.all_cages().is_empty() {
        let cause = "new cages would overlap those that the rules already have";
        return Err(SudokuError::invalid(cause));
    }
    givens::check_pattern(&generator)?;
    givens::check(&generator, &orbits)?;
    let counter = generator.pattern.as_ref().map(|_| generator.solver(pattern::MAX_NODES));
    let mut worker = Worker { filler, digger, counter: counter.transpose()?, orbits };

    // How many puzzles each thread makes next time. It starts small, so the first come at once.
    let (mut share, mut numbers) = (1, 0..count);
    let batches = std::iter::from_fn(move || {
        let first = numbers.start;
        let jobs =
            numbers.by_ref().take(generator.threads.min(threads::MOST_THREADS) * share).count();
        // Threads need long runs of work to stay busy, unless each puzzle is slow.
        if generator.threads > 1 {
            share = (share * 2).min(if generator.rules.size().is_large() { 4 } else { 256 });
        }
        let make = |worker: &mut Worker, job| worker.puzzle(&generator, first + job as u64);
        (jobs > 0).then(|| threads::map(&mut worker, generator.threads, jobs, make))
    });
    Ok(batches.flatten().take_while_inclusive(Result::is_ok))
}

impl Worker {
    fn puzzle(&mut self, generator: &Generator, number: u64) -> Result<Puzzle, SudokuError> {
        let mut rng = generator.rng(number);
        let mut random_grid = |rng: &mut Rng| match generator.lists_grids() {
            true => listed::random_grid(generator, rng),
            false => fill::random_grid(&mut self.filler, rng),
        };
        if let Some((pattern, counter)) = generator.pattern.as_ref().zip(self.counter.as_mut()) {
            let grid = pattern::search(generator, pattern, counter, &mut rng, random_grid)?;
            let solution = if_finished(counter.solve(&grid))?.flatten();
            let solution = solution.ok_or(SudokuError::NoGridFound)?;
            let difficulty = generator.rules.grade(&grid)?;
            return Puzzle { grid, solution, difficulty, is_minimal: false }
                .under(&generator.rules);
        }
        let mut orbits = self.orbits.clone();
        let mut tries = 0;
        loop {
            let solution = random_grid(&mut rng)?;
            orbits.shuffle(&mut rng);
            let draw_cages = || killer::with_cages(generator, &solution, &mut rng);
            let caged = generator.draws_cages.then(draw_cages).transpose()?;
            let rules = caged.as_ref().unwrap_or(&generator.rules);
            let mut draft = Draft::new(generator, rules, &solution);
            let is_minimal = match &generator.givens {
                None => draft.dig(&mut self.digger, &orbits, 0)?,
                Some(range) => {
                    givens::fit(&mut draft, &mut self.digger, &orbits, range, &mut rng, &mut tries)?
                }
            };
            let grid = draft.puzzle;
            let found = rules.grade(&grid)?;
            tries += 1;
            let count_fits = generator.givens.as_ref().is_none_or(|n| n.contains(&grid.givens()));
            if count_fits && generator.difficulty.is_none_or(|wanted| wanted == found) {
                return Puzzle { grid, solution, difficulty: found, is_minimal }.under(rules);
            }
            if tries >= max_tries(generator) {
                return Err(match (&generator.givens, generator.difficulty) {
                    (Some(range), difficulty) => givens::not_found(range, difficulty, tries),
                    (None, wanted) => {
                        SudokuError::NoPuzzleFound { difficulty: wanted.unwrap_or(found), tries }
                    }
                });
            }
        }
    }
}

/// A 16x16 puzzle in 1-G that has no G could also be read as 0-F. A proper puzzle lacks at most one
/// digit, so exchanging that with 1 ends the doubt.
fn show_highest_digit(puzzle: &mut Grid, solution: &mut Grid) {
    let highest = puzzle.size().side() as u8;
    if puzzle.size().is_large() && !puzzle.cells().contains(&highest) {
        let cells = puzzle.cells_mut().iter_mut().chain(solution.cells_mut());
        for digit in cells.filter(|digit| [1, highest].contains(digit)) {
            *digit = highest + 1 - *digit;
        }
    }
}
