//! Chooses the methods that take turns on a problem, and their shares.

use super::budget::Budget;
use super::method::{Finding, Method, Turn};
use super::scheduler::{Entrant, Scheduler};
use crate::engine::Simd;
use crate::methods::arguments::{Attempt, Colorings, Prover, Shortages};
use crate::methods::by_component::Apart;
use crate::methods::cdcl::Learning;
use crate::methods::local_search::LocalSearch;
use crate::methods::restarts::Restarts;
use crate::model::Matrix;
use crate::presolve::Splitter;
use crate::solver::strategy::Strategy;
use crate::symmetry::reduction::Refutation;
use crate::tuning::schedule::{
    APART_SHARE, ARGUMENT_SHARE, COUNTING_SHARE, LEARNING_SHARE, LOCAL_SHARE, RESTARTS_SHARE,
    SYMMETRY_SHARE,
};
use std::sync::Arc;

/// The settings that methods depend on.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub strategy: Strategy,
    pub simd: Simd,
    pub seed: u64,
    pub memory: usize,
}

impl Plan {
    /// The methods for a problem. If it has several components, each gets methods of its own.
    pub fn scheduler(self, matrix: &Arc<Matrix>) -> Scheduler {
        let options: Vec<_> = matrix.options().collect();
        let is_auto = self.strategy == Strategy::Auto;
        let Some(components) =
            is_auto.then(|| Splitter::default().split(matrix, &options, 2)).flatten()
        else {
            return self.for_connected(matrix);
        };
        let half = Self { memory: self.memory / 2, ..self };
        let each = Self { memory: half.memory / components.len(), ..self };
        let apart = Apart::new(matrix, components, Box::new(move |part| each.for_connected(part)));
        let apart = Entrant::new(Strategy::Auto, APART_SHARE, Box::new(|| Box::new(apart)));
        Scheduler::new(
            [apart].into_iter().chain(half.entrant(Strategy::Learning, matrix)).collect(),
        )
    }

    fn for_connected(self, matrix: &Arc<Matrix>) -> Scheduler {
        let is_wanted = |&&method: &&Strategy| [Strategy::Auto, method].contains(&self.strategy);
        let wanted = Strategy::METHODS.iter().filter(is_wanted);
        Scheduler::new(wanted.filter_map(|&method| self.entrant(method, matrix)).collect())
    }

    fn entrant(self, method: Strategy, matrix: &Arc<Matrix>) -> Option<Entrant> {
        type Build = fn(&Arc<Matrix>, Plan) -> Box<dyn Method>;
        let (share, build): (_, Build) = match method {
            Strategy::Restarts => (RESTARTS_SHARE, |matrix, plan| {
                Box::new(Restarts::new(matrix, plan.simd, plan.seed))
            }),
            Strategy::Learning => {
                (LEARNING_SHARE, |matrix, plan| Box::new(Learning::new(matrix, plan.memory)))
            }
            Strategy::LocalSearch => {
                (LOCAL_SHARE, |matrix, plan| Box::new(LocalSearch::new(matrix, plan.seed)))
            }
            Strategy::Counting => {
                let has_bounds = matrix.multiplicities().iter().any(|times| times.max() > 1);
                let share = if has_bounds { COUNTING_SHARE } else { ARGUMENT_SHARE };
                (share, |matrix, _| Box::new(Refuting(Shortages::new(matrix))))
            }
            Strategy::Symmetry => (SYMMETRY_SHARE, |matrix, plan| {
                Box::new(Refutation::new(matrix, plan.simd, plan.memory))
            }),
            Strategy::Coloring => {
                (ARGUMENT_SHARE, |matrix, _| Box::new(Refuting(Colorings::new(matrix))))
            }
            Strategy::Auto | Strategy::Frozen | Strategy::DepthFirst | Strategy::BranchAndCut => {
                return None;
            }
        };
        let matrix = matrix.clone();
        Some(Entrant::new(method, share, Box::new(move || build(&matrix, self))))
    }
}

/// Looking for an argument, as a method.
struct Refuting<P>(P);

impl<P: Prover> Method for Refuting<P> {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        let mut budget = Budget::new(turn.work_left());
        let attempt = self.0.advance(&mut budget);
        turn.work += budget.spent();
        // So that a limit on nodes ends it too.
        turn.nodes += 1;
        match attempt {
            Attempt::Proven(_) => Finding::Exhausted,
            Attempt::Unfinished => Finding::Nothing,
            Attempt::Failed => Finding::GaveUp,
        }
    }
}
