//! One iteration of the dual simplex method, with steepest-edge pricing.

use super::{Basic, PRIMAL_TOLERANCE, Simplex, State, add_rows};

/// The pivot is computed from its row and from its column. If they differ by more than this share,
/// the factors have decayed.
const MOST_DISAGREEMENT: f64 = 1e-7;

const SMALLEST_WEIGHT: f64 = 1e-4;

impl Basic {
    /// How far it is above its upper bound, or below its lower one if that is negative.
    fn excess(&self) -> f64 {
        let [lower, upper] = self.bounds;
        let below = if self.value < lower { self.value } else { lower };
        let above = if self.value > upper { self.value } else { upper };
        (below - lower) + (above - upper)
    }
}

impl State {
    /// How a nonbasic variable changes if it moves to its other bound.
    fn flip_length(&self, variable: usize) -> f64 {
        self.directions[variable] * (self.bounds[variable][1] - self.bounds[variable][0])
    }

    /// The position of the variable whose repair is the steepest dual edge, and its excess.
    pub(super) fn leaving(&self) -> Option<(usize, f64)> {
        let (mut best, mut steepest) = (None, 0.0);
        for (position, basic) in self.basis.iter().enumerate() {
            let excess = basic.excess();
            if excess * excess > steepest * basic.weight && excess.abs() > PRIMAL_TOLERANCE {
                (best, steepest) = (Some((position, excess)), excess * excess / basic.weight);
            }
        }
        best
    }
}

impl Simplex {
    /// Moves the variable at `position` out of the basis. Tells whether anything could enter.
    pub(super) fn pivot(&mut self, position: usize, excess: f64) -> bool {
        let state = &mut self.state;
        state.factor.inverse_row(position, &mut self.inverse_row);
        self.work += add_rows(&self.rows, &self.inverse_row, 1.0, &mut self.pivot_row);
        self.work +=
            (3 * (state.factor.entries() + state.costs.len()) + 40 * self.rows.len()) as u64;
        let Some(entering) = self.ratio_test.run(&self.pivot_row, state, excess) else {
            self.pivot_row.fill(0.0);
            self.inverse_row.iter_mut().for_each(|entry| *entry *= excess.signum());
            return false;
        };

        // The three sides: the entering column, the weights' update, and the flips.
        self.sides.clear();
        self.sides.extend(self.inverse_row.iter().map(|&entry| [0.0, entry, 0.0]));
        self.columns.terms(entering).for_each(|(row, it)| self.sides[row as usize][0] = it);
        for variable in self.ratio_test.flips() {
            let (change, terms) = (state.flip_length(variable), self.columns.terms(variable));
            terms.for_each(|(row, it)| self.sides[row as usize][2] += it * change);
        }
        state.factor.solve(&mut self.sides, &mut self.solved);
        let pivot = self.solved[position][0];
        let agrees = (pivot - self.pivot_row[entering]).abs() <= MOST_DISAGREEMENT * pivot.abs();
        if !agrees && state.factor.update_count() > 0 {
            self.pivot_row.fill(0.0);
            self.refactorise();
            return true;
        }
        self.step_duals(entering, excess);
        self.step_values(position, entering, excess);
        self.state.factor.update(position, pivot);
        true
    }

    fn step_duals(&mut self, entering: usize, excess: f64) {
        let state = &mut self.state;
        if state.reduced_costs[entering] * state.directions[entering] < 0.0 {
            // A shift of the cost keeps the step from going backwards.
            state.costs[entering] -= std::mem::take(&mut state.reduced_costs[entering]);
        }
        let step = state.reduced_costs[entering] / self.pivot_row[entering];
        for (cost, entry) in state.reduced_costs.iter_mut().zip(&mut self.pivot_row) {
            *cost -= step * std::mem::take(entry);
        }
        state.objective += step * excess;
        for variable in self.ratio_test.flips() {
            state.objective += state.reduced_costs[variable] * state.flip_length(variable);
            state.rest_at(variable, state.directions[variable] > 0.0);
        }
    }

    fn step_values(&mut self, position: usize, entering: usize, excess: f64) {
        let state = &mut self.state;
        let (leaving, [pivot, _, flipped]) = (state.basis[position], self.solved[position]);
        let step = (excess - flipped) / pivot;
        let weight: f64 = self.inverse_row.iter().map(|entry| entry * entry).sum();
        let inverse = 1.0 / pivot;
        for (basic, &[entry, product, flipped]) in state.basis.iter_mut().zip(&self.solved) {
            basic.value -= flipped + step * entry;
            let ratio = entry * inverse;
            let updated = basic.weight + ratio * (ratio * weight - 2.0 * product);
            basic.weight = if updated > SMALLEST_WEIGHT { updated } else { SMALLEST_WEIGHT };
        }
        state.basis[position] = Basic {
            variable: entering,
            value: std::mem::take(&mut state.values[entering]) + step,
            bounds: state.bounds[entering],
            weight: (weight * inverse * inverse).max(SMALLEST_WEIGHT),
        };
        state.directions[entering] = 0.0;
        state.rest_at(leaving.variable, excess > 0.0);
    }
}
