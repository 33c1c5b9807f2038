//! A search method that skips symmetric branches. It can show that there is no solution, or find one.

use super::detection::{Detection, price};
use super::reducer::Reducer;
use crate::methods::depth_first::walk::{Node, Walk};
use crate::runtime::meter::Halt;
use crate::runtime::method::{Finding, Method, Turn};
use crate::runtime::setup::Setup;
use crate::runtime::task::{Givens, Task};
use crate::tuning::symmetry::{FREE_DETECTION, MOST_REFUTING_DETECTION};
use crate::work::Work;

enum Stage {
    /// The work that the next attempt may take, and how much of that earlier turns have paid.
    Detecting {
        allowance: Work,
        paid: Work,
    },
    Reducing(Box<Reducer>),
    Searching {
        walk: Box<Walk>,
        tasks: Vec<Task>,
        is_started: bool,
    },
    Ended,
}

pub(crate) struct Refutation {
    setup: Setup,
    stage: Stage,
}

impl Refutation {
    /// The setup must have no givens.
    pub fn new(setup: Setup) -> Self {
        let allowance = price(&setup.matrix).max(FREE_DETECTION);
        Self { setup, stage: Stage::Detecting { allowance, paid: 0 } }
    }

    fn advance(&mut self, turn: &mut Turn) -> Result<Finding, Halt> {
        match &mut self.stage {
            // An attempt cannot pause, so it waits until it is paid for, and the longest are not made.
            Stage::Detecting { allowance, .. } if *allowance > MOST_REFUTING_DETECTION => {
                return Ok(Finding::GaveUp);
            }
            Stage::Detecting { allowance, paid } if *paid < *allowance => {
                (*paid, turn.work) = (*paid + turn.work_left(), turn.budget);
            }
            &mut Stage::Detecting { allowance, .. } => {
                let found = Detection::run(&self.setup, allowance, allowance)?;
                self.stage = match (found.group.complete, found.is_symmetric()) {
                    (false, _) => Stage::Detecting { allowance: 4 * allowance, paid: 0 },
                    (true, false) => return Ok(Finding::GaveUp),
                    (true, true) => {
                        Stage::Reducing(found.reducer(&self.setup, vec![Task::ROOT]).into())
                    }
                };
            }
            Stage::Reducing(reducer) => {
                let start = reducer.explorer.work();
                let is_unfinished = reducer.run(turn.work_left())?;
                turn.work += reducer.explorer.work() - start;
                turn.nodes += 1;
                if !is_unfinished {
                    let (walk, tasks) = (self.setup.plain_walk().into(), reducer.tasks());
                    self.stage = Stage::Searching { walk, tasks, is_started: false };
                }
            }
            Stage::Searching { walk, tasks, is_started } => {
                let (work, nodes) = (walk.work(), walk.stats.nodes);
                let finding = search(walk, tasks, is_started, work + turn.work_left());
                turn.work += walk.work() - work;
                turn.nodes += walk.stats.nodes - nodes;
                // Having skipped the images of a solution, it cannot tell when all are found.
                if !matches!(finding, Finding::Nothing) {
                    self.stage = Stage::Ended;
                }
                return Ok(finding);
            }
            Stage::Ended => return Ok(Finding::GaveUp),
        }
        Ok(Finding::Nothing)
    }
}

fn search(walk: &mut Walk, tasks: &mut Vec<Task>, is_started: &mut bool, until: Work) -> Finding {
    while walk.work() < until {
        if !std::mem::replace(is_started, true) {
            let Some(task) = Task::pop_subtree(tasks) else { return Finding::Exhausted };
            walk.start(&Givens::default(), task);
        }
        match walk.next() {
            None => *is_started = false,
            Some(Node::Solution) => return Finding::Solution(walk.chosen().to_vec()),
            Some(Node::Open) => _ = walk.expand(),
            Some(Node::Pause) => {}
        }
    }
    Finding::Nothing
}

impl Method for Refutation {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        // The query is about to meet the same limit.
        self.advance(turn).unwrap_or(Finding::Nothing)
    }
}
