//! The cheapest solutions so far, shared by all methods and threads.

use crate::model::{Matrix, OptionId};
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A solution's cost, and its options in ascending order.
pub(crate) type Costed = (i128, Vec<OptionId>);

#[derive(Default)]
struct Held {
    /// A set, because several methods, or a resumed search, may find the same solution.
    solutions: BTreeSet<Costed>,
    accepted: u64,
    options: usize,
}

pub(crate) struct Incumbents {
    matrix: Arc<Matrix>,
    pub wanted: usize,
    held: Mutex<Held>,
}

impl Incumbents {
    pub fn new(matrix: &Arc<Matrix>, wanted: usize) -> Arc<Self> {
        Arc::new(Self { matrix: matrix.clone(), wanted, held: Mutex::default() })
    }

    fn lock(&self) -> MutexGuard<'_, Held> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The cost that a solution must undercut. It is `i128::MAX` while more are wanted.
    pub fn cutoff(&self) -> i128 {
        let solutions = &self.lock().solutions;
        match solutions.last() {
            _ if solutions.len() < self.wanted => i128::MAX,
            last => last.map_or(i128::MIN, |last| last.0),
        }
    }

    /// Keeps some options if they are a solution, and new, and cheap enough. Tells whether they were.
    pub fn offer(&self, options: &[OptionId]) -> bool {
        let cost = self.matrix.total_cost(options);
        if cost >= self.cutoff() || !self.matrix.is_solution(options) {
            return false;
        }
        let mut options = options.to_vec();
        options.sort_unstable();
        let mut held = self.lock();
        let size = options.len();
        let is_new = held.solutions.insert((cost, options));
        held.accepted += u64::from(is_new);
        held.options += usize::from(is_new) * size;
        if held.solutions.len() > self.wanted {
            held.options -= held.solutions.pop_last().map_or(0, |dearest| dearest.1.len());
        }
        is_new
    }

    /// How many different solutions it has ever held.
    pub fn accepted(&self) -> u64 {
        self.lock().accepted
    }

    /// The options of all the solutions that it holds.
    pub fn options_held(&self) -> usize {
        self.lock().options
    }

    pub fn greatest_cost(&self) -> Option<i128> {
        self.lock().solutions.last().map(|last| last.0)
    }

    pub fn least_cost(&self) -> Option<i128> {
        self.lock().solutions.first().map(|first| first.0)
    }

    /// Up to `most` solutions, cheapest first.
    pub fn cheapest(&self, most: usize) -> Vec<Costed> {
        self.lock().solutions.iter().take(most).cloned().collect()
    }
}
