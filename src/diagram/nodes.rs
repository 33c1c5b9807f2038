//! The nodes of a zero-suppressed decision diagram, each stored once.

use crate::model::OptionId;
use indexmap::IndexSet;

/// A place in [`Nodes`]. Children come before their parents.
pub(crate) type NodeId = u32;

/// The family with no set, and the one with only the empty set.
pub(crate) const NONE: NodeId = 0;
pub(crate) const EMPTY: NodeId = 1;

/// The bytes of a node, with its hash and its slot in a table that has just grown.
pub(crate) const NODE_BYTES: usize = 64;

/// The sets of `without`, and those of `with` with the option added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    pub option: OptionId,
    pub without: NodeId,
    pub with: NodeId,
}

#[derive(Clone, Default)]
pub(crate) struct Nodes(IndexSet<Node, foldhash::fast::FixedState>);

impl Nodes {
    /// How many there are besides the two terminals.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// `None` for a terminal.
    pub fn get(&self, id: NodeId) -> Option<Node> {
        self.0.get_index(id.checked_sub(2)? as usize).copied()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (NodeId, Node)> {
        self.0.iter().enumerate().map(|(index, &node)| (index as NodeId + 2, node))
    }

    pub fn make(&mut self, option: OptionId, without: NodeId, with: NodeId) -> NodeId {
        if with == NONE {
            return without;
        }
        self.0.insert_full(Node { option, without, with }).0 as NodeId + 2
    }

    /// A value for each node, from those of the terminals and of its two children.
    pub fn fold<T>(&self, terminals: [T; 2], mut rule: impl FnMut(Node, &T, &T) -> T) -> Vec<T> {
        let mut values = Vec::from(terminals);
        for &node in &self.0 {
            values.push(rule(node, &values[node.without as usize], &values[node.with as usize]));
        }
        values
    }

    /// Follows one path. `takes` is shown a node and its two sides, and says whether to take its option.
    pub fn descend(
        &self,
        root: NodeId,
        mut takes: impl FnMut(usize, usize, usize) -> bool,
    ) -> Option<Vec<OptionId>> {
        let (mut id, mut options) = (root, Vec::new());
        while let Some(node) = self.get(id) {
            let taken = takes(id as usize, node.without as usize, node.with as usize);
            options.extend(taken.then_some(node.option));
            id = if taken { node.with } else { node.without };
        }
        (id == EMPTY).then_some(options)
    }

    /// A set of the least cost, if there is any.
    pub fn cheapest(&self, root: NodeId, cost: impl Fn(OptionId) -> i64) -> Option<Vec<OptionId>> {
        let least = self.fold([i128::MAX, 0], |node, &without, with| {
            without.min(with + i128::from(cost(node.option)))
        });
        self.descend(root, |id, without, _| least[id] < least[without])
    }

    /// The nodes below `root` and itself, ascending.
    fn below(&self, root: NodeId) -> Vec<NodeId> {
        let (mut open, mut below) = (std::collections::BinaryHeap::from([root]), Vec::new());
        while let Some((id, node)) = open.pop().and_then(|id| Some((id, self.get(id)?))) {
            if below.last() != Some(&id) {
                below.push(id);
                open.extend([node.without, node.with].into_iter().filter(|&child| child > EMPTY));
            }
        }
        below.reverse();
        below
    }

    /// Every union of a set of `first` and a set of `second`, which share no option. It copies `first`.
    pub fn product(&mut self, first: NodeId, second: NodeId) -> NodeId {
        let (plan, mut copies) = (self.plan_copy(first), vec![NONE, second]);
        for Node { option, without, with } in plan {
            copies.push(self.make(option, copies[without as usize], copies[with as usize]));
        }
        copies[if first <= EMPTY { first as usize } else { copies.len() - 1 }]
    }

    /// The nodes below `root` alone, with the root's new id.
    pub fn pruned(&self, root: NodeId) -> (Self, NodeId) {
        let nodes = Self(self.plan_copy(root).into_iter().collect());
        let root = root.min(nodes.len() as NodeId + 1);
        (nodes, root)
    }

    /// The nodes below `root`, numbered as if there were no others.
    fn plan_copy(&self, root: NodeId) -> Vec<Node> {
        let below = self.below(root);
        let renumber = |id| below.binary_search(&id).map_or(id, |place| place as NodeId + 2);
        let copy = |Node { option, without, with }| Node {
            option,
            without: renumber(without),
            with: renumber(with),
        };
        below.iter().filter_map(|&id| self.get(id)).map(copy).collect()
    }
}
