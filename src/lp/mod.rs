//! The linear relaxation: a lower bound on the cost of a subproblem, and what follows from it.
//!
//! Each option becomes a variable between 0 and 1, and each item a row with a range. The simplex
//! works in floating point and only suggests duals; what they prove is computed exactly.

mod certify;
mod cliques;
mod covers;
mod dual_bound;
mod knapsack;
mod load;
mod program;
pub(crate) mod simplex;
pub(crate) mod sparse;
mod subgradient;
mod units;

pub(crate) use cliques::Valued;
pub(crate) use load::Basis;
pub(crate) use subgradient::Subgradient;
pub(crate) use units::Units;

use crate::model::{Matrix, OptionId};
use crate::proof::{Id, Path};
use cliques::{Separator, color_cliques};
use dual_bound::{DualBound, ONE, Rows};
use program::{Cut, Program};
use simplex::{Simplex, Stop};
use std::sync::Arc;
use units::units_to;

/// Smaller values of options are rounding errors.
pub(crate) const INTEGRALITY: f64 = 1e-6;

/// Cuts may have this many entries, and as many more as the matrix has.
const CUT_ENTRIES: usize = 200_000;

/// The rounds of cuts for colours in one subproblem.
const COLOR_ROUNDS: usize = 20;

/// The solutions that have all `chosen` options, and otherwise only `free` ones.
#[derive(Clone, Copy)]
pub(crate) struct Subproblem<'a> {
    pub chosen: &'a [OptionId],
    pub free: &'a [OptionId],
}

/// What the relaxation says about a subproblem that it could not rule out.
pub(crate) struct Relaxed {
    /// No solution of the subproblem costs less.
    pub bound: i128,
    /// The free options that the fractional solution uses.
    pub support: Vec<Valued>,
    pub basis: Arc<Basis>,
    /// If not, the work ran out, and another call can go on from the basis.
    pub finished: bool,
    pub reduced_costs: ReducedCosts,
}

/// By how much each free option, taken or left out, raises a bound.
pub(crate) struct ReducedCosts {
    options: Vec<OptionId>,
    dual: DualBound,
    spent: i128,
    unit: i128,
}

impl ReducedCosts {
    /// The options that every solution cheaper than `cutoff` has (`true`) or lacks (`false`).
    pub fn fixings(&self, cutoff: i128) -> impl Iterator<Item = (OptionId, bool)> {
        let room = (units_to(cutoff, self.spent, self.unit) - 1) * ONE - self.dual.value;
        let costs = self.options.iter().zip(&self.dual.reduced_costs);
        costs.filter(move |(_, cost)| cost.abs() > room).map(|(&option, &cost)| (option, cost < 0))
    }

    /// The free options, by rising reduced cost.
    pub fn ascending(&self) -> Vec<OptionId> {
        let mut order: Vec<_> = self.dual.reduced_costs.iter().zip(&self.options).collect();
        order.sort_unstable();
        order.into_iter().map(|(_, &option)| option).collect()
    }

    /// All costs are multiples of this.
    pub fn unit(&self) -> f64 {
        self.unit as f64
    }

    /// The bound before it is rounded up, roughly.
    pub fn objective(&self) -> f64 {
        self.spent as f64 + self.dual.value as f64 / ONE as f64 * self.unit as f64
    }
}

pub(crate) struct Relaxation {
    matrix: Arc<Matrix>,
    /// The greatest common divisor of the costs. The programme counts in these.
    unit: i128,
    /// By option, in units.
    costs: Vec<i64>,
    typical_cost: f64,
    program: Program,
    room_for_cuts: usize,
    /// The subproblems so far, and by row the latest in which it was tight or violated.
    clock: u64,
    last_tight: Vec<u64>,
    /// The current subproblem: the option of each column, the column of each option, and the rows.
    options: Vec<OptionId>,
    places: Vec<u32>,
    rows: Rows,
    /// The rows that the simplex has, ascending, and the units in each 1 of its costs.
    loaded: Vec<usize>,
    scale: f64,
    simplex: Simplex,
    /// With a proof, all cuts are cliques, and these are their constraints.
    pub proof: Option<Box<Path>>,
    proven_cuts: Vec<Id>,
}

impl Relaxation {
    pub fn new(matrix: &Arc<Matrix>) -> Self {
        let Units { unit, costs, typical } = Units::new(matrix);
        let typical_cost = typical as f64;
        Self {
            matrix: matrix.clone(),
            unit,
            costs,
            typical_cost,
            program: Program::new(matrix),
            room_for_cuts: CUT_ENTRIES + matrix.rows().values().len(),
            clock: 1 << 32,
            last_tight: vec![0; matrix.item_count()],
            options: Vec::new(),
            places: vec![load::RULED_OUT; matrix.option_count()],
            rows: Rows::default(),
            loaded: Vec::new(),
            scale: typical_cost,
            simplex: Simplex::default(),
            proof: None,
            proven_cuts: Vec::new(),
        }
    }

    /// One for another thread. It has the same cuts, so the bases of this one suit it.
    pub fn fork(&self) -> Self {
        Self {
            program: self.program.clone(),
            room_for_cuts: self.room_for_cuts,
            clock: self.clock,
            last_tight: self.last_tight.clone(),
            ..Self::new(&self.matrix)
        }
    }

