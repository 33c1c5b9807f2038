//! Builds a diagram by a memoised count whose values are the diagram's nodes.

use crate::diagram::{Diagram, DiagramError, NODE_BYTES, NONE, NodeId, Nodes};
use crate::methods::depth_first::counter::Cache;
use crate::methods::depth_first::tally::Tally;
use crate::model::{Count, OptionId};
use crate::runtime::goal::{Goal, Pause};
use crate::runtime::meter::Halt;
use crate::runtime::plan::{Plan, Question};
use crate::runtime::task::Task;
use crate::solver::Solver;
use crate::solver::error::Error;
use crate::solver::query::Query;
use std::cell::RefCell;

/// Diagrams.
impl<C> Solver<C> {
    /// All solutions as a ZDD. See [`diagram`](crate::diagram).
    ///
    /// It takes about as long as a [`count`](Self::count) on one thread with the memo at every
    /// node and without symmetry. The memo and the diagram each get half of the
    /// [`memory`](Self::memory).
    pub fn diagram(&mut self) -> Result<Diagram<C>, Error> {
        self.build_diagram(false)
    }

    /// Like [`diagram`](Self::diagram), but options ascend along every path, as most programs for
    /// ZDDs expect. Such a diagram can be much larger, unless related options are near each other.
    pub fn ordered_diagram(&mut self) -> Result<Diagram<C>, Error> {
        self.build_diagram(true)
    }

    fn build_diagram(&mut self, ordered: bool) -> Result<Diagram<C>, Error> {
        let diagram = self.search.run_whole(Question::Diagram, |query| {
            let Some((nodes, root)) = query.record()? else { return Ok(None) };
            let diagram = Diagram::new(&self.source, &nodes, root);
            drop(nodes);
            if !ordered {
                return Ok(Some(diagram));
            }
            let mut limits = Ok(());
            let sorted = diagram.sorted(query.settings.memory, || {
                limits = query.meter.poll_again();
                limits.is_ok()
            });
            limits.map(|()| sorted)
        })?;
        Ok(diagram.ok_or(DiagramError::TooLarge)?)
    }
}

impl Query<'_> {
    /// The nodes and their root, unless they take too much memory.
    fn record(&mut self) -> Result<Option<(Nodes, NodeId)>, Halt> {
        let bytes = self.plan.memory / 2;
        let cache = Cache::new(self.matrix, &Plan { memory: bytes, threads: 1, ..self.plan });
        let recorder =
            Recorder { nodes: RefCell::default(), most: (bytes / NODE_BYTES).min(1 << 31) };
        let mut counter = cache.counter_for(&recorder);
        self.walk.start(self.givens, Task::ROOT);
        while counter.pursue(self.walk, &mut self.meter)? == Pause::Due && !recorder.is_full() {
            self.meter.poll(self.walk.stats.nodes)?;
        }
        let root = id(&counter.found());
        Ok((!recorder.is_full()).then(|| (recorder.nodes.take(), root)))
    }
}

struct Recorder {
    nodes: RefCell<Nodes>,
    most: usize,
}

fn id(value: &Count) -> NodeId {
    value.to_u64().and_then(|id| id.try_into().ok()).expect("every value is a node")
}

impl Recorder {
    fn is_full(&self) -> bool {
        self.nodes.borrow().len() > self.most
    }
}

impl Tally for &Recorder {
    /// For each branch its first option, which no later branch has, and the node for the rest. Only
    /// the last branch can be without options.
    type Sum = Vec<(Option<OptionId>, NodeId)>;

    const FOLLOWS_PATHS: bool = true;

    fn is_zero(sum: &Self::Sum) -> bool {
        sum.is_empty()
    }

    fn add(&self, sum: &mut Self::Sum, path: &[OptionId], below: &Count) {
        if *below > 0 && !self.is_full() {
            let (mut nodes, forced) = (self.nodes.borrow_mut(), path.iter().skip(1).rev());
            let rest = forced.fold(id(below), |rest, &option| nodes.make(option, NONE, rest));
            sum.push((path.first().copied(), rest));
        }
    }

    fn total(&self, sum: Self::Sum, factor: Option<&Count>) -> Count {
        if self.is_full() {
            return Count::ZERO;
        }
        let mut nodes = self.nodes.borrow_mut();
        let either = |later, (first, rest): (Option<_>, _)| {
            first.map_or(rest, |option| nodes.make(option, later, rest))
        };
        let node = sum.into_iter().rev().fold(NONE, either);
        u64::from(factor.map_or(node, |factor| nodes.product(id(factor), node))).into()
    }
}
