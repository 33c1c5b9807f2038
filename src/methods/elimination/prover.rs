//! Elimination as a way to the one cheapest solution.

use super::method::{Elimination, Purpose};
use crate::runtime::frontier::Frontier;
use crate::runtime::incumbents::Incumbents;
use crate::runtime::method::{Finding, Method, Turn};
use crate::runtime::prover::Prover;
use crate::runtime::setup::Setup;
use std::sync::Arc;

pub(crate) struct Cheapest {
    elimination: Elimination,
    incumbents: Arc<Incumbents>,
    bound: i128,
}

impl Cheapest {
    pub fn new(setup: Setup, incumbents: Arc<Incumbents>) -> Self {
        let elimination = Elimination::new(setup, Purpose::Cheapest, Frontier::root());
        Self { elimination, incumbents, bound: i128::MIN }
    }
}

impl Method for Cheapest {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        if self.elimination.take_turn(turn) {
            return Finding::Nothing;
        } else if self.elimination.has_given_up {
            return Finding::GaveUp;
        }
        let Elimination { record, setup: Setup { matrix, meter, .. }, .. } = &mut self.elimination;
        match record.as_ref().map(|record| record.cheapest(meter)) {
            None => self.bound = i128::MAX,
            Some(Ok(solution)) if matrix.is_solution(&solution) => {
                self.incumbents.offer(&solution);
                self.bound = matrix.total_cost(&solution);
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
