//! The methods that find any solution, or show that there is none, as a prover. They know no costs.

use crate::runtime::meter::Meter;
use crate::runtime::method::{Finding, Turn};
use crate::runtime::plan::Plan;
use crate::runtime::prover::{Prover, Setup};
use crate::runtime::scheduler::Scheduler;
use crate::runtime::task::Task;
use crate::solver::stats::Stats;
use crate::solver::strategy::Strategy;
use crate::tuning::schedule::TURN;
use crate::work::Work;

pub(super) struct Finder {
    setup: Setup,
    scheduler: Scheduler,
    is_exhausted: bool,
    has_given_up: bool,
    work: Work,
    stats: Stats,
}

impl Finder {
    /// The setup must have no givens.
    pub fn new(setup: &Setup, strategy: Strategy) -> Self {
        let plan = Plan { strategy, simd: setup.simd, seed: setup.seed, memory: setup.memory };
        Self {
            setup: setup.clone(),
            scheduler: plan.scheduler(&setup.matrix),
            is_exhausted: false,
            has_given_up: false,
            work: 0,
            stats: Stats::new(setup.engine, setup.simd.instruction_set()),
        }
    }
}

impl Prover for Finder {
    fn step(&mut self, _meter: &mut Meter) {
        let mut turn = Turn { budget: TURN, ..Turn::default() };
        match self.scheduler.run(&mut turn) {
            Finding::Solution(options) => _ = self.setup.incumbents.offer(&options),
            Finding::Exhausted => self.is_exhausted = true,
            Finding::GaveUp => (self.has_given_up, turn.work) = (true, TURN),
            Finding::Nothing => {}
        }
        self.work += turn.work.max(1);
        self.stats.nodes += turn.nodes;
        self.stats.dead_ends += turn.dead_ends;
    }

    fn work(&self) -> Work {
        self.work
    }

    fn nodes(&self) -> u64 {
        self.stats.nodes
    }

    fn bound(&self) -> i128 {
        if self.is_exhausted { i128::MAX } else { i128::MIN }
    }

    fn open_share(&self) -> f64 {
        1.0
    }

    fn tasks(&self) -> Vec<Task> {
        vec![Task::ROOT]
    }

    fn has_given_up(&self) -> bool {
        self.has_given_up
    }

    fn stats(&mut self) -> &Stats {
        &self.stats
    }
}
