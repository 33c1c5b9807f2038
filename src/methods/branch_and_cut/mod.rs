//! Branch and cut: the linear relaxation at every node, with heuristics for good solutions between.

mod branching;
mod domain;
mod explorer;
mod neighborhoods;
mod node;
mod open_nodes;
mod proof;
mod pseudocosts;
mod root;

use crate::lp::{Relaxation, Subproblem};
use crate::model::{Entry, OptionId};
use crate::proof::Path;
use crate::runtime::incumbents::Incumbents;
use crate::runtime::method::{Finding, Method, Turn};
use crate::runtime::prover::Prover;
use crate::runtime::setup::Setup;
use crate::runtime::task::{Step, Task};
use crate::solver::stats::Stats;
use explorer::{Explorer, Style};
use neighborhoods::Neighborhoods;
use node::{Node, Question, Start};
use open_nodes::OpenNodes;
use root::Root;
use std::sync::Arc;

/// Tasks that would make paths of more steps than this, in all, give way to the whole tree.
const MOST_STEPS: usize = 10_000_000;

pub(crate) struct Tree {
    setup: Setup,
    explorer: Explorer,
    root: Root,
    /// They become nodes once the root has a basis for them.
    waiting: Vec<Task>,
    open: OpenNodes,
    neighborhoods: Neighborhoods,
}

impl Tree {
    /// The setup must have no givens, and every item must have room for an option.
    pub fn new(setup: Setup, incumbents: Arc<Incumbents>, tasks: Vec<Task>) -> Self {
        let tries =
            |task: &Task| task.steps.iter().filter(|it| matches!(it, Step::Try(..))).count();
        let steps: usize = tasks.iter().map(|task| tries(task) * task.steps.len()).sum();
        let free: Vec<_> = setup.matrix.options().collect();
        let start = Start::new(free.len(), Subproblem { chosen: &[], free: &free }, Arc::default());
        let mut relaxation = Relaxation::new(&setup.matrix);
        relaxation.proof = setup.log.as_ref().map(Path::new);
        Self {
            explorer: Explorer::new(&setup, incumbents, relaxation),
            root: Root::new(start),
            waiting: if steps <= MOST_STEPS { tasks } else { vec![Task::ROOT] },
            open: OpenNodes::default(),
            neighborhoods: Neighborhoods::new(setup.plan.seed),
            setup,
        }
    }

    fn admit_waiting(&mut self) {
        while let Some(task) = Task::pop_subtree(&mut self.waiting) {
            let decision =
                |step: &Step| (Question::Option(step.option()), !matches!(step, Step::Skip(_)));
            let path = task.steps.iter().map(decision).collect();
            self.open.extend([Node::new(self.root.start.clone(), path, task.share)]);
        }
    }

    /// A node as a task. An answer about a pair skips the options that contradict it.
    fn task(&self, node: &Node, skips: &mut foldhash::HashMap<node::Decision, Vec<Step>>) -> Task {
        let (matrix, mut steps) = (&self.setup.matrix, Vec::new());
        for &decision in &node.path {
            match decision {
                (Question::Option(option), true) => steps.push(Step::Take(option)),
                (Question::Option(option), false) => steps.push(Step::Skip(option)),
                (Question::Pair(item, entry), answer) => {
                    let contradicts = |&option: &OptionId| {
                        let row = matrix.row(option);
                        row.contains(&Entry(item.index() as u32)) && row.contains(&entry) != answer
                    };
                    let options = self.root.start.free.iter_ones().map(OptionId::new);
                    let options = options.chain(self.root.start.chosen.iter().copied());
                    let skipped = || options.filter(contradicts).map(Step::Skip).collect();
                    steps.extend(&*skips.entry(decision).or_insert_with(skipped));
                }
            }
        }
        Task { steps, share: node.share, ..Task::ROOT }
    }

    fn step(&mut self) {
        let Self { explorer, root, neighborhoods, .. } = self;
        if root.step(explorer) {
            return;
        }
        let cutoff = explorer.incumbents.cutoff();
        if self.setup.log.is_some() {
            return self.prove();
        }
        // The first dive comes before the cuts, since a solution lets the root shrink.
        let diving = neighborhoods.attempts == 0 && cutoff == i128::MAX;
        if !diving && !neighborhoods.is_busy() && root.consider_cuts() {
            return;
        }
        if diving
            || neighborhoods.is_busy()
            || neighborhoods.is_due(explorer.work() - neighborhoods.work)
        {
            return neighborhoods.step(explorer, root);
        }
        self.admit_waiting();
        if let Some(node) = self.open.pop(cutoff, self.setup.plan.memory) {
            let children = self.explorer.expand(node, Style::Proof);
            if children.is_empty() {
                self.open.backtrack(self.setup.plan.memory);
            }
            self.open.extend(children);
        }
    }
}

impl Method for Tree {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        let done = |it: &Explorer| [it.work(), it.stats.nodes, it.stats.dead_ends];
        let before = done(&self.explorer);
        self.step();
        let [work, nodes, dead_ends] = done(&self.explorer);
        turn.work += work - before[0];
        turn.nodes += nodes - before[1];
        turn.dead_ends += dead_ends - before[2];
        Finding::Nothing
    }
}

impl Prover for Tree {
    fn bound(&self) -> i128 {
        self.root.bound.max(if self.waiting.is_empty() { self.open.bound() } else { i128::MIN })
    }

    fn open_share(&self) -> f64 {
        let cutoff = self.explorer.incumbents.cutoff();
        let open = self.open.iter().filter(|node| node.bound < cutoff).map(|node| node.share);
        self.waiting.iter().map(Task::total_share).chain(open).sum()
    }

    fn gap_closed(&self) -> f64 {
        let above_root = |cost: i128| cost.saturating_sub(self.root.bound) as f64;
        (above_root(self.bound()) / above_root(self.explorer.incumbents.cutoff()).max(1.0)).min(1.0)
    }

    fn tasks(&self) -> Vec<Task> {
        let (cutoff, mut skips) = (self.explorer.incumbents.cutoff(), Default::default());
        let open = self.open.iter().filter(|node| node.bound < cutoff);
        self.waiting.iter().cloned().chain(open.map(|node| self.task(node, &mut skips))).collect()
    }

    fn split(&mut self) -> Option<Box<dyn Prover>> {
        if self.open.len() < 2 {
            return None;
        }
        let Explorer { relaxation, pseudocosts, incumbents, .. } = &self.explorer;
        let explorer = Explorer::new(&self.setup, incumbents.clone(), relaxation.fork());
        Some(Box::new(Self {
            setup: self.setup.clone(),
            explorer: Explorer { pseudocosts: pseudocosts.clone(), ..explorer },
            root: self.root.fork(),
            waiting: Vec::new(),
            open: self.open.split(),
            neighborhoods: self.neighborhoods.fork(),
        }))
    }

    fn stats(&mut self) -> Option<&Stats> {
        Some(&self.explorer.stats)
    }
}
