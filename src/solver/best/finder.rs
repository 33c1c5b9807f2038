//! The methods that find any solution, or show that there is none, as a prover. They know no costs.

use crate::runtime::finders;
use crate::runtime::incumbents::Incumbents;
use crate::runtime::method::{Finding, Method, Turn};
use crate::runtime::prover::Prover;
use crate::runtime::scheduler::{Role, Scheduler};
use crate::runtime::setup::Setup;
use crate::tuning::schedule::TURN;
use std::sync::Arc;

pub(super) struct Finder {
    finders: Scheduler,
    incumbents: Arc<Incumbents>,
    is_exhausted: bool,
}

impl Finder {
    /// The setup must have no givens.
    pub fn new(setup: &Setup, incumbents: Arc<Incumbents>) -> Self {
        let finders = Scheduler::of(Role::Finders, finders::entrants(setup, None));
        Self { finders, incumbents, is_exhausted: false }
    }
}

impl Method for Finder {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        turn.budget = turn.work + TURN;
        match self.finders.run(turn) {
            Finding::Solution(options) => _ = self.incumbents.offer(&options),
            Finding::Exhausted | Finding::Refuted(_) => self.is_exhausted = true,
            other => return other,
        }
        Finding::Nothing
    }
}

impl Prover for Finder {
    fn bound(&self) -> i128 {
        if self.is_exhausted { i128::MAX } else { i128::MIN }
    }
}
