//! Replaces tasks by fewer and smaller ones with weights, which have as many solutions in all.
//!
//! It works through the top of the tree, largest remainder first. Where a remainder has symmetries,
//! one branch stands for each orbit. Remainders that are isomorphic meet before either is expanded,
//! and go on as one task with the sum of their weights.

use super::branching::Branching;
use super::detection::Detection;
use super::explorer::{Explorer, Identity};
use crate::methods::depth_first::walk::Node;
use crate::runtime::meter::Halt;
use crate::runtime::setup::Setup;
use crate::runtime::task::{Step, Task};
use crate::solver::config::Symmetry;
use crate::symmetry::automorphism::Form;
use crate::tuning::symmetry::{
    LEAST_UNUSED_ORDER, MERGE_MARGIN, MOST_TASKS, REMAINDER_FACTOR, SYMMETRY_MARGIN,
};
use crate::work::Work;
use std::collections::btree_map::{BTreeMap, Entry};

/// The bytes of a task that waits, without its steps.
const TASK_BYTES: usize = 200;

struct Waiting {
    task: Task,
    symmetric: bool,
    cost: Work,
}

pub(crate) struct Reducer {
    pub explorer: Explorer,
    /// The order of the whole problem's group.
    order: f64,
    /// Whether to use a remainder's symmetries however small it is.
    eager: bool,
    /// Whether the memo pays, and so needs the items in the order of the plain search.
    pub keep_order: bool,
    memory: usize,
    /// The tasks that have yet to be identified.
    fresh: Vec<Task>,
    /// By the number of options left, and the canonical form.
    waiting: BTreeMap<(usize, Form), Waiting>,
    solved: Option<Task>,
    /// The tasks that are left to the plain search.
    kept: Vec<Task>,
    bytes: usize,
    gained: bool,
}

impl Detection {
    pub fn reducer(&self, setup: &Setup, tasks: Vec<Task>) -> Reducer {
        let most = self.work.saturating_mul(REMAINDER_FACTOR);
        Reducer {
            // What looking ahead drops depends on the order of the items, which would hide symmetries.
            explorer: Explorer::new(setup.plain_walk(), setup, most),
            order: self.group.size(),
            eager: setup.plan.symmetry == Symmetry::On,
            keep_order: false,
            memory: setup.plan.memory / 4,
            fresh: tasks,
            waiting: BTreeMap::new(),
            solved: None,
            kept: Vec::new(),
            bytes: 0,
            gained: false,
        }
    }
}

impl Reducer {
    /// Whether any task stands for more than it did.
    pub fn has_gained(&self) -> bool {
        self.gained
    }

    /// At any time, also after a halt, these have as many solutions as the tasks at the start.
    pub fn tasks(&self) -> Vec<Task> {
        let waiting = self.waiting.values().map(|waiting| &waiting.task);
        let kept = self.kept.iter().rev();
        self.fresh.iter().chain(waiting).chain(kept).chain(&self.solved).cloned().collect()
    }

    /// Goes on for about so much work, and tells whether there is more to do.
    pub fn run(&mut self, work: Work) -> Result<bool, Halt> {
        let (start, mut state) = (self.explorer.work(), Ok(true));
        while state == Ok(true) && self.explorer.work() - start < work {
            state = self.step();
        }
        state
    }

    fn step(&mut self) -> Result<bool, Halt> {
        self.explorer.meter.poll_again()?;
        if let Some(task) = Task::pop_subtree(&mut self.fresh) {
            return self.admit(&task).inspect_err(|_| self.fresh.push(task)).map(|()| true);
        }
        if self.waiting.len() + self.kept.len() > MOST_TASKS || self.bytes > self.memory {
            return Ok(false);
        }
        let Some((key, node)) = self.waiting.pop_last() else { return Ok(false) };
        match self.expand(&node) {
            Ok(true) => self.bytes -= bytes(&node.task),
            Ok(false) => self.kept.push(node.task),
            Err(halt) => {
                self.waiting.insert(key, node);
                return Err(halt);
            }
        }
        Ok(true)
    }

