//! The nodes that are left. The one with the least bound comes first, but the search stays in its
//! subtree for as long as that looks promising, because solutions lie deep.

use super::node::Node;
use crate::tuning::cheapest::PLUNGE;
use std::collections::BinaryHeap;

#[derive(Default)]
pub(super) struct OpenNodes {
    heap: BinaryHeap<Node>,
    /// The subtree that is being searched depth-first.
    stack: Vec<Node>,
    heap_bytes: usize,
}

fn bytes(node: &Node) -> usize {
    size_of::<Node>() + size_of_val(&node.path[..]) + node.start.bytes()
}

impl OpenNodes {
    pub fn len(&self) -> usize {
        self.heap.len() + self.stack.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Node> {
        self.heap.iter().chain(&self.stack)
    }

    /// The least bound, or `i128::MAX` if there is no node.
    pub fn bound(&self) -> i128 {
        self.heap
            .peek()
            .into_iter()
            .chain(&self.stack)
            .map(|node| node.bound)
            .min()
            .unwrap_or(i128::MAX)
    }

    pub fn extend(&mut self, nodes: impl IntoIterator<Item = Node>) {
        self.stack.extend(nodes);
    }

    /// The next node. With more than `memory` bytes of them, each subtree is searched to its end.
    pub fn pop(&mut self, cutoff: i128, memory: usize) -> Option<Node> {
        let least = self.bound() as f64;
        let promising = |node: &Node| node.estimate <= least + PLUNGE * (cutoff as f64 - least);
        if self.heap_bytes <= memory && !self.stack.last().is_some_and(promising) {
            self.shelve();
        }
        self.stack.pop().or_else(|| self.heap.pop().inspect(|node| self.heap_bytes -= bytes(node)))
    }

    /// The next node of a search that is depth-first throughout.
    pub fn pop_deepest(&mut self) -> Option<Node> {
        self.stack.pop()
    }

    pub fn deepest(&self) -> Option<&Node> {
        self.stack.last()
    }

    /// Ends the depth-first search, unless memory is short.
    pub fn backtrack(&mut self, memory: usize) {
        if self.heap_bytes <= memory {
            self.shelve();
        }
    }

    fn shelve(&mut self) {
        self.heap_bytes += self.stack.iter().map(bytes).sum::<usize>();
        self.heap.extend(self.stack.drain(..));
    }

    /// Gives up every other node, in the order of their bounds.
    pub fn split(&mut self) -> Self {
        self.shelve();
        let (nodes, mut other) = (std::mem::take(self).heap.into_sorted_vec(), Self::default());
        for (place, node) in nodes.into_iter().enumerate() {
            if place % 2 == 0 { &mut *self } else { &mut other }.stack.push(node);
        }
        self.shelve();
        other.shelve();
        other
    }
}