    /// All counted work so far, in modelled nanoseconds.
    pub fn work(&self) -> u64 {
        self.simplex.work
    }

    /// Announces that the next subproblems lie within this one, which makes them quicker to set up.
    pub fn focus(&mut self, part: Subproblem<'_>) {
        self.program.narrow([part.chosen, part.free], &[]);
    }

    /// Bounds a subproblem with about `budget` of work, starting from `basis`.
    /// `None` is a proof that it has no solution cheaper than `cutoff`.
    pub fn solve(
        &mut self,
        part: Subproblem<'_>,
        basis: &Basis,
        cutoff: i128,
        budget: u64,
    ) -> Option<Relaxed> {
        self.clock += 1;
        if !self.restrict(part, basis) {
            return None;
        }
        let spent = self.matrix.total_cost(part.chosen);
        let enough = units_to(cutoff, spent, self.unit);
        self.load(basis);
        let deadline = self.work().saturating_add(budget);
        // A little more than the perturbation could account for.
        let mut limit = (enough as f64 - 0.9) / self.typical_cost;
        let has_colors = self.matrix.entry_bound() > self.matrix.item_count();
        let mut color_rounds = if has_colors { COLOR_ROUNDS } else { 0 };
        loop {
            self.scale = self.typical_cost;
            let stop = self.simplex.solve(limit, deadline);
            if stop == Stop::Infeasible && self.ray_refutes() {
                return None;
            }
            let mut more_rows = stop == Stop::Optimal && self.separate(part, &mut color_rounds);
            if !more_rows || self.work() >= deadline {
                let mut dual = self.certify(stop, enough, deadline.saturating_add(budget));
                dual.sharpen(&self.rows);
                if dual.rounded() >= enough {
                    self.write(&dual, true);
                    return None;
                }
                if stop == Stop::Cutoff {
                    limit = f64::INFINITY;
                    continue;
                }
                more_rows |= stop == Stop::OutOfWork;
                let bound = dual.rounded().saturating_mul(self.unit).saturating_add(spent);
                let (options, unit) = (part.free.to_vec(), self.unit);
                let reduced_costs = ReducedCosts { options, dual, spent, unit };
                if self.proof.is_some() && reduced_costs.fixings(cutoff).next().is_some() {
                    self.write(&reduced_costs.dual, true);
                }
                return Some(Relaxed {
                    bound,
                    support: self.support(&self.simplex.values()),
                    basis: self.basis().into(),
                    finished: !more_rows,
                    reduced_costs,
                });
            }
            let basis = self.basis();
            self.load(&basis);
        }
    }

    /// Looks for rows that the fractional solution violates, and tells whether there are any.
    fn separate(&mut self, part: Subproblem<'_>, color_rounds: &mut usize) -> bool {
        let values = self.simplex.values();
        self.activate_violated(&values)
            || *color_rounds > 0 && self.room_for_cuts > 0 && {
                *color_rounds -= 1;
                let support = self.support(&values);
                self.simplex.work += (2000 * support.len() + 50 * part.free.len()) as u64;
                let cliques = color_cliques(&self.matrix, &support, part.free);
                self.add_cuts(cliques.into_iter().map(Cut::clique))
            }
    }

    fn support(&self, values: &[f64]) -> Vec<Valued> {
        let free = self.options[..self.rows.free].iter().copied();
        free.zip(values.iter().copied()).filter(|it| it.1 > INTEGRALITY).collect()
    }

    /// Adds cliques and covers that the latest fractional solution violates, and tells whether there
    /// are any. All later subproblems must lie within the latest one.
    pub fn cut(&mut self, latest: &Relaxed, budget: u64) -> bool {
        let mut separator = Separator::new(&self.matrix);
        let cliques = separator.cliques(&latest.support, &latest.reduced_costs.ascending(), budget);
        self.simplex.work += separator.work;
        let values = self.simplex.values();
        let mut covers = Vec::new();
        let rows = if self.proof.is_some() { 0 } else { self.matrix.primary_count() };
        for row in (0..rows).filter(|&row| !self.rows.entries.is_plain(row)) {
            let terms = self.rows.entries.terms(row).filter(|it| (it.0 as usize) < self.rows.free);
            let term = |(column, weight): (u32, u64)| covers::Term {
                option: self.options[column as usize],
                weight,
                value: values[column as usize],
            };
            let (terms, range) = (terms.map(term).collect(), self.rows.ranges[row]);
            covers.extend(covers::violated(terms, range, &mut self.simplex.work));
        }
        self.add_cuts(cliques.into_iter().map(Cut::clique).chain(covers))
    }

    /// Estimates, in a few pivots, how far the latest bound would rise if options were taken (`true`)
    /// or ruled out. It looks no further than a rise of `enough`, and proves nothing.
    pub fn probe(
        &mut self,
        fixings: impl Iterator<Item = (OptionId, bool)>,
        enough: f64,
        pivots: u64,
    ) -> f64 {
        let columns =
            fixings.map(|(it, taken)| (self.places[it.index()] as usize, f64::from(taken)));
        let fixed: Vec<_> = columns.filter(|it| it.0 < self.rows.free).collect();
        let scale = self.scale * self.unit as f64;
        let cutoff = self.simplex.objective() + enough / scale;
        self.simplex.probe(&fixed, cutoff, pivots) * scale
    }
}
