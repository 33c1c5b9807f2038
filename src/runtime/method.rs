//! What a method is to the scheduler: something that runs for a given work, and can resume.

use super::frontier::Frontier;
use super::pace::Report;
use crate::heuristic::Chooser;
use crate::methods::arguments::Argument;
use crate::model::OptionId;
use crate::solver::strategy::Strategy;
use crate::work::Work;
use std::sync::{Arc, Mutex, PoisonError};

/// How a method's turn ended.
pub(crate) enum Finding {
    /// The work ran out.
    Nothing,
    /// It may have been reported before, by this method or another.
    Solution(Vec<OptionId>),
    /// There is no solution but those that have been reported.
    Exhausted,
    /// There is no solution at all, for this reason.
    Refuted(Argument),
    /// The count is better carried on from here.
    Handover(Box<Handover>),
    /// More turns would be of no use.
    GaveUp,
}

/// A count as far as a method has brought it. It is exact if no task is left.
pub(crate) struct Handover {
    pub frontier: Frontier,
    /// The heuristic to go on with, if it is another.
    pub chooser: Option<Box<dyn Chooser>>,
}

impl From<Frontier> for Finding {
    fn from(frontier: Frontier) -> Self {
        Self::Handover(Handover { frontier, chooser: None }.into())
    }
}

/// What a method may do in a turn, and what it did.
#[derive(Debug, Default)]
pub(crate) struct Turn {
    pub budget: Work,
    pub most_nodes: u64,
    /// How the depth-first search is doing.
    pub search: Report,
    /// Options that other methods have ruled out since this one's last turn.
    pub news: Vec<OptionId>,
    pub work: Work,
    pub nodes: u64,
    pub dead_ends: u64,
    /// Options that it has proven to be in no solution that is yet to be reported.
    pub ruled_out: Vec<OptionId>,
    /// How many times its usual share it deserves, for the progress that it has shown.
    pub promise: f64,
    /// Whether its next turn will use all threads, so that the others should wait.
    pub takes_all_threads: bool,
    /// The method that ran.
    pub strategy: Strategy,
}

impl Turn {
    pub fn new(budget: Work) -> Self {
        Self { budget, most_nodes: u64::MAX, promise: 1.0, ..Self::default() }
    }

    pub fn work_left(&self) -> Work {
        self.budget.saturating_sub(self.work)
    }
}

pub(crate) trait Method: Send {
    /// Goes on from where the last turn ended, until it finds something or has used the budget.
    fn run(&mut self, turn: &mut Turn) -> Finding;
}

/// A method that cannot pause while it is built, and so saves up its turns for that. A quicker
/// method may have the answer by then.
pub(crate) struct Deferred {
    price: Work,
    saved: Work,
    build: Option<Box<dyn FnOnce() -> Box<dyn Method> + Send>>,
    method: Option<Box<dyn Method>>,
}

impl Deferred {
    pub fn new(price: Work, build: impl FnOnce() -> Box<dyn Method> + Send + 'static) -> Self {
        Self { price, saved: 0, build: Some(Box::new(build)), method: None }
    }
}

impl Method for Deferred {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        if let Some(build) = self.build.take_if(|_| self.saved + turn.work_left() >= self.price) {
            self.method = Some(build());
        }
        let Some(method) = &mut self.method else {
            (self.saved, turn.work) = (self.saved + turn.work_left(), turn.budget);
            return Finding::Nothing;
        };
        let finding = method.run(turn);
        turn.work = turn.work.saturating_sub(std::mem::take(&mut self.saved));
        finding
    }
}

/// A method that a checkpoint can read between its turns.
pub(crate) struct Shared<M>(Arc<Mutex<M>>);

impl<M> Shared<M> {
    pub fn new(method: M) -> Self {
        Self(Arc::new(method.into()))
    }

    pub fn with<T>(&self, read: impl FnOnce(&mut M) -> T) -> T {
        read(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl<M> Clone for Shared<M> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<M: Method> Method for Shared<M> {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        self.with(|method| method.run(turn))
    }
}
