//! Finds counting arguments.
//!
//! If the bounds cannot be met even with fractions of options, the simplex method ends with weights
//! that show it. They are rounded to the simplest whole numbers that still do.

use super::argument::{Argument, Shortage};
use crate::lp::simplex::{Simplex, Status, Stop, Variable};
use crate::lp::sparse::Sparse;
use crate::model::{Entry, ItemId, Matrix};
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
    pub(super) simplex: Simplex,
    /// The item of each row, and its greatest weight, by which the row is divided.
    items: Vec<(usize, f64)>,
    charged: Work,
}

/// The least and the most weight that an item takes without a colour, and all that there is.
fn range(matrix: &Matrix, item: usize) -> (u64, u64, u64) {
    let (id, plain) = (ItemId::new(item), matrix.holders(Entry(item as u32)).len() as u64);
    let total = if matrix.is_weighted(id) { matrix.total_weight(id) } else { plain };
    let (least, most) = matrix.bounds(id);
    (least, most.min(total), total)
}

impl Shortages {
    pub fn new(matrix: &Arc<Matrix>) -> Self {
        // Any costs would do, but unequal ones keep the simplex from stalling.
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let costs = matrix.options().map(|_| rng.random_range(1.0..2.0));
        let option = |cost| Variable { bounds: [0.0, 1.0], cost, status: Status::Lower };
        let mut variables: Vec<_> = costs.map(option).collect();
        let (mut rows, mut items) = (Sparse::default(), Vec::new());
        for item in 0..matrix.item_count() {
            let (least, most, total) = range(matrix, item);
            if least == 0 && most == total {
                continue;
            }
            let (id, options) = (ItemId::new(item), matrix.holders(Entry(item as u32)));
            let weights = matrix.weighted_column(id).take_while(|_| matrix.is_weighted(id));
            let weights = weights.map(|(_, weight)| weight as f64);
            let heaviest = weights.clone().fold(1.0, f64::max);
            rows.push(options.iter().map(|it| it.index() as u32), weights.map(|it| it / heaviest));
            let bounds = [most.max(least), least].map(|end| -(end as f64) / heaviest);
            variables.push(Variable { bounds, cost: 0.0, status: Status::Basic(1.0) });
            items.push((item, heaviest));
        }
        let mut simplex = Simplex::default();
        simplex.load(rows, &variables);
        Self { matrix: matrix.clone(), simplex, items, charged: 0 }
    }

    /// Each item, with the weight that the simplex gives it.
    fn ray(&self) -> impl Iterator<Item = (usize, f64)> {
        let rows = self.items.iter().zip(self.simplex.ray());
        rows.map(|(&(item, heaviest), it)| (item, it / heaviest))
    }

    /// The weights of the rows, times `scale`, rounded and without those that do nothing.
    fn rounded(&self, scale: f64) -> Vec<i32> {
        let mut weights = vec![0; self.matrix.item_count()];
        for (item, weight) in self.ray() {
            let ((least, most, total), weight) =
                (range(&self.matrix, item), (weight * scale).round());
            let binds = if weight > 0.0 { least > 0 } else { most < total };
            weights[item] = if binds { weight as i32 } else { 0 };
        }
        weights
    }

    fn argument(&self, turn: &mut Turn) -> Option<Argument> {
        let sizes = || self.ray().map(|(_, weight)| weight.abs());
        let largest = sizes().fold(0.0, f64::max);
        let smallest = sizes().filter(|&size| size > NEGLIGIBLE * largest).fold(largest, f64::min);
        let scales = SCALES.into_iter().map(|scale| (scale / smallest).min(1e9 / largest));
        [1.0 / largest].into_iter().chain(scales).find_map(|scale| {
            turn.work += 3 * self.matrix.rows().values().len() as Work;
            Shortage::new(&self.matrix, &self.rounded(scale)).map(Argument::Counting)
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
            Stop::Infeasible => self.argument(turn).map_or(Finding::GaveUp, Finding::Refuted),
            Stop::Optimal | Stop::Cutoff => Finding::GaveUp,
        }
    }
}
