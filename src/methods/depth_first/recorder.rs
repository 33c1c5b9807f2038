//! Builds a diagram by a memoised count whose values are the diagram's nodes.

use super::counter::Counter;
use super::tally::Tally;
use crate::diagram::{NONE, NodeId, Nodes};
use crate::model::{Count, OptionId};
use crate::runtime::goal::Goal;
use std::cell::RefCell;

pub(crate) struct Recorder {
    nodes: RefCell<Nodes>,
    most: usize,
}

fn id(value: &Count) -> NodeId {
    value.to_u64().and_then(|id| id.try_into().ok()).expect("every value is a node")
}

impl Recorder {
    /// One that gives up at so many nodes.
    pub fn new(most: usize) -> Self {
        Self { nodes: RefCell::default(), most }
    }

    /// Takes the nodes of a counter that has finished, with their root.
    pub fn finish(counter: &Counter<'_, Self>) -> (Nodes, NodeId) {
        let root = id(&counter.found());
        (counter.tally().nodes.take(), root)
    }

    pub fn is_full(&self) -> bool {
        self.nodes.borrow().len() > self.most
    }
}

impl Tally for Recorder {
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
