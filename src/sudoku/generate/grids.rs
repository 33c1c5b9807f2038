//! Any number of distinct completed grids.
//!
//! Grids come in rounds, and each round has a permutation of the digits that no other has. To
//! search, the permutation is the round's first row. To shuffle, it relabels a pool of grids with
//! different patterns. Either way no grid can come twice, so none has to be remembered.

use super::labels::Labels;
use super::{Generator, ROUND_CELLS, Rng, fill, pool};
use crate::sudoku::{Grid, SudokuError, grid};
use indexmap::IndexSet;
use std::collections::VecDeque;
use std::sync::Mutex;

const MAX_GRIDS: u64 = 1_000_000_000;

/// The pool holds about this many cells if each of its grids takes a search.
const SEARCHED_POOL_CELLS: usize = 1 << 15;

/// Each thread holds a round, and more of them would only wait for the caller to take the grids.
const MAX_THREADS: usize = 16;

/// How completed grids are made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Relabels the digits of base grids that the engine finds, and permutes their rows, columns,
    /// bands and stacks. Consecutive grids look unrelated.
    #[default]
    Shuffle,
    /// Has the engine enumerate solutions. Consecutive grids differ in a few cells.
    Search,
}

pub struct Grids {
    generator: Generator,
    rng: Rng,
    first: Option<u8>,
    /// Those of each round so far.
    labels: IndexSet<Labels>,
    /// How many labels there are, or `u64::MAX` if more.
    most_rounds: u64,
    /// The grids that each round relabels, if the method is to shuffle.
    pool: Option<Vec<u8>>,
    round_length: usize,
    /// The cells of the rounds that are ready. Those before `position` have been handed out.
    ready: VecDeque<Vec<u8>>,
    position: usize,
    /// The memory of the rounds that are used up, because fresh pages are slow.
    spare: Vec<Vec<u8>>,
    remaining: u64,
}

impl Grids {
    pub fn new(
        generator: Generator,
        count: u64,
        method: Method,
        first: Option<u8>,
    ) -> Result<Self, SudokuError> {
        let size = generator.rules.size();
        let free_digits = size.side() - usize::from(first.is_some());
        let most_rounds = (1..=free_digits as u64).fold(1, u64::saturating_mul);
        // The small sizes have so few grids that "only so many exist" is the better refusal.
        if count > MAX_GRIDS && size.side() > 6 {
            return Err(SudokuError::TooManyGrids { limit: MAX_GRIDS });
        }
        let needs_searches = method == Method::Shuffle && !generator.rules.is_plain();
        let round_cells = if needs_searches { SEARCHED_POOL_CELLS } else { ROUND_CELLS };
        let usual = count.clamp(1, (round_cells / size.cells()) as u64);
        let round_length = usual.max(count.min(MAX_GRIDS).div_ceil(most_rounds)) as usize;
        let mut rng = generator.rng(0);
        let shuffled = || pool::random(&generator, round_length, &mut rng);
        let pool = (method == Method::Shuffle).then(shuffled).transpose()?;
        let mut grids = Self {
            generator,
            rng,
            first,
            labels: IndexSet::new(),
            most_rounds,
            pool,
            round_length,
            ready: VecDeque::new(),
            position: 0,
            spare: Vec::new(),
            remaining: count,
        };
        // A short round holds every grid with its first row, which tells how many there are in all.
        grids.make_rounds(1)?;
        grids.round_length = grids.ready[0].len() / size.cells();
        let exist = most_rounds.saturating_mul(grids.round_length as u64);
        if exist < count {
            return Err(SudokuError::TooFewGrids { exist });
        }
        Ok(grids)
    }

    fn make_rounds(&mut self, rounds: usize) -> Result<(), SudokuError> {
        self.generator.check_cancelled()?;
        let (size, done) = (self.generator.rules.size(), self.labels.len());
        let rounds = (self.most_rounds - done as u64).min(rounds as u64) as usize;
        while self.labels.len() < done + rounds {
            self.labels.insert(Labels::random(size, self.first, &mut self.rng));
        }
        let spare = Mutex::new(std::mem::take(&mut self.spare));
        let Self { generator, labels, pool, round_length, .. } = &*self;
        let made =
            crate::platform::threads::map(&mut (), generator.threads, rounds, |(), index| {
                let (round, labels) = (done + index, labels[done + index]);
                let mut cells =
                    spare.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default();
                if let Some(pool) = pool {
                    cells.clone_from(pool);
                    labels.apply(&mut cells);
                } else {
                    let mut rng = generator.rng(1 + round as u64);
                    fill::enumerate(
                        generator,
                        labels.row(size),
                        *round_length,
                        &mut rng,
                        &mut cells,
                    )?;
                }
                Ok::<_, SudokuError>(cells)
            });
        self.ready = made.into_iter().collect::<Result<_, _>>()?;
        Ok(())
    }
}

impl Iterator for Grids {
    type Item = Result<Grid, SudokuError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.remaining == 0 {
            return None;
        }
        if self.ready.is_empty() {
            let rounds = self.remaining.div_ceil(self.round_length as u64);
            let threads = self.generator.threads.min(MAX_THREADS);
            if let Err(error) = self.make_rounds(rounds.min(threads as u64) as usize) {
                self.remaining = 0;
                return Some(Err(error));
            }
        }
        let size = self.generator.rules.size();
        let round = self.ready.front()?;
        let cells = grid::first_cells(&round[self.position..], size.cells());
        self.position += size.cells();
        if self.position == round.len() {
            self.spare.extend(self.ready.pop_front());
            self.position = 0;
        }
        self.remaining -= 1;
        Some(Ok(Grid::from_valid_cells(size, cells)))
    }
}
