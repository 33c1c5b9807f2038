//! Turns the simplex's answer into a proof.
//!
//! Floating point resolves some sixteen digits, and costs have up to nineteen. Where the exact bound
//! falls short of what the simplex claims, the simplex therefore goes on with the exact reduced
//! costs as its costs, magnified, and its duals become a correction. This is iterative refinement.

use super::Relaxation;
use super::dual_bound::{DualBound, ONE, add_to_dual};
use super::load::conditioned;
use super::simplex::Stop;
use crate::model::ItemId;
use crate::proof::Combination;

/// Each round of refinement gains about six digits.
const MOST_REFINEMENTS: usize = 6;

/// A bound within this many units of cost of the fractional solution needs no refinement.
const CLOSE_ENOUGH: f64 = 0.2;

impl Relaxation {
    /// Whether the simplex's ray proves that the subproblem has no solution.
    pub(super) fn ray_refutes(&mut self) -> bool {
        let mut duals = vec![0; self.rows.ranges.len()];
        for (&row, &entry) in self.loaded.iter().zip(self.simplex.ray()) {
            add_to_dual(&mut duals[row], entry * ONE as f64);
        }
        // If nothing costs anything, any solution costs 0.
        let bound = DualBound::new(&self.rows, self.options.iter().map(|_| 0), &duals);
        if bound.value > 0 {
            self.write(&bound, false);
        }
        bound.value > 0
    }

    /// Adds to the proof, if there is one, the rows times their duals, and perhaps the objective.
    pub(super) fn write(&mut self, bound: &DualBound, has_costs: bool) {
        let Some(proof) = &mut self.proof else { return };
        let (rows, mut sum) = (&self.rows, Combination::default());
        let widest = bound.duals.iter().map(|it| rows.shifts[it.0]).max().unwrap_or(0);
        sum.add(proof.log.objective.filter(|_| has_costs), ONE as u128, widest);
        for &(row, dual) in &bound.duals {
            let constraint = match row.checked_sub(self.matrix.item_count()) {
                Some(cut) => Some(self.proven_cuts[cut]),
                None => proof.log.row(ItemId::new(row), dual > 0),
            };
            // An end that cannot be passed was moved there, and the formula does not have it.
            let binds = if dual > 0 { rows.ranges[row][0] > 0 } else { rows.is_contested[row] };
            sum.add(constraint.filter(|_| binds), dual.unsigned_abs(), widest - rows.shifts[row]);
        }
        proof.add(&sum);
    }

    /// The bound that the simplex's duals prove, refined if they are optimal and it is below `enough`.
    pub(super) fn certify(&mut self, mut stop: Stop, enough: i128, deadline: u64) -> DualBound {
        let (mut duals, mut scale) = (vec![0; self.rows.ranges.len()], self.typical_cost);
        let mut best: Option<DualBound> = None;
        for _ in 0..MOST_REFINEMENTS {
            for (&row, dual) in self.loaded.iter().zip(self.simplex.duals()) {
                add_to_dual(&mut duals[row], dual * scale);
            }
            let costs = self.options.iter().map(|option| self.costs[option.index()]);
            let bound = DualBound::new(&self.rows, costs, &duals);
            self.simplex.work += (2 * self.simplex.entries() + 20 * self.options.len()) as u64;
            let correction = (stop == Stop::Optimal && bound.rounded() < enough)
                .then(|| self.correction(&bound, &duals))
                .flatten();
            best = best.filter(|best| best.value > bound.value).or(Some(bound));
            let Some((costs, magnitude)) = correction else { break };
            (scale, self.scale) = (magnitude, magnitude);
            self.simplex.set_costs(costs);
            stop = self.simplex.solve(f64::INFINITY, deadline);
        }
        best.unwrap_or_default()
    }

    /// The costs whose duals would correct `duals`, and their scale, unless the bound is close enough.
    fn correction(&self, bound: &DualBound, duals: &[i128]) -> Option<(Vec<f64>, f64)> {
        let costs = bound.reduced_costs.iter().copied();
        let costs = costs.chain(self.loaded.iter().map(|&row| -duals[row]));
        let rows = self.loaded.iter().map(|&row| self.rows.slack_bounds(row));
        let bounds = self.options.iter().map(|_| [0.0, 1.0]).chain(rows);
        // The bound misses the fractional solution by what that pays for leaving preferred bounds.
        let (mut gap, mut largest) = (0.0, 0.0_f64);
        let variables = costs.zip(bounds);
        for ((cost, bounds), value) in variables.clone().zip(self.simplex.values()) {
            let distance = (value - bounds[usize::from(cost < 0)]).abs();
            if distance > 1e-6 {
                let cost = cost.abs() as f64 / ONE as f64;
                (gap, largest) = (gap + cost * distance, largest.max(cost));
            }
        }
        let scaled = |(key, (cost, [lower, upper])): (usize, (i128, [f64; 2]))| {
            if lower == upper { 0.0 } else { conditioned(cost as f64 / ONE as f64 / largest, key) }
        };
        (gap > CLOSE_ENOUGH).then(|| (variables.enumerate().map(scaled).collect(), largest))
    }
}
