//! The dual simplex method, for entries between 0 and 1 and variables with two finite bounds.
//!
//! It minimises `c x` subject to `A x + s = 0`. The variables are the columns of `A`, and then one
//! slack `s` for each row. Since all are bounded, every basis is dual feasible once each nonbasic
//! variable sits at the bound that its reduced cost prefers. So there is no first phase, and any
//! basis is a warm start. The tolerances suit costs near 1. No result is trusted: see `dual_bound`.

mod factor;
mod markowitz;
mod pivot;
mod ratio;

use super::sparse::Sparse;
use factor::{Factor, Triple};
use markowitz::Elimination;
use ratio::{DUAL_TOLERANCE, RatioTest};

/// A variable may be out of bounds by this much.
const PRIMAL_TOLERANCE: f64 = 1e-7;

/// The basis is factorised afresh after this many updates at the latest.
const MOST_UPDATES: usize = 100;

/// Where a variable stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Status {
    /// With its steepest-edge weight, or 0 if that is unknown.
    Basic(f32),
    Lower,
    Upper,
}

pub(crate) struct Variable {
    pub bounds: [f64; 2],
    pub cost: f64,
    pub status: Status,
}

/// Why [`Simplex::solve`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Optimal,
    /// See [`Simplex::ray`].
    Infeasible,
    Cutoff,
    OutOfWork,
}

/// All that pivots change.
#[derive(Clone, Default)]
struct State {
    /// By variable.
    bounds: Vec<[f64; 2]>,
    costs: Vec<f64>,
    reduced_costs: Vec<f64>,
    /// The values of the nonbasic variables, and 0 for the basic ones.
    values: Vec<f64>,
    /// 1 at the lower bound, -1 at the upper, and 0 if basic or fixed.
    directions: Vec<f64>,
    basis: Vec<Basic>,
    factor: Factor,
    objective: f64,
}

#[derive(Clone, Copy)]
struct Basic {
    variable: usize,
    value: f64,
    bounds: [f64; 2],
    /// The squared length of its row of the inverse.
    weight: f64,
}

#[derive(Default)]
pub(crate) struct Simplex {
    /// The rows of `A`, and the columns of `A` and of the slacks.
    rows: Sparse<u32, f64>,
    columns: Sparse<u32, f64>,
    state: State,
    elimination: Elimination,
    ratio_test: RatioTest,
    inverse_row: Vec<f64>,
    /// By variable; zero between pivots.
    pivot_row: Vec<f64>,
    sides: Vec<Triple>,
    solved: Vec<Triple>,
    /// Counted work, in modelled nanoseconds.
    pub work: u64,
}

impl Simplex {
    /// Starts on a new problem. As many variables must be basic as there are rows.
    pub fn load(&mut self, rows: Sparse<u32, f64>, variables: &[Variable]) {
        let slacks = variables.len() - rows.len();
        self.columns = rows.transposed(slacks);
        (0..rows.len() as u32).for_each(|row| self.columns.push([row], []));
        self.work += 3 * rows.entries() as u64 + 15 * variables.len() as u64;
        self.rows = rows;
        self.pivot_row.resize(variables.len(), 0.0);
        self.solved.resize(self.rows.len(), [0.0; 3]);
        let state = &mut self.state;
        state.bounds = variables.iter().map(|variable| variable.bounds).collect();
        state.costs = variables.iter().map(|variable| variable.cost).collect();
        (state.values, state.directions) = (vec![0.0; variables.len()], vec![0.0; variables.len()]);
        state.basis.clear();
        for (variable, &Variable { bounds, status, .. }) in variables.iter().enumerate() {
            match status {
                Status::Basic(weight) => {
                    state.basis.push(Basic { variable, value: 0.0, bounds, weight: weight.into() });
                }
                status => state.rest_at(variable, status == Status::Upper),
            }
        }
        debug_assert_eq!(state.basis.len(), self.rows.len());
        self.refactorise();
        for basic in self.state.basis.iter_mut().filter(|basic| basic.weight == 0.0) {
            // A slack's row of the inverse has about one entry for each variable in its row.
            let row =
                basic.variable.checked_sub(slacks).map_or(&[][..], |row| &self.rows.indices[row]);
            let is_basic = |&&it: &&u32| matches!(variables[it as usize].status, Status::Basic(_));
            basic.weight = 1.0 + row.iter().filter(is_basic).count() as f64;
        }
    }

    pub fn set_costs(&mut self, costs: Vec<f64>) {
        self.state.costs = costs;
        self.compute_duals();
        self.compute_values();
    }

