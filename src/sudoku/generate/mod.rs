//! Makes completed grids and puzzles.
//!
//! Each piece of work draws from a random stream of its own, and is bounded by nodes, never by
//! time. So within one version, a seed gives the same output on any CPU and number of threads.

mod dig;
mod fill;
mod givens;
mod grids;
mod killer;
mod labels;
mod listed;
mod pattern;
mod pool;
mod puzzles;
mod symmetry;

pub use grids::Method;
pub use pattern::Pattern;
pub use puzzles::Puzzle;
pub use symmetry::Symmetry;

use super::{Difficulty, Grid, Placement, Rules, SudokuError, SudokuSolver};
use crate::heuristic::Adaptive;
use crate::{CancelToken, Solver, StopReason, Strategy};
use itertools::Either;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng as Rng;
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

/// Completed grids are made in rounds of about this many cells.
const ROUND_CELLS: usize = 1 << 20;

/// Makes distinct completed grids, or puzzles with exactly one solution.
///
/// ```
/// use excover::sudoku::{Difficulty, Generator, Method, Rules, Symmetry};
///
/// let generator = Generator::new(Rules::default()).seed(7);
/// for grid in generator.grids(100, Method::Shuffle, Some(2))? {
///     assert_eq!(grid?.cells()[0], 2);
/// }
///
/// let generator = generator.difficulty(Difficulty::Medium).symmetry(Symmetry::Rotate180);
/// for puzzle in generator.puzzles(2)? {
///     assert_eq!(puzzle?.difficulty(), Difficulty::Medium);
/// }
/// # Ok::<(), excover::sudoku::SudokuError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    rules: Rules,
    seed: u64,
    threads: usize,
    cancel: CancelToken,
    difficulty: Option<Difficulty>,
    symmetry: Symmetry,
    givens: Option<RangeInclusive<usize>>,
    pattern: Option<Pattern>,
    draws_cages: bool,
}

impl Generator {
    /// A generator with one thread, and a seed that differs each time.
    pub fn new(rules: Rules) -> Self {
        let (seed, cancel) = (RandomState::new().hash_one(()), CancelToken::new());
        Self {
            rules,
            seed,
            threads: 1,
            cancel,
            difficulty: None,
            symmetry: Symmetry::None,
            givens: None,
            pattern: None,
            draws_cages: false,
        }
    }

    /// Fixes the output, within one version of the crate.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Works on up to this many threads, or on every core for 0. The output does not depend on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: crate::platform::threads::or_all_cores(threads), ..self }
    }

    /// Ends with [`SudokuError::Cancelled`] soon after the token is cancelled.
    #[must_use]
    pub fn cancel_with(self, cancel: CancelToken) -> Self {
        Self { cancel, ..self }
    }

    /// Makes only puzzles of this difficulty.
    #[must_use]
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty: Some(difficulty), ..self }
    }

    /// Makes puzzles whose givens have this symmetry.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Makes puzzles whose number of givens is in this range, instead of minimal ones.
    #[must_use]
    pub fn givens(self, givens: RangeInclusive<usize>) -> Self {
        Self { givens: Some(givens), ..self }
    }

    /// Makes puzzles whose givens are on exactly these cells. The search for one may give up.
    #[must_use]
    pub fn pattern(self, pattern: Pattern) -> Self {
        Self { pattern: Some(pattern), ..self }
    }

    /// Makes Killer Sudokus, each with [cages](Grid::cages) of its own that cover the grid.
    ///
    /// They have no givens, unless [`givens`](Self::givens) or the difficulty calls for some.
    ///
    /// ```
    /// use excover::sudoku::{Generator, Rules, Size, SudokuSolver};
    ///
    /// for puzzle in Generator::new(Rules::new(Size::new(6)?)).killer().puzzles(2)? {
    ///     let grid = puzzle?.grid().clone();
    ///     assert_eq!(grid.givens(), 0);
    ///     assert!(SudokuSolver::new(Rules::of(&grid)?)?.is_proper(&grid)?);
    /// }
    /// # Ok::<(), excover::sudoku::SudokuError>(())
    /// ```
    #[must_use]
    pub fn killer(self) -> Self {
        Self { draws_cages: true, ..self }
    }

    /// `count` different completed grids, with `first` in the top left cell if it is given.
    ///
    /// It fails at once if fewer exist. The grids are made as they are asked for, in constant
    /// memory, and an error ends them. `method` has no effect on overlapping grids, nor where
    /// the values of digits matter, as in cages.
    pub fn grids(
        &self,
        count: u64,
        method: Method,
        first: Option<u8>,
    ) -> Result<impl Iterator<Item = Result<Grid, SudokuError>> + use<>, SudokuError> {
        let size = self.rules.size();
        if let Some(digit) = first.filter(|&digit| digit == 0 || usize::from(digit) > size.side()) {
            return Err(SudokuError::UnknownDigit { digit, size });
        }
        Ok(if self.lists_grids() {
            Either::Left(Box::new(listed::grids(self, count, first, &mut self.rng(0))?))
        } else {
            Either::Right(Box::new(grids::Grids::new(self.clone(), count, method, first)?))
        })
    }

    /// `count` independent random puzzles, made as they are asked for. Each carries all its
    /// [rules](Grid::rules). An error ends them.
    pub fn puzzles(
        &self,
        count: u64,
    ) -> Result<impl Iterator<Item = Result<Puzzle, SudokuError>> + use<>, SudokuError> {
        puzzles::make(self.clone(), count)
    }

    /// Whether grids must be the engine's own solutions, instead of coming from a first row.
    fn lists_grids(&self) -> bool {
        !self.rules.allows_relabelling() || self.rules.size().is_overlapping()
    }

    fn rng(&self, stream: u64) -> Rng {
        let mut rng = Rng::seed_from_u64(self.seed);
        rng.set_stream(stream);
        rng
    }

    /// A solver whose queries stop after `max_nodes`.
    fn solver(&self, max_nodes: u64) -> Result<SudokuSolver, SudokuError> {
        let solver = SudokuSolver::new(self.rules.clone())?;
        Ok(solver.configure(|solver| self.repeatable(solver).max_nodes(max_nodes)))
    }

    /// Naming the heuristic asks for plain backtracking, whose order and nodes depend neither on
    /// the CPU nor on the queries that the thread has answered before.
    fn repeatable(&self, solver: Solver<Placement>) -> Solver<Placement> {
        let solver = solver.strategy(Strategy::DepthFirst).heuristic(Adaptive::default());
        solver.cancel_with(self.cancel.clone())
    }

    fn check_cancelled(&self) -> Result<(), SudokuError> {
        if self.cancel.is_cancelled() { Err(SudokuError::Cancelled) } else { Ok(()) }
    }
}

/// The answer of a query, or `None` if its nodes ran out.
fn if_finished<T>(answer: Result<T, impl Into<SudokuError>>) -> Result<Option<T>, SudokuError> {
    match answer.map_err(Into::into) {
        Err(SudokuError::Search(crate::Error::Stopped(stopped))) => match stopped.reason() {
            StopReason::MaxNodes => Ok(None),
            _ => Err(SudokuError::Cancelled),
        },
        answer => answer.map(Some),
    }
}
