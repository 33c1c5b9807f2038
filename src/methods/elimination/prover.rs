//! Elimination as a way to the one cheapest solution.

use super::method::{Elimination, Purpose};
use crate::runtime::frontier::Frontier;
use crate::runtime::incumbents::Incumbents;
use crate::runtime::method::{Finding, Method, Turn};
use crate::runtime::prover::Prover;
use crate::runtime::setup::Setup;
use std::sync::Arc;

pub(crate) struct Cheapest {
    setup: Setup,
    elimination: Elimination,
    incumbents: Arc<Incumbents>,
    bound: i128,
}

impl Cheapest {
    pub fn new(setup: Setup, incumbents: Arc<Incumbents>) -> Self {
        let elimination = Elimination::new(setup.clone(), Purpose::Cheapest, Frontier::root());
        Self { setup, elimination, incumbents, bound: i128::MIN }
    }
}

impl Method for Cheapest {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        if self.elimination.take_turn(turn) {
            return Finding::Nothing;
        } else if self.elimination.has_given_up() {
            return Finding::GaveUp;
        }
        match self.elimination.record.as_ref().map(|it| it.cheapest(&mut self.setup.meter)) {
            None => self.bound = i128::MAX,
            Some(Ok(solution)) if self.setup.matrix.is_solution(&solution) => {
                self.incumbents.offer(&solution);
                self.bound = self.setup.matrix.total_cost(&solution);
            }
            Some(Ok(_)) => unreachable!("elimination has read back no solution"),
            // The query is about to meet the same limit.
            Some(Err(_)) => {}
        }
        Finding::Nothing
    }
}

impl Prover for Cheapest {
    fn bound(&self) -> i128 {
        self.bound
    }
}