    fn admit(&mut self, task: &Task) -> Result<(), Halt> {
        let Some(node) = self.explorer.arrive(task) else { return Ok(()) };
        let twin = if node == Node::Solution {
            let Some(twin) = &mut self.solved else {
                self.solved = Some(task.clone());
                return Ok(());
            };
            twin
        } else {
            let Some(Identity { form, options, symmetric, cost }) = self.explorer.identify(None)?
            else {
                self.keep(task.clone());
                return Ok(());
            };
            match self.waiting.entry((options, form)) {
                Entry::Occupied(twin) => &mut twin.into_mut().task,
                Entry::Vacant(place) => {
                    self.bytes += bytes(task);
                    place.insert(Waiting { task: task.clone(), symmetric, cost });
                    return Ok(());
                }
            }
        };
        twin.weight += &task.weight;
        twin.share += task.share;
        self.gained = true;
        Ok(())
    }

    fn keep(&mut self, task: Task) {
        self.bytes += bytes(&task);
        self.kept.push(task);
    }

    /// Replaces a node by its branches, and tells whether that was worth it.
    fn expand(&mut self, node: &Waiting) -> Result<bool, Halt> {
        let task = &node.task;
        if !self.is_worth_expanding(node)? {
            return Ok(false);
        }
        self.explorer.arrive(task);
        let (branches, order) = if node.symmetric {
            self.explorer.identify(None)?;
            let (group, explorer) = (&self.explorer.group(), &mut self.explorer);
            let branching = Branching { explorer, task, group, keep_order: self.keep_order };
            (branching.branches()?, group.size())
        } else {
            self.explorer.walk.expand();
            (Some(self.explorer.walk.branches(self.memory / size_of::<Step>())), 1.0)
        };
        let Some(branches) = branches else { return Ok(false) };
        let (share, price) = (task.share / branches.len() as f64, self.explorer.price());
        let (mut fresh, mut kept) = (Vec::new(), Vec::new());
        for branch in branches.into_iter().rev().map(|branch| Task { share, ..branch }) {
            let used_up = branch.weight.to_f64() >= order * task.weight.to_f64();
            let is_done = node.symmetric
                && !self.eager
                && ((used_up && order.is_finite() && !self.may_merge(&branch))
                    || !self.explorer.exceeds(&branch, SYMMETRY_MARGIN * price, price / 2)?);
            if is_done { &mut kept } else { &mut fresh }.push(branch);
        }
        self.gained |= fresh.iter().chain(&kept).any(|branch| branch.weight > task.weight);
        self.fresh.append(&mut fresh);
        kept.into_iter().for_each(|branch| self.keep(branch));
        Ok(true)
    }

    /// A task has about as many images as the group has elements. Its weight counts those that it
    /// stands for already, and the others may lie below other tasks.
    fn may_merge(&self, task: &Task) -> bool {
        self.order >= LEAST_UNUSED_ORDER * task.weight.to_f64()
    }

    /// Whether searching below a node would take much more work than expanding it.
    fn is_worth_expanding(&mut self, node: &Waiting) -> Result<bool, Halt> {
        let Waiting { ref task, symmetric, cost } = *node;
        if symmetric {
            return Ok(self.eager || self.explorer.exceeds(task, SYMMETRY_MARGIN * cost, cost)?);
        }
        if !self.may_merge(task) {
            return Ok(false);
        }
        self.explorer.arrive(task);
        let branches = self.explorer.walk.choose().branches() as Work;
        self.explorer.exceeds(task, MERGE_MARGIN * branches * cost, cost)
    }
}

fn bytes(task: &Task) -> usize {
    TASK_BYTES + size_of_val(task.steps.as_slice())
}
