//! Branch and bound on the walk, with a rough bound that costs little. It wins where the linear
//! relaxation is weak, and speed is all that helps.

use super::walk::{Node, Walk};
use crate::lp::Subgradient;
use crate::runtime::meter::Meter;
use crate::runtime::prover::{Prover, Setup};
use crate::runtime::task::Task;
use crate::solver::stats::Stats;
use crate::tuning::cheapest::{FIRST_ENTRIES, FIRST_STEPS, LATER_STEPS};
use crate::work::Work;

pub(crate) struct DepthFirst {
    setup: Setup,
    walk: Walk,
    /// Whether the walk is in the middle of a task.
    running: bool,
    waiting: Vec<Task>,
    subgradient: Subgradient,
    /// For each expanded node above the current one, the least that a solution below it can cost.
    floors: Vec<i128>,
    bound: i128,
}

/// The subgradient steps at the start of a task.
pub(crate) fn first_steps(entries: usize) -> usize {
    (FIRST_ENTRIES / entries.max(1)).clamp(1, FIRST_STEPS)
}

impl DepthFirst {
    pub fn new(setup: &Setup, tasks: Vec<Task>) -> Self {
        let mut walk = Walk::new(&setup.matrix, setup.engine, setup.simd);
        walk.begin_query(setup.chooser.boxed_clone());
        walk.pruner = setup.pruner.as_ref().map(|pruner| pruner.boxed_clone());
        let subgradient = Subgradient::new(&setup.matrix);
        let (setup, floors) = (setup.clone(), Vec::new());
        Self { setup, walk, running: false, waiting: tasks, subgradient, floors, bound: i128::MIN }
    }

    fn open_node(&mut self, meter: &mut Meter) {
        let (walk, matrix) = (&mut self.walk, &*self.setup.matrix);
        self.floors.truncate(walk.level());
        let mut floor = self.floors.last().copied().unwrap_or(self.bound);
        let cutoff = self.setup.incumbents.cutoff();
        // Until there is a cost to beat, a bound could prune nothing; the first one orders the options.
        if floor < cutoff && (cutoff < i128::MAX || walk.level() == 0) {
            let steps = first_steps(matrix.rows().values().len());
            let steps = if walk.level() == 0 { steps } else { steps.min(LATER_STEPS) };
            let spent = matrix.total_cost(walk.chosen());
            floor =
                floor.max(self.subgradient.solve((matrix, walk.engine()), spent, cutoff, steps));
            meter.hurry();
            if walk.level() == 0 && self.waiting.is_empty() {
                self.bound = floor.min(cutoff);
            }
            let mut too_costly = self.subgradient.too_costly(matrix).peekable();
            if floor < cutoff && too_costly.peek().is_some() {
                too_costly.for_each(|option| walk.engine().exclude(option));
                return walk.revisit();
            }
        }
        if floor < cutoff {
            self.floors.push(floor);
            walk.expand()
                .sort_by_cached_key(|&option| self.subgradient.reduced_cost(matrix, option));
        }
    }
}

impl Prover for DepthFirst {
    fn step(&mut self, meter: &mut Meter) {
        if !std::mem::replace(&mut self.running, true) {
            let Some(task) = Task::pop_subtree(&mut self.waiting) else {
                return self.running = false;
            };
            self.walk.start(&self.setup.givens, task);
        }
        loop {
            match self.walk.next_metered(meter) {
                None => return self.running = false,
                Some(Node::Pause) => return,
                Some(Node::Solution) => _ = self.setup.incumbents.offer(self.walk.chosen()),
                Some(Node::Open) => self.open_node(meter),
            }
        }
    }

    fn work(&self) -> Work {
        self.walk.work() + self.subgradient.work + 100 * self.walk.stats.nodes
    }

    fn nodes(&self) -> u64 {
        self.walk.stats.nodes
    }

    fn bound(&self) -> i128 {
        if self.running || !self.waiting.is_empty() { self.bound } else { i128::MAX }
    }

    fn open_share(&self) -> f64 {
        let running = self.running.then(|| self.walk.remaining());
        self.waiting.iter().chain(&running).map(Task::total_share).sum()
    }

    fn has_solved(&self) -> bool {
        self.walk.stats.solutions > 0
    }

    fn tasks(&self) -> Vec<Task> {
        self.waiting.iter().cloned().chain(self.running.then(|| self.walk.remaining())).collect()
    }

    fn split(&mut self) -> Option<Box<dyn Prover>> {
        let tasks = match self.waiting.len() {
            _ if !self.running => return None,
            0 => vec![self.walk.give_away()?.1],
            waiting => self.waiting.split_off(waiting / 2),
        };
        Some(Box::new(Self { bound: self.bound, ..Self::new(&self.setup, tasks) }))
    }

    fn stats(&mut self) -> &Stats {
        self.walk.sum_up()
    }
}
