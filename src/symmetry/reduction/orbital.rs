//! Orbital branching, for searches that want only one solution of each class.

use super::budget::Budget;
use super::explorer::open_items;
use crate::methods::depth_first::walk::{Node, Walk};
use crate::model::{Lists, Literal, OptionId};
use crate::runtime::meter::{Halt, Meter};
use crate::runtime::setup::Setup;
use crate::runtime::task::{Givens, Step, Task};
use crate::symmetry::automorphism::{Automorphisms, Marks, Orbits};
use crate::tuning::symmetry::{MOST_ORBITAL_TASKS, STEP};
use crate::work::Work;
use std::collections::VecDeque;
use std::sync::Arc;

/// Tasks that hold a member of each class: for each orbit that meets `options`, one that takes an
/// option of it and skips the orbits before, and a last one that skips them all.
pub(crate) fn orbital_branches(task: &Task, orbits: &Orbits, options: &[OptionId]) -> Vec<Task> {
    let classes = orbits.among(options);
    let mut rest = Task { share: task.share / (classes.len() + 1) as f64, ..task.clone() };
    let mut branches = Vec::new();
    for (first, _) in classes {
        branches.push(rest.then([Step::Take(first)], 1));
        rest.steps.extend(orbits.of(first).into_iter().map(Step::Skip));
    }
    branches.push(rest);
    branches.reverse();
    branches
}

/// Orbital branching from the root, for as long as symmetries are left. Its result comes both as
/// tasks and as clauses, and either leaves an image of every solution.
pub(crate) struct Orbital {
    walk: Walk,
    givens: Arc<Givens>,
    meter: Meter,
    /// The ranks of the costs, if symmetries must keep them.
    marks: Marks,
    /// The nodes to look at, each with the decisions that lead to it.
    waiting: VecDeque<(Task, Vec<Literal>)>,
    leaves: Vec<Task>,
    pub clauses: Lists<Literal>,
    wants_clauses: bool,
    has_gained: bool,
    next_price: Work,
}

impl Orbital {
    pub fn new(setup: &Setup, keeps_costs: bool) -> Self {
        let matrix = &setup.matrix;
        let costs = matrix.options().filter(|_| keeps_costs).map(|it| matrix.cost(it));
        let mut ascending = Vec::from_iter(costs.clone());
        ascending.sort_unstable();
        let ranks = costs.map(|cost| ascending.partition_point(|&it| it < cost) as u32);
        Self {
            next_price: super::price(matrix),
            walk: setup.sparse_walk(),
            givens: setup.givens.clone(),
            meter: setup.meter.aside(None),
            marks: Marks { items: Vec::new(), options: ranks.collect() },
            waiting: [(Task::ROOT, Vec::new())].into(),
            leaves: Vec::new(),
            clauses: Lists::default(),
            wants_clauses: true,
            has_gained: false,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.waiting.is_empty() || self.waiting.len() + self.leaves.len() >= MOST_ORBITAL_TASKS
    }

    /// The least work with which another run is of use.
    pub fn next_price(&self) -> Work {
        self.next_price
    }

    /// Goes on for about so much work, and returns what it took.
    pub fn run(&mut self, work: Work) -> Work {
        let mut spent = 0;
        while !self.is_finished()
            && spent + self.next_price <= work
            && let Some((task, decisions)) = self.waiting.pop_front()
        {
            spent += self.expand(task, decisions, work - spent);
        }
        spent
    }

    /// The tasks after so much work. There are none if no symmetry has turned up.
    pub fn tasks(mut self, work: Work) -> Option<Vec<Task>> {
        self.wants_clauses = false;
        self.run(work);
        self.leaves.extend(self.waiting.into_iter().map(|node| node.0));
        self.has_gained.then_some(self.leaves)
    }

    /// The symmetries that keep the options which are taken or ruled out, and the work for them.
    fn group(&mut self, work: Work) -> Result<(Automorphisms, Work), Halt> {
        let (matrix, engine) = (&*self.walk.matrix().clone(), self.walk.engine());
        let live: Vec<_> = matrix.options().filter(|&option| engine.is_live(option)).collect();
        let marks = self.marks.at_node(matrix, &live, self.walk.chosen());
        let mut budget = Budget::new(&mut self.meter, work / STEP);
        let group = marks.automorphisms(matrix, &mut budget);
        Ok((group, STEP * budget.finish()? + super::price(matrix)))
    }

    /// Of the items that need an option and have the fewest, the one whose options hold the most
    /// items. Colours are thus fixed first where a graph is densest.
    fn choose(&mut self) -> Vec<OptionId> {
        let (fewest, matrix) = (self.walk.choose(), self.walk.matrix().clone());
        let items = open_items(self.walk.engine(), fewest.branches);
        let size =
            |options: &Vec<OptionId>| options.iter().map(|&it| matrix.row(it).len()).sum::<usize>();
        items.rev().map(|(.., options)| options).max_by_key(size).unwrap_or_default()
    }

    fn expand(&mut self, task: Task, mut decisions: Vec<Literal>, work: Work) -> Work {
        self.walk.start(&self.givens, task.clone());
        let node = self.walk.next();
        let found = (node == Some(Node::Open)).then(|| self.group(work).ok()).flatten();
        let Some((group, spent)) = found else {
            self.leaves.extend(node.map(|_| task));
            return self.next_price / 8;
        };
        let (orbits, options) = (group.orbits(), self.choose());
        let classes = orbits.among(&options);
        self.next_price = if group.complete { spent } else { 4 * spent };
        if classes.len() > MOST_ORBITAL_TASKS || options.iter().all(|&it| orbits.of(it).len() < 2) {
            match group.complete {
                true => self.leaves.push(task),
                false => self.waiting.push_front((task, decisions)),
            }
            return spent;
        }
        let mut branches = orbital_branches(&task, &orbits, &options);
        for (first, _) in classes {
            let taken = decisions.iter().copied().chain([Literal::chosen(first)]).collect();
            self.waiting.extend(branches.pop().map(|branch| (branch, taken)));
            decisions.push(!Literal::chosen(first));
            let orbit = if self.wants_clauses { orbits.of(first) } else { Vec::new() };
            for image in orbit.into_iter().filter(|&image| image != first) {
                self.clauses.push(decisions.iter().map(|&it| !it).chain([!Literal::chosen(image)]));
            }
        }
        self.waiting.extend(branches.pop().map(|branch| (branch, decisions)));
        self.has_gained = true;
        spent
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::plan::Question;

    #[test]
    fn a_forbidden_option_does_not_stand_for_its_images() {
        let mut builder = crate::Builder::new();
        builder.primary([0]);
        let [forbidden, ..] = [(); 3].map(|()| builder.option((), [0]).id());
        let mut solver = crate::Solver::new(&builder.build().unwrap());
        let setup =
            solver.forbid([forbidden]).search.run(Question::Best(1), |it| it.setup()).unwrap();
        let tasks = Orbital::new(&setup, true).tasks(1 << 30).unwrap();
        assert_eq!(
            Vec::from_iter(tasks.into_iter().map(|task| task.steps)),
            [[Step::Take(OptionId::new(1))]]
        );
    }
}
