//! Branch and bound on the walk, with a rough bound that costs little. It wins where the linear
//! relaxation is weak, and speed is all that helps.

use super::walk::{Node, Walk};
use crate::lp::Subgradient;
use crate::runtime::incumbents::Incumbents;
use crate::runtime::method::{Finding, Method, Turn};
use crate::runtime::prover::Prover;
use crate::runtime::setup::Setup;
use crate::runtime::task::Task;
use crate::solver::stats::Stats;
use crate::tuning::cheapest::{FIRST_ENTRIES, FIRST_STEPS, LATER_STEPS};
use crate::work::Work;
use std::sync::Arc;

pub(crate) struct BranchAndBound {
    setup: Setup,
    incumbents: Arc<Incumbents>,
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

impl BranchAndBound {
    pub fn new(setup: Setup, incumbents: Arc<Incumbents>, tasks: Vec<Task>) -> Self {
        Self {
            walk: setup.plain_walk(),
            subgradient: Subgradient::new(&setup.matrix),
            setup,
            incumbents,
            running: false,
            waiting: tasks,
            floors: Vec::new(),
            bound: i128::MIN,
        }
    }

    fn work(&self) -> Work {
        self.walk.work() + self.subgradient.work + 100 * self.walk.stats.nodes
    }

    /// Goes on until it stands at an open node after so much work or so many nodes, or a task ends.
    fn search(&mut self, work: Work, nodes: u64) {
        if !self.running {
            let Some(task) = Task::pop_subtree(&mut self.waiting) else { return };
            self.walk.start(&self.setup.givens, task);
            self.running = true;
        }
        let mut has_moved = false;
        loop {
            match self.walk.next() {
                None => return self.running = false,
                Some(Node::Pause) => return,
                Some(Node::Solution) => _ = self.incumbents.offer(self.walk.chosen()),
                Some(Node::Open)
                    if has_moved && (self.work() >= work || self.walk.stats.nodes >= nodes) =>
                {
                    return self.walk.revisit();
                }
                Some(Node::Open) => self.open_node(),
            }
            has_moved = true;
        }
    }

    fn open_node(&mut self) {
        let (walk, matrix) = (&mut self.walk, &*self.setup.matrix);
        self.floors.truncate(walk.level());
        let mut floor = self.floors.last().copied().unwrap_or(self.bound);
        let cutoff = self.incumbents.cutoff();
        // Until there is a cost to beat, a bound could prune nothing; the first one orders the options.
        if floor < cutoff && (cutoff < i128::MAX || walk.level() == 0) {
            let steps = first_steps(matrix.rows().values().len());
            let steps = if walk.level() == 0 { steps } else { steps.min(LATER_STEPS) };
            let spent = matrix.total_cost(walk.chosen());
            floor =
                floor.max(self.subgradient.solve((matrix, walk.engine()), spent, cutoff, steps));
            if walk.level() == 0 && self.waiting.is_empty() {
                self.bound = floor.min(cutoff);
            }
            let mut too_costly = self.subgradient.too_costly().peekable();
            if let Some(proof) = &mut walk.proof
                && (floor >= cutoff || too_costly.peek().is_some())
            {
                proof.add(&self.subgradient.certificate(&proof.log));
            }
            if floor < cutoff && too_costly.peek().is_some() {
                too_costly.for_each(|option| walk.engine().exclude(option));
                return walk.revisit();
            }
        }
        if floor < cutoff {
            self.floors.push(floor);
            walk.expand().sort_by_cached_key(|&option| self.subgradient.reduced_cost(option));
        }
    }
}

impl Method for BranchAndBound {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        let (work, nodes, dead_ends) =
            (self.work(), self.walk.stats.nodes, self.walk.stats.dead_ends);
        let nodes_left = turn.most_nodes.saturating_sub(turn.nodes);
        self.search(work + turn.work_left(), nodes.saturating_add(nodes_left));
        turn.work += self.work() - work;
        turn.nodes += self.walk.stats.nodes - nodes;
        turn.dead_ends += self.walk.stats.dead_ends - dead_ends;
        Finding::Nothing
    }
}

impl Prover for BranchAndBound {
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
        let other = Self::new(self.setup.clone(), self.incumbents.clone(), tasks);
        Some(Box::new(Self { bound: self.bound, ..other }))
    }

    fn stats(&mut self) -> Option<&Stats> {
        Some(self.walk.sum_up())
    }
}
