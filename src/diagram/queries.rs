//! A diagram, and the questions that it answers.

use super::error::DiagramError;
use super::nodes::{EMPTY, NONE, Node, NodeId, Nodes};
use super::order;
use crate::model::{Count, OptionId, Options, Solution};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

/// A set of solutions, as a ZDD. See [`diagram`](crate::diagram).
///
/// A node names an option, and leads to the solutions without it and to those with it. No path meets
/// an option twice, but unless the diagram is [ordered](crate::Solver::ordered_diagram), paths may
/// meet them in different orders.
pub struct Diagram<C> {
    source: Arc<Options<C>>,
    pub(super) nodes: Nodes,
    /// The last node, or a terminal.
    pub(super) root: NodeId,
    pub(super) ordered: bool,
}

impl<C> Diagram<C> {
    /// The root must reach every node.
    pub(crate) fn of_pruned(source: &Arc<Options<C>>, nodes: Nodes, root: NodeId) -> Self {
        Self { source: source.clone(), nodes, root, ordered: false }
    }

    /// The same solutions with ascending options, unless memory runs out or `go_on` says no.
    pub(crate) fn sorted(&self, memory: usize, go_on: impl FnMut() -> bool) -> Option<Self> {
        let (nodes, root) = order::ordered(&self.nodes, self.root, memory, go_on)?;
        Some(Self { source: self.source.clone(), nodes, root, ordered: true })
    }

    /// Its nodes, without the two terminals.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Whether it holds no solution.
    pub fn is_empty(&self) -> bool {
        self.root == NONE
    }

    /// The number of solutions.
    pub fn count(&self) -> Count {
        self.count_paths(|_, _| {})
    }

    /// For each option, the number of solutions that contain it, indexed like the options.
    pub fn option_counts(&self) -> Vec<Count> {
        let (below, mut counts) = (self.counts(), vec![Count::ZERO; self.source.choices.len()]);
        self.count_paths(|node, paths| {
            counts[node.option.index()] += &(paths * &below[node.with as usize]);
        });
        counts
    }

    /// A solution of the least cost, if there is any.
    pub fn cheapest(&self) -> Option<Solution<C>> {
        let options = self.nodes.cheapest(self.root, |option| self.source.matrix.cost(option))?;
        Some(Solution::new(&self.source, &options))
    }

    /// Independent solutions without end, each drawn exactly uniformly; or none if there is none.
    pub fn samples(&self, seed: u64) -> impl Iterator<Item = Solution<C>> {
        let (counts, mut rng) = (self.counts(), ChaCha8Rng::seed_from_u64(seed));
        std::iter::from_fn(move || {
            let takes = |id: usize, _, with: usize| {
                counts[id].random_below(&mut rng) < *counts[with].to_big()
            };
            Some(Solution::new(&self.source, &self.nodes.descend(self.root, takes)?))
        })
    }

    /// Every solution.
    pub fn solutions(&self) -> impl Iterator<Item = Solution<C>> {
        let (mut open, mut options) = (vec![(self.root, 0)], Vec::new());
        std::iter::from_fn(move || {
            let (mut id, kept) = open.pop().filter(|&(id, _)| id != NONE)?;
            options.truncate(kept);
            while let Some(node) = self.nodes.get(id) {
                open.extend((node.without != NONE).then_some((node.without, options.len())));
                options.push(node.option);
                id = node.with;
            }
            Some(Solution::new(&self.source, &options))
        })
    }

    /// The diagram of the solutions that contain all `assumed` options and no `forbidden` one.
    pub fn given(
        &self,
        assumed: impl IntoIterator<Item = OptionId>,
        forbidden: impl IntoIterator<Item = OptionId>,
    ) -> Result<Self, DiagramError> {
        let (assumed, forbidden) = (BTreeSet::from_iter(assumed), BTreeSet::from_iter(forbidden));
        let unknown = |option: &&OptionId| option.index() >= self.source.choices.len();
        if let Some(&option) = assumed.iter().chain(&forbidden).find(unknown) {
            return Err(DiagramError::UnknownOption { option });
        }
        // Each node keeps the sets with the most assumed options. Only those can end up with all.
        let mut nodes = Nodes::default();
        let kept = self.nodes.fold([(None, NONE), (Some(0), EMPTY)], |node, &without, &with| {
            let hits = with.0.filter(|_| !forbidden.contains(&node.option));
            let with =
                (hits.map(|hits| hits + usize::from(assumed.contains(&node.option))), with.1);
            let most = without.0.max(with.0);
            let side =
                |(hits, id): (Option<_>, _)| if hits.is_some() && hits == most { id } else { NONE };
            (most, nodes.make(node.option, side(without), side(with)))
        });
        let (hits, root) = kept[self.root as usize];
        let root = if hits == Some(assumed.len()) { root } else { NONE };
        let (nodes, root) = nodes.pruned(root);
        Ok(Self { source: self.source.clone(), nodes, root, ordered: self.ordered })
    }

    /// Shows each node with the number of paths that lead to it, and returns that of the solutions.
    fn count_paths(&self, mut visit: impl FnMut(Node, Count)) -> Count {
        // From the root down, each number is dropped once it is passed on, since they may be huge.
        let mut paths = vec![Count::ZERO; self.nodes.len() + 2];
        paths[self.root as usize] = Count::ONE;
        for (id, node) in self.nodes.iter().rev() {
            let above = std::mem::take(&mut paths[id as usize]);
            paths[node.without as usize] += &above;
            paths[node.with as usize] += &above;
            visit(node, above);
        }
        paths.swap_remove(EMPTY as usize)
    }

    fn counts(&self) -> Vec<Count> {
        self.nodes.fold([Count::ZERO, 1.into()], |_, without, with| without.clone() + with)
    }
}

impl<C> Clone for Diagram<C> {
    fn clone(&self) -> Self {
        Self { source: self.source.clone(), nodes: self.nodes.clone(), ..*self }
    }
}

impl<C> fmt::Debug for Diagram<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Diagram").field("nodes", &self.node_count()).finish_non_exhaustive()
    }
}
