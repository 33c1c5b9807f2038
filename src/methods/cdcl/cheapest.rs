//! A learner as a search for the cheapest solutions, with the objective as a constraint.
//!
//! It first assumes that nothing costs more than it must. Each core of those assumptions raises the
//! bound, and is relaxed by as much, until a solution is left. That one is often close to the cheapest.
//! From then on it asks for solutions below the incumbents.

use super::constraints::Constraints;
use super::encoding::{Subsets, Wanted};
use super::learner::{Learner, Outcome};
use super::objective::Objective;
use crate::runtime::incumbents::Incumbents;
use crate::runtime::method::{Finding, Method, Turn};
use crate::runtime::prover::Prover;
use crate::runtime::setup::Setup;
use crate::tuning::learning::{CORE_CONFLICTS, IMPROVING_PATIENCE, LEAST_IMPROVING};
use crate::work::Work;
use std::sync::Arc;

/// The weights that no core has paid for yet, by variable, and the conflicts at the latest core.
struct Cores {
    weights: Vec<i128>,
    conflicts: u64,
}

pub(crate) struct Improving {
    learner: Learner,
    incumbents: Arc<Incumbents>,
    cores: Option<Cores>,
    unit: i128,
    /// The cutoff that the learner knows of.
    cutoff: i128,
    bound: i128,
    /// Its work when it last found a solution that was kept.
    improved_at: Work,
}

impl Improving {
    /// The setup must have no givens and no helpers.
    pub fn new(setup: &Setup, incumbents: Arc<Incumbents>) -> Self {
        let objective = Objective::new(&setup.matrix);
        let (unit, bound) = (objective.unit, objective.unit * objective.base);
        let weights = objective.weights.clone();
        let free: Vec<_> = objective.terms.iter().map(|term| !term.0).collect();
        setup.log.iter().for_each(|log| objective.write(log));
        let mut learner =
            Learner::new(setup, Subsets::of(&setup.matrix), Wanted::All, Some(objective));
        // A proof has no steps for the bounds from cores.
        let cores = setup.log.is_none().then_some(Cores { weights, conflicts: 0 });
        cores.iter().for_each(|_| learner.assume(free.iter().copied()));
        let bound = if cores.is_some() { bound } else { i128::MIN };
        Self { learner, incumbents, cores, unit, cutoff: i128::MAX, bound, improved_at: 0 }
    }

    fn follow_incumbents(&mut self) {
        let cutoff = self.incumbents.cutoff();
        if cutoff < std::mem::replace(&mut self.cutoff, cutoff) {
            self.learner.backjump(0);
            let Constraints { objective, trail, work, is_refuted, .. } =
                &mut self.learner.constraints;
            *is_refuted |= objective.as_mut().is_some_and(|it| !it.tighten(cutoff, trail, work));
        }
    }

    /// One literal of the latest core must be paid for, which costs at least the least of them.
    fn relax_core(&mut self) {
        let selector = self.learner.selector();
        let core: Vec<_> = self.learner.core.iter().copied().filter(|&it| it != selector).collect();
        let Some(Cores { weights, conflicts }) = self.cores.as_mut().filter(|_| !core.is_empty())
        else {
            return self.bound = i128::MAX;
        };
        let least = core.iter().map(|literal| weights[literal.variable()]).min().unwrap_or(0);
        core.iter().for_each(|literal| weights[literal.variable()] -= least);
        self.bound += least * self.unit;
        *conflicts = self.learner.pace.conflicts;
        self.learner.release(|literal| weights[literal.variable()] == 0);
    }

    fn end_cores(&mut self) {
        if self.cores.take().is_some() {
            self.learner.release(|_| true);
        }
    }
}

impl Method for Improving {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        self.follow_incumbents();
        match self.learner.run(turn) {
            Outcome::Solved => {
                let solution = self.learner.solution();
                if self.incumbents.offer(&solution) {
                    self.improved_at = self.learner.work();
                }
                if self.learner.matrix.total_cost(&solution) < self.incumbents.cutoff() {
                    self.learner.leave_solution();
                }
                self.end_cores();
            }
            Outcome::Refuted => self.relax_core(),
            Outcome::Paused => {
                let conflicts = self.learner.pace.conflicts;
                if self.cores.as_ref().is_some_and(|it| conflicts > it.conflicts + CORE_CONFLICTS) {
                    self.end_cores();
                }
            }
        }
        let earned = (IMPROVING_PATIENCE + self.improved_at) as f64 / self.learner.work() as f64;
        turn.promise = (earned * earned).clamp(LEAST_IMPROVING, 1.0);
        Finding::Nothing
    }
}

impl Prover for Improving {
    fn bound(&self) -> i128 {
        self.bound
    }
}