    /// Pivots until the objective exceeds `cutoff` or [`Self::work`] reaches `deadline`.
    pub fn solve(&mut self, cutoff: f64, deadline: u64) -> Stop {
        loop {
            if self.state.objective > cutoff {
                return Stop::Cutoff;
            }
            let Some((position, excess)) = self.state.leaving() else { return Stop::Optimal };
            if self.work >= deadline {
                return Stop::OutOfWork;
            }
            if !self.pivot(position, excess) {
                return Stop::Infeasible;
            }
            if self.state.factor.update_count() >= MOST_UPDATES.min(20 + self.rows.len() / 4) {
                self.refactorise();
            }
        }
    }

    /// How far the objective rises within about `pivots` pivots if some variables are fixed. It is
    /// infinite if that seems infeasible. The state stays as it was.
    pub fn probe(&mut self, fixed: &[(usize, f64)], cutoff: f64, pivots: u64) -> f64 {
        let saved = self.state.clone();
        self.work += (4 * saved.costs.len() + saved.factor.entries()) as u64;
        for &(variable, value) in fixed {
            self.state.bounds[variable] = [value; 2];
            self.state.rest_at(variable, false);
        }
        for basic in &mut self.state.basis {
            basic.bounds = self.state.bounds[basic.variable];
            self.state.values[basic.variable] = 0.0;
        }
        self.compute_values();
        let mut stop = Stop::OutOfWork;
        for _ in 0..pivots {
            stop = self.solve(cutoff, self.work + 1);
            if stop != Stop::OutOfWork {
                break;
            }
        }
        let reached = std::mem::replace(&mut self.state, saved).objective;
        if stop == Stop::Infeasible { f64::INFINITY } else { reached - self.state.objective }
    }

    pub fn objective(&self) -> f64 {
        self.state.objective
    }

    /// By variable.
    pub fn values(&self) -> Vec<f64> {
        let mut values = self.state.values.clone();
        self.state.basis.iter().for_each(|basic| values[basic.variable] = basic.value);
        values
    }

    /// By variable.
    pub fn statuses(&self) -> Vec<Status> {
        let nonbasic = |&direction| if direction < 0.0 { Status::Upper } else { Status::Lower };
        let mut statuses: Vec<_> = self.state.directions.iter().map(nonbasic).collect();
        for basic in &self.state.basis {
            statuses[basic.variable] = Status::Basic(basic.weight as f32);
        }
        statuses
    }

    pub fn entries(&self) -> usize {
        self.rows.entries()
    }

    /// By row.
    pub fn duals(&self) -> Vec<f64> {
        let (State { costs, basis, factor, .. }, mut duals) = (&self.state, Vec::new());
        factor.solve_transposed(|position| costs[basis[position].variable], &mut duals);
        duals
    }

    /// After [`Stop::Infeasible`]: a direction in which the duals raise the objective without end.
    pub fn ray(&self) -> &[f64] {
        &self.inverse_row
    }

    fn refactorise(&mut self) {
        let state = &mut self.state;
        self.elimination.run(&self.columns, &state.basis);
        for &(position, row) in &self.elimination.replaced {
            state.rest_at(state.basis[position].variable, false);
            let variable = self.columns.len() - self.rows.len() + row;
            state.basis[position] =
                Basic { variable, value: 0.0, bounds: state.bounds[variable], weight: 1.0 };
        }
        for basic in &state.basis {
            (state.values[basic.variable], state.directions[basic.variable]) = (0.0, 0.0);
        }
        state.factor.load(&self.elimination);
        self.work += self.elimination.work;
        self.compute_duals();
        self.compute_values();
    }

    /// Computes the reduced costs, and moves each nonbasic variable to the bound that it prefers.
    fn compute_duals(&mut self) {
        let (duals, state) = (self.duals(), &mut self.state);
        state.reduced_costs.clone_from(&state.costs);
        self.work += add_rows(&self.rows, &duals, -1.0, &mut state.reduced_costs);
        self.work += (2 * state.factor.entries() + 2 * state.costs.len()) as u64;
        for variable in 0..state.costs.len() {
            let direction = state.directions[variable];
            if state.reduced_costs[variable] * direction < -10.0 * DUAL_TOLERANCE {
                state.rest_at(variable, direction > 0.0);
            }
        }
    }

