//! Finds the one cheapest solution in a diagram of them all. That wins where the memo saves much, and
//! the bounds are weak.

use super::counter::{Cache, Counter};
use super::recorder::Recorder;
use super::walk::Walk;
use crate::diagram::NODE_BYTES;
use crate::runtime::goal::{Goal, Pause};
use crate::runtime::incumbents::Incumbents;
use crate::runtime::meter::Halt;
use crate::runtime::method::{Finding, Method, Turn};
use crate::runtime::plan::Plan;
use crate::runtime::prover::Prover;
use crate::runtime::setup::Setup;
use crate::runtime::task::Task;
use crate::solver::config::Memo;
use crate::tuning::elimination::LEAST_PROMISE;
use crate::work::Work;
use std::sync::Arc;

/// It has its full promise at first, and then if the memo saves this many times the work.
const FULL_GAIN: f64 = 10.0;
const FIRST_WORK: Work = 6_000_000;

/// The memo saves vastly on covers and assignments too, whose diagrams are far out of reach. So the
/// full promise is small, and halves each time that the method has had this much work.
const FULL_PROMISE: f64 = 0.5;
const PATIENCE: f64 = 1e8;

pub(crate) struct Memoised {
    setup: Setup,
    walk: Walk,
    counter: Counter<'static, Recorder>,
    incumbents: Arc<Incumbents>,
    bound: i128,
}

impl Memoised {
    pub fn new(setup: Setup, incumbents: Arc<Incumbents>) -> Self {
        let plan = Plan { memo: Memo::On, memory: setup.plan.memory / 4, ..setup.plan };
        let recorder = Recorder::new((plan.memory / NODE_BYTES).min(1 << 31));
        let (counter, mut walk) =
            (Cache::new(&setup.matrix, &plan).counter_for(recorder), setup.walk());
        walk.start(&setup.givens, Task::ROOT);
        Self { setup, walk, counter, incumbents, bound: i128::MIN }
    }

    /// Making the diagram's nodes takes about as long again as the walk and its lookups.
    fn work(&self) -> Work {
        2 * (self.walk.work() + self.counter.lookups)
    }

    fn record(&mut self, work: Work) -> Result<Pause, Halt> {
        let (until, mut meter) = (self.work() + work, self.setup.meter.for_turn(&self.walk, work));
        loop {
            let pause = self.counter.pursue(&mut self.walk, &mut meter)?;
            if pause == Pause::Finished || self.work() >= until {
                return Ok(pause);
            }
            meter.poll(self.walk.stats.nodes)?;
        }
    }
}

impl Method for Memoised {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        let (work, nodes) = (self.work(), self.walk.stats.nodes);
        let pause = self.record(turn.work_left());
        turn.work += self.work() - work;
        turn.nodes += self.walk.stats.nodes - nodes;
        let gain = self.counter.memo_gain(&self.walk) / FULL_GAIN;
        let promise = FULL_PROMISE * gain.min(1.0) * (-(work as f64) / PATIENCE).exp2();
        turn.promise = promise.max(if work < FIRST_WORK { FULL_PROMISE } else { LEAST_PROMISE });
        if self.counter.tally().is_full() {
            return Finding::GaveUp;
        } else if pause == Ok(Pause::Finished) {
            let ((nodes, root), matrix) = (Recorder::finish(&self.counter), &self.setup.matrix);
            let cheapest = nodes.cheapest(root, |option| matrix.cost(option));
            cheapest.iter().for_each(|options| _ = self.incumbents.offer(options));
            self.bound = cheapest.map_or(i128::MAX, |options| matrix.total_cost(&options));
        }
        Finding::Nothing
    }
}

impl Prover for Memoised {
    fn bound(&self) -> i128 {
        self.bound
    }
}
