//! Finds counting arguments.
//!
//! If the bounds cannot be met even with fractions of options, the simplex method ends with weights
//! that show it. They are rounded to the simplest whole numbers that still do.

use super::argument::{Argument, Shortage};
use crate::lp::simplex::{Simplex, Status, Stop, Variable};
use crate::model::{Entry, Lists, Matrix};
use crate::runtime::method::{Finding, Method, Turn};
use crate::work::Work;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use std::sync::Arc;

/// Smaller weights, beside the largest, are rounding errors.
const NEGLIGIBLE: f64 = 1e-7;

/// What the smallest weight is tried as. The last serves weights that are no simple fractions.
const SCALES: [f64; 7] = [1.0, 2.0, 3.0, 4.0, 6.0, 60.0, 1e4];

pub(crate) struct Shortages {
    matrix: Arc<Matrix>,
    simplex: Simplex,
    /// The item of each row.
    items: Vec<usize>,
    charged: Work,
}

/// The fewest and the most options without a colour that an item allows, unless that is any number.
fn range(matrix: &Matrix, item: usize) -> Option<(usize, usize)> {
    let times = matrix.multiplicities().get(item).copied().unwrap_or((..=1).into());
    let options = matrix.holders(Entry(item as u32)).len();
    (times.min() > 0 || times.max() < options).then(|| (times.min(), times.max().min(options)))
}

impl Shortages {
    pub fn new(matrix: &Arc<Matrix>) -> Self {
        // Any costs would do, but unequal ones keep the simplex from stalling.
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let option = |_| Variable {
            bounds: [0.0, 1.0],
            cost: rng.random_range(1.0..2.0),
            status: Status::Lower,
        };
        let mut variables: Vec<_> = matrix.options().map(option).collect();
        let (mut rows, mut items) = (Lists::default(), Vec::new());
        for item in 0..matrix.item_count() {
            let Some((min, max)) = range(matrix, item) else { continue };
            rows.push(
                matrix.holders(Entry(item as u32)).iter().map(|option| option.index() as u32),
            );
            let min = min.min(max + 1);
            let bounds = [-(max.max(min) as f64), -(min as f64)];
            variables.push(Variable { bounds, cost: 0.0, status: Status::Basic(1.0) });
            items.push(item);
        }
        let mut simplex = Simplex::default();
        simplex.load(rows, &variables);
        Self { matrix: matrix.clone(), simplex, items, charged: 0 }
    }

    /// The weights of the rows, times `scale`, rounded and without those that do nothing.
    fn rounded(&self, scale: f64) -> Vec<i32> {
        let mut weights = vec![0; self.matrix.item_count()];
        for (&item, weight) in self.items.iter().zip(self.simplex.ray()) {
            let times = self.matrix.multiplicities().get(item).copied().unwrap_or((..=1).into());
            let (weight, options) =
                ((weight * scale).round(), self.matrix.holders(Entry(item as u32)));
            let binds = if weight > 0.0 { times.min() > 0 } else { times.max() < options.len() };
            weights[item] = if binds { weight as i32 } else { 0 };
        }
        weights
    }

    fn argument(&self, turn: &mut Turn) -> Option<Shortage> {
        let sizes = || self.simplex.ray().iter().map(|weight| weight.abs());
        let largest = sizes().fold(0.0, f64::max);
        let smallest = sizes().filter(|&size| size > NEGLIGIBLE * largest).fold(largest, f64::min);
        let scales = SCALES.into_iter().map(|scale| (scale / smallest).min(1e9 / largest));
        [1.0 / largest].into_iter().chain(scales).find_map(|scale| {
            turn.work += 3 * self.matrix.rows().values().len() as Work;
            Shortage::new(&self.matrix, &self.rounded(scale))
        })
    }
}

impl Method for Shortages {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        // So that a limit on nodes ends it too.
        turn.nodes += 1;
        let stop =
            self.simplex.solve(f64::INFINITY, self.simplex.work.saturating_add(turn.work_left()));
        turn.work += self.simplex.work - std::mem::replace(&mut self.charged, self.simplex.work);
        match stop {
            Stop::OutOfWork => Finding::Nothing,
            Stop::Infeasible => self
                .argument(turn)
                .map_or(Finding::GaveUp, |it| Finding::Refuted(Argument::Counting(it))),
            Stop::Optimal | Stop::Cutoff => Finding::GaveUp,
        }
    }
}
