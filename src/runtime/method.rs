//! What a search method is to the scheduler: something that runs for a given work, and can resume.

use crate::model::OptionId;
use crate::solver::strategy::Strategy;
use crate::work::Work;

/// How a method's turn ended.
#[derive(Debug)]
pub(crate) enum Finding {
    /// The work ran out.
    Nothing,
    /// It may have been reported before, by this method or another.
    Solution(Vec<OptionId>),
    /// There is no solution but those that have been reported.
    Exhausted,
    /// More turns would be of no use.
    GaveUp,
}

/// What a method may do in a turn, and what it did.
#[derive(Debug, Default)]
pub(crate) struct Turn {
    pub budget: Work,
    /// Options that other methods have ruled out since this one's last turn.
    pub news: Vec<OptionId>,
    pub work: Work,
    pub nodes: u64,
    pub dead_ends: u64,
    /// Options that it has proven to be in no solution that is yet to be reported.
    pub ruled_out: Vec<OptionId>,
    /// The method that ran.
    pub strategy: Strategy,
}

impl Turn {
    pub fn work_left(&self) -> Work {
        self.budget.saturating_sub(self.work)
    }
}

pub(crate) trait Method: Send {
    /// Goes on from where the last turn ended, until it finds something or has used the budget.
    fn run(&mut self, turn: &mut Turn) -> Finding;
}
