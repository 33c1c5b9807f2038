//! A search method that skips symmetric branches. It can show that there is no solution, or find one.

use super::detection::{Detection, price};
use super::reducer::Reducer;
use crate::engine::{Engine, Simd};
use crate::heuristic::Adaptive;
use crate::methods::depth_first::walk::{Node, Walk};
use crate::model::Matrix;
use crate::runtime::meter::{Halt, Limits, Meter};
use crate::runtime::method::{Finding, Method, Turn};
use crate::runtime::task::{Givens, Task};
use crate::solver::settings::Settings;
use crate::tuning::symmetry::{FREE_DETECTION, MOST_REFUTING_DETECTION};
use crate::work::Work;
use std::sync::Arc;

enum Stage {
    /// The work that the next attempt may take, and how much of that earlier turns have paid.
    Detecting {
        allowance: Work,
        paid: Work,
    },
    Reducing(Box<Reducer>),
    Searching {
        tasks: Vec<Task>,
        is_started: bool,
    },
    Ended,
}

pub(crate) struct Refutation {
    matrix: Arc<Matrix>,
    simd: Simd,
    memory: usize,
    /// It is built once the first attempt is paid for.
    walk: Option<Walk>,
    stage: Stage,
}

impl Refutation {
    pub fn new(matrix: &Arc<Matrix>, simd: Simd, memory: usize) -> Self {
        let stage = Stage::Detecting { allowance: price(matrix).max(FREE_DETECTION), paid: 0 };
        Self { matrix: matrix.clone(), simd, memory, walk: None, stage }
    }

    fn advance(&mut self, turn: &mut Turn) -> Result<Finding, Halt> {
        // An attempt cannot pause, so it waits until it is paid for, and the longest are not made.
        if let Stage::Detecting { allowance, paid } = &mut self.stage {
            if *allowance > MOST_REFUTING_DETECTION {
                return Ok(Finding::GaveUp);
            } else if paid < allowance {
                (*paid, turn.work) = (*paid + turn.work_left(), turn.budget);
                return Ok(Finding::Nothing);
            }
        }
        let walk = self.walk.get_or_insert_with(|| {
            let engine = Engine::Auto.resolve(&self.matrix).unwrap_or(Engine::Cells);
            let mut walk = Walk::new(&self.matrix, engine, self.simd);
            walk.begin_query(Box::new(Adaptive::default()));
            walk
        });
        let (meter, givens) = (&Meter::start(&Limits::default()), &Givens::default());
        match &mut self.stage {
            &mut Stage::Detecting { allowance, .. } => {
                let found = Detection::run(walk, meter, givens, allowance, allowance)?;
                self.stage = match (found.group.complete, found.is_symmetric()) {
                    (false, _) => Stage::Detecting { allowance: 4 * allowance, paid: 0 },
                    (true, false) => return Ok(Finding::GaveUp),
                    (true, true) => {
                        let settings = Settings { memory: self.memory, ..Settings::default() };
                        let tasks = vec![Task::ROOT];
                        Stage::Reducing(
                            found.reducer((walk, meter), givens, &settings, tasks).into(),
                        )
                    }
                };
            }
            Stage::Reducing(reducer) => {
                let start = reducer.explorer.work();
                let is_unfinished = reducer.run(turn.work_left())?;
                turn.work += reducer.explorer.work() - start;
                turn.nodes += 1;
                if !is_unfinished {
                    self.stage = Stage::Searching { tasks: reducer.tasks(), is_started: false };
                }
            }
            Stage::Searching { tasks, is_started } => {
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
        self.advance(turn).unwrap_or(Finding::GaveUp)
    }
}
