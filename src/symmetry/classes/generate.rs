//! Finds one solution of each class under a group that is too large to list.
//!
//! While a node has symmetries, the search takes one branch of each orbit. That leaves a few members
//! of each class, and canonical forms tell which solutions are new.

use crate::methods::depth_first::walk::{Node, Walk};
use crate::model::{Matrix, OptionId};
use crate::runtime::meter::{Halt, Meter};
use crate::runtime::task::Task;
use crate::solver::query::Query;
use crate::symmetry::automorphism::{Form, Graph, GraphMaker, Marks, Orbits, Tree, Watcher, Whole};
use crate::symmetry::reduction::{Budget, open_items, orbital_branches};
use std::collections::HashSet;
use std::ops::ControlFlow;

/// The bytes of a form in a set, when that has just grown.
const FORM_BYTES: usize = 3 * size_of::<Form>();

type Forms = HashSet<Form, foldhash::fast::FixedState>;

/// Tells whether a graph is new. Any leaf that an earlier graph had as well shows that it is not,
/// so most repeats end at their first leaf.
struct Lookout<'a> {
    budget: Budget<'a>,
    seen: &'a Forms,
    leaves: Vec<Form>,
    repeated: bool,
}

impl Watcher for Lookout<'_> {
    fn go_on(&mut self, steps: u64, symmetric: bool) -> bool {
        self.budget.go_on(steps, symmetric)
    }

    fn go_on_after_leaf(&mut self, form: impl FnOnce() -> Form) -> bool {
        let form = form();
        self.leaves.push(form);
        self.repeated = self.seen.contains(&form);
        !self.repeated
    }
}

pub(crate) struct Classes<'m> {
    marks: &'m Marks,
    maker: GraphMaker,
    tree: Tree,
    seen: Forms,
    /// Beyond this many forms, only the canonical ones are kept.
    most_forms: usize,
}

impl<'m> Classes<'m> {
    pub fn new(marks: &'m Marks, memory: usize) -> Self {
        let (maker, tree, seen) = Default::default();
        Self { marks, maker, tree, seen, most_forms: memory / FORM_BYTES / 2 }
    }

    pub fn generate(
        &mut self,
        query: &mut Query<'_>,
        visitor: &mut dyn FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), Halt> {
        let (Query { walk, meter, givens, .. }, mut tasks) = (query, vec![Task::ROOT]);
        while let Some(task) = tasks.pop() {
            meter.poll(walk.stats.nodes)?;
            walk.start(givens, task.clone());
            let mut node = walk.next();
            if node == Some(Node::Open)
                && let Some(branches) = self.branches(walk, meter, &task)?
            {
                tasks.extend(branches);
                continue;
            }
            while let Some(here) = node {
                match here {
                    Node::Pause => meter.poll(walk.stats.nodes)?,
                    Node::Open => _ = walk.expand(),
                    Node::Solution => {
                        if self.if_new(walk.matrix(), walk.chosen(), &[], meter)?.is_some() {
                            visitor(walk.chosen()).continue_value().ok_or(Halt::Satisfied)?;
                        }
                    }
                }
                node = walk.next_metered(meter);
            }
        }
        Ok(())
    }

    /// The branches of an open node, unless no symmetry moves its options. An image of an earlier
    /// node has none.
    fn branches(
        &mut self,
        walk: &mut Walk,
        meter: &mut Meter,
        task: &Task,
    ) -> Result<Option<Vec<Task>>, Halt> {
        let mut live = Vec::new();
        walk.engine().live_options(&mut live);
        let Some(graph) = self.if_new(walk.matrix(), walk.chosen(), &live, meter)? else {
            return Ok(Some(Vec::new()));
        };
        let orbits = self.tree.group(&graph).orbits();
        let moved = live.iter().any(|&option| orbits.least(option) != option);
        Ok(moved.then(|| orbital_branches(task, &orbits, &fewest_orbits(walk, &orbits))))
    }

    /// The graph of a node or a solution, unless an image of it has come before.
    fn if_new(
        &mut self,
        matrix: &Matrix,
        chosen: &[OptionId],
        live: &[OptionId],
        meter: &mut Meter,
    ) -> Result<Option<Graph>, Halt> {
        let marks = &self.marks.at_node(matrix, live, chosen);
        let graph = self.maker.make(matrix, &Whole { matrix, marks });
        let (budget, seen) = (Budget::new(meter, u64::MAX), &self.seen);
        let mut lookout = Lookout { budget, seen, leaves: Vec::new(), repeated: false };
        let form = self.tree.canonical_form(&graph, &mut lookout);
        let Lookout { budget, leaves, repeated, .. } = lookout;
        budget.finish()?;
        if self.seen.len() < self.most_forms {
            self.seen.extend(leaves);
        }
        self.seen.extend(form);
        Ok((!repeated).then_some(graph))
    }
}

/// The options of the open item that has the fewest orbits among them. Items that must be covered
/// come first.
pub(crate) fn fewest_orbits(walk: &mut Walk, orbits: &Orbits) -> Vec<OptionId> {
    let best = open_items(walk.engine(), u32::MAX).min_by_key(|(_, demand, options)| {
        (options.is_empty(), demand.need == 0, orbits.among(options).len(), options.len())
    });
    best.map_or(Vec::new(), |(.., options)| options)
}
