//! The search for symmetries, and then the reduction by them, as a method of counting.
//!
//! No estimate can tell whether the memo will finish a count in a moment, so the plain count has the
//! first turn and keeps a share of the work. The reduction hands over its tasks when it has finished.

use super::detection::{Detection, price};
use super::reducer::Reducer;
use crate::runtime::frontier::Frontier;
use crate::runtime::meter::Halt;
use crate::runtime::method::{Finding, Method, Turn};
use crate::runtime::setup::Setup;
use crate::solver::config::Symmetry;
use crate::tuning::symmetry::{
    FIRST_TURN, FREE_DETECTION, HEAD_START, LONGEST_RACE, ONE_IN, PROMISE, PROMISE_WITH_MEMO,
};
use crate::work::Work;

pub(crate) struct Reduction {
    setup: Setup,
    start: Frontier,
    /// If that is known from the start, the reduction has a head start.
    memo_pays: Option<bool>,
    /// The work that the next search for symmetries may take.
    allowance: Work,
    reducer: Option<Reducer>,
}

impl Reduction {
    pub fn new(setup: Setup, start: Frontier, memo_pays: Option<bool>) -> Self {
        let least = if memo_pays.is_some() { HEAD_START } else { FREE_DETECTION };
        Self { allowance: least.max(price(&setup.matrix)), setup, start, memo_pays, reducer: None }
    }

    /// The plain count's work before the first turn.
    pub fn price(&self) -> Work {
        match price(&self.setup.matrix) {
            _ if self.memo_pays.is_some() => 0,
            price @ ..=FREE_DETECTION => FIRST_TURN.max(price),
            price => ONE_IN * price,
        }
    }

    /// What is left of the count, if that is less than at the start.
    pub fn frontier(&self) -> Option<Frontier> {
        let tasks = self.reducer.as_ref().filter(|reducer| reducer.has_gained())?.tasks();
        Some(Frontier { tasks, found: self.start.found.clone(), stages: self.start.stages.clone() })
    }

    fn is_eager(&self) -> bool {
        self.setup.plan.symmetry == Symmetry::On
    }

    fn detect(&mut self, turn: &mut Turn) -> Result<Finding, Halt> {
        let in_vain = if self.is_eager() { Work::MAX } else { self.allowance };
        let found = Detection::run(&self.setup, in_vain, in_vain.saturating_mul(2))?;
        turn.work += found.work;
        turn.promise = match (found.is_symmetric(), found.group.complete) {
            (false, true) => return Ok(Finding::GaveUp),
            (true, true) => {
                self.reducer = Some(found.reducer(&self.setup, self.start.tasks.clone()));
                f64::INFINITY
            }
            // The next attempt takes four times as much, and is paid for in advance.
            (true, false) => 0.5,
            (false, false) => 0.25 / ONE_IN as f64,
        };
        self.allowance = self.allowance.saturating_mul(4);
        Ok(Finding::Nothing)
    }

    fn advance(&mut self, turn: &mut Turn) -> Result<Finding, Halt> {
        let is_eager = self.is_eager();
        let Some(reducer) = &mut self.reducer else { return self.detect(turn) };
        reducer.keep_order |= turn.search.memo_pays || self.memo_pays == Some(true);
        let before = reducer.explorer.work();
        let is_unfinished = reducer.run(turn.work_left())?;
        let (work, nodes) = (reducer.explorer.work(), reducer.explorer.take_nodes());
        turn.work += work - before;
        turn.promise = match reducer.has_gained() {
            false if self.memo_pays.is_some() && work < HEAD_START => f64::INFINITY,
            false => 1.0,
            true if is_eager || work > LONGEST_RACE => {
                // Only now do its nodes bring a limit nearer. If the earlier ones did too, a count
                // that is resumed again and again might never get past them.
                turn.nodes += nodes;
                f64::INFINITY
            }
            true if reducer.keep_order => PROMISE_WITH_MEMO,
            true => PROMISE,
        };
        if is_unfinished {
            return Ok(Finding::Nothing);
        }
        let frontier = self.frontier();
        self.reducer = None;
        Ok(frontier.map_or(Finding::GaveUp, Finding::from))
    }
}

impl Method for Reduction {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        // The query is about to meet the same limit.
        self.advance(turn).unwrap_or(Finding::Nothing)
    }
}
