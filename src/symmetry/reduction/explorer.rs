//! Goes to the nodes of a search, one at a time, and finds out what is left there.

use super::budget::Budget;
use crate::engine::{Backend, Demand};
use crate::methods::depth_first::probe::probe;
use crate::methods::depth_first::walk::{Node, Walk};
use crate::model::{ItemId, Matrix, Multiplicity, OptionId};
use crate::runtime::meter::{Halt, Meter};
use crate::runtime::setup::Setup;
use crate::runtime::task::{Givens, Task};
use crate::symmetry::automorphism::{Automorphisms, Form, Graph, GraphMaker, Tree, View};
use crate::tuning::symmetry::{DETECTION_ENTRY, GRAPH_STEPS, PLAIN_PACE, PROBE_NODE, STEP};
use crate::work::Work;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::sync::Arc;

/// What is left at a node. The options of one item may be marked.
struct Remainder<'w> {
    matrix: &'w Matrix,
    engine: &'w dyn Backend,
    live: &'w [OptionId],
    marked: Option<ItemId>,
}

impl View for Remainder<'_> {
    const ESSENTIALS_ONLY: bool = true;

    fn options(&self) -> impl Iterator<Item = OptionId> + Clone {
        self.live.iter().copied()
    }

    fn bounds(&self, item: ItemId) -> (usize, usize) {
        let (need, room) = self.engine.remaining(item);
        let times = Multiplicity::between(need, room);
        (times.min(), times.max())
    }

    fn option_mark(&self, option: OptionId) -> u64 {
        self.marked.is_some_and(|item| self.matrix.primaries(option).any(|own| own == item)).into()
    }
}

/// The open items with at most so many branches, each with its demand and its live options.
pub(crate) fn open_items(
    engine: &mut dyn Backend,
    most_branches: u32,
) -> impl DoubleEndedIterator<Item = (ItemId, Demand, Vec<OptionId>)> {
    let mut items = Vec::new();
    engine.open_items(most_branches, &mut items);
    items.into_iter().map(|open| {
        let mut options = Vec::new();
        engine.options_of(open.item, &mut options);
        (open.item, engine.demand(open.item), options)
    })
}

/// What a remainder has in common with those that are isomorphic to it.
pub(super) struct Identity {
    pub form: Form,
    pub options: usize,
    pub symmetric: bool,
    /// The work that it took to find out.
    pub cost: Work,
}

pub(crate) struct Explorer {
    pub walk: Walk,
    pub meter: Meter,
    givens: Arc<Givens>,
    maker: GraphMaker,
    graph: Graph,
    tree: Tree,
    live: Vec<OptionId>,
    rng: ChaCha8Rng,
    /// The most steps for the symmetries of one remainder.
    most_steps: u64,
    /// The work outside the walk.
    graph_work: Work,
}

impl Explorer {
    /// `most` is the work that the symmetries of one remainder may take.
    pub fn new(walk: Walk, setup: &Setup, most: Work) -> Self {
        Self {
            walk,
            meter: setup.meter.aside(None),
            givens: setup.givens.clone(),
            maker: GraphMaker::default(),
            graph: Graph::default(),
            tree: Tree::default(),
            live: Vec::new(),
            rng: ChaCha8Rng::seed_from_u64(0),
            most_steps: most / STEP,
            graph_work: 0,
        }
    }

    pub fn work(&self) -> Work {
        self.walk.work() + self.graph_work
    }

    /// Its nodes since the last call.
    pub fn take_nodes(&mut self) -> u64 {
        std::mem::take(&mut self.walk.stats.nodes)
    }

    /// Goes to the end of a path, and makes no forced move.
    pub fn follow(&mut self, task: &Task) {
        self.walk.start(&self.givens, task.clone());
    }

    /// Goes to the end of a path, and makes the forced moves. A dead end is `None`.
    pub fn arrive(&mut self, task: &Task) -> Option<Node> {
        self.follow(task);
        self.walk.next()
    }

    /// `None` if that takes too long. The state must be settled.
    pub(super) fn identify(&mut self, marked: Option<ItemId>) -> Result<Option<Identity>, Halt> {
        let start = self.graph_work;
        self.make_graph(marked);
        let mut budget = Budget::new(&mut self.meter, self.most_steps);
        let form = self.tree.canonical_form(&self.graph, &mut budget);
        self.graph_work += STEP * budget.finish()?;
        let cost = self.graph_work - start;
        let (options, symmetric) = (self.live.len(), self.tree.found_symmetry(&self.graph));
        Ok(form.map(|form| Identity { form, options, symmetric, cost }))
    }

    /// The remainder's symmetries. `in_vain` of the work may pass before the first turns up.
    pub fn automorphisms(&mut self, in_vain: Work) -> Result<Automorphisms, Halt> {
        self.make_graph(None);
        let mut budget = Budget::new(&mut self.meter, self.most_steps).in_vain(in_vain / STEP);
        let group = self.tree.automorphisms(&self.graph, &mut budget);
        self.graph_work += STEP * budget.finish()?;
        Ok(group)
    }

    fn make_graph(&mut self, marked: Option<ItemId>) {
        let (matrix, engine) = (&self.walk.matrix().clone(), self.walk.engine());
        engine.live_options(&mut self.live);
        self.graph =
            self.maker.make(matrix, &Remainder { matrix, engine, live: &self.live, marked });
        self.graph_work += STEP * GRAPH_STEPS * self.graph.size();
    }

    /// The symmetries of the remainder that was identified last.
    pub(super) fn group(&self) -> Automorphisms {
        self.tree.group(&self.graph)
    }

    /// The work of counting a task plainly, as one random path suggests (Knuth's estimate).
    pub(super) fn probe(&mut self, task: &Task) -> Result<f64, Halt> {
        let Self { walk, givens, meter, rng, .. } = self;
        let probe = probe(walk, givens, task.clone(), rng, |_| meter.poll_again())?;
        self.graph_work += PROBE_NODE * probe.depth;
        Ok(PLAIN_PACE * probe.work)
    }

    /// Whether counting a task plainly seems to take more than `work`. Most probes fall short of the
    /// truth, so it goes on probing for `patience` before it says no.
    pub(super) fn exceeds(
        &mut self,
        task: &Task,
        work: Work,
        patience: Work,
    ) -> Result<bool, Halt> {
        let (start, mut sum, mut probes) = (self.work(), 0.0, 0.0);
        while probes < 2.0 || self.work() - start < patience {
            sum += self.probe(task)?;
            probes += 1.0;
            if sum >= work as f64 * probes {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What identifying a remainder like the latest costs, if it has few symmetries.
    pub(super) fn price(&self) -> Work {
        DETECTION_ENTRY * self.graph.size() / 4
    }

    /// A random place in a list.
    pub(super) fn pick(&mut self, len: usize) -> usize {
        self.rng.random_range(0..len as u64) as usize
    }
}