    /// Computes the basic variables and the objective.
    fn compute_values(&mut self) {
        let state = &mut self.state;
        self.sides.clear();
        self.sides.resize(self.rows.len(), [0.0; 3]);
        state.objective = 0.0;
        for (variable, &value) in state.values.iter().enumerate().filter(|it| *it.1 != 0.0) {
            let terms = self.columns.terms(variable);
            terms.for_each(|(row, it)| self.sides[row as usize][0] -= it * value);
            state.objective += value * state.reduced_costs[variable];
        }
        state.factor.solve(&mut self.sides, &mut self.solved);
        state.basis.iter_mut().zip(&self.solved).for_each(|(basic, it)| basic.value = it[0]);
        self.work += (2 * state.factor.entries() + state.costs.len() + 20 * self.rows.len()) as u64;
    }
}

/// Adds to `sums`, by variable, the rows of `[A I]` times their weights. Returns the work.
fn add_rows(rows: &Sparse<u32, f64>, weights: &[f64], sign: f64, sums: &mut [f64]) -> u64 {
    let (sums, slacks) = sums.split_at_mut(sums.len() - rows.len());
    let mut work = 2 * rows.len();
    for (row, (&weight, slack)) in weights.iter().zip(slacks).enumerate() {
        if weight.abs() > markowitz::NEGLIGIBLE {
            let weight = sign * weight;
            *slack += weight;
            if !rows.is_plain(row) {
                let terms = rows.indices[row].iter().zip(&rows.coefficients[row]);
                work += 10 + terms.len();
                terms.for_each(|(&column, it)| sums[column as usize] += it * weight);
                continue;
            }
            let (fours, rest) = rows.indices[row].as_chunks::<4>();
            for four in fours {
                four.iter().for_each(|&column| sums[column as usize] += weight);
            }
            rest.iter().for_each(|&column| sums[column as usize] += weight);
            work += 10 + 3 * fours.len();
        }
    }
    work as u64
}

impl State {
    /// Makes a variable nonbasic at one of its bounds.
    fn rest_at(&mut self, variable: usize, upper: bool) {
        let bounds = self.bounds[variable];
        self.values[variable] = bounds[usize::from(upper)];
        self.directions[variable] = match upper {
            _ if bounds[0] == bounds[1] => 0.0,
            true => -1.0,
            false => 1.0,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng};

    const SIDE: usize = 14;

    /// Each of the workers takes `jobs` jobs, and each job has one worker.
    fn assignment(costs: &[f64], jobs: f64) -> Simplex {
        let (mut rows, mut simplex) = (Sparse::default(), Simplex::default());
        let column = |&cost| Variable { bounds: [0.0, 1.0], cost, status: Status::Lower };
        let mut variables = Vec::from_iter(costs.iter().map(column));
        for (line, along, sum) in [(SIDE, 1, jobs), (1, SIDE, 1.0)] {
            for at in 0..SIDE {
                rows.push((0..SIDE).map(|it| (at * line + it * along) as u32), []);
                variables.push(Variable {
                    bounds: [-sum; 2],
                    cost: 0.0,
                    status: Status::Basic(0.0),
                });
            }
        }
        simplex.load(rows, &variables);
        simplex
    }

    #[test]
    fn assignments_cost_what_a_dynamic_program_says() {
        for seed in 0..10 {
            let rng = &mut rand_chacha::ChaCha8Rng::seed_from_u64(seed);
            let costs = Vec::from_iter((0..SIDE * SIDE).map(|_| rng.random_range(-1.0..1.0)));
            let mut least = vec![0.0; 1 << SIDE];
            for jobs in 1..1usize << SIDE {
                let row = &costs[(jobs.count_ones() as usize - 1) * SIDE..];
                let last = (0..SIDE).filter(|job| jobs >> job & 1 == 1);
                least[jobs] =
                    last.map(|it| least[jobs ^ (1 << it)] + row[it]).fold(f64::MAX, f64::min);
            }
            let (optimum, mut simplex) = (least[(1 << SIDE) - 1], assignment(&costs, 1.0));
            assert_eq!(simplex.solve(f64::MAX, 0), Stop::OutOfWork);
            assert_eq!(simplex.solve(optimum - 0.01, u64::MAX), Stop::Cutoff);
            assert_eq!(simplex.solve(f64::MAX, u64::MAX), Stop::Optimal);
            assert!((simplex.objective() - optimum).abs() < 1e-4, "seed {seed}");
            assert_eq!(assignment(&costs, 2.0).solve(f64::MAX, u64::MAX), Stop::Infeasible);
        }
    }
}
