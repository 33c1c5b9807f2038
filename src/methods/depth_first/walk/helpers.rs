//! Makes one solution of those that differ only in their helpers.
//!
//! The walk branches on other options alone, so no two of its branches hold the same solution. Once
//! only helpers are left, a walk of their own looks for one way to finish. To everything else, that
//! node is a solution or a dead end, so memos, components and tasks need not know of helpers.

use super::{Node, Visited, Walk};
use crate::engine::{Demand, Engine, Residual};
use crate::heuristic::{Adaptive, Branches, Candidate};
use crate::model::{Follower, ItemId, Matrix, OptionId};
use crate::runtime::task::{Givens, Task};
use crate::work::Work;

/// The search for helpers pauses after so many open nodes.
const NODES_PER_PAUSE: usize = 256;

/// The search for helpers that finish the current node.
pub(super) struct Completion {
    walk: Walk,
    options: Vec<OptionId>,
}

/// The options that are no helpers, as a bitset. It is empty if the matrix has none.
pub(super) fn visible_words(matrix: &Matrix) -> Vec<u64> {
    let mut words =
        vec![0; if matrix.has_helpers() { matrix.option_count().div_ceil(64) } else { 0 }];
    for option in matrix.options().take(64 * words.len()).filter(|&it| !matrix.is_helper(it)) {
        words[option.index() / 64] |= 1 << (option.index() % 64);
    }
    words
}

impl Walk {
    /// Deals with the current open node if only helpers are left there.
    #[cold]
    pub(super) fn begin_completion(&mut self) -> Option<Visited> {
        let live = self.engine.live_words();
        if live.iter().zip(&self.visible).any(|(live, visible)| live & visible != 0) {
            return None;
        }
        let Residual { matrix, options, .. } = Residual::of_engine(&self.matrix, &mut *self.engine);
        self.scoring += 3000 + 100 * matrix.rows().values().len() as Work;
        let mut walk =
            Self { merges_helpers: false, ..Self::new(&matrix, Engine::Cells, self.simd) };
        if let Some(pruner) = &mut self.pruner {
            // A copy must start afresh.
            pruner.rewind(0);
            walk.pruner = Some(Box::new(Follower::new(pruner.renumbered(&self.chosen, &options))));
        }
        walk.begin_query(Box::new(Adaptive::default()));
        walk.start(&Givens::default(), Task::ROOT);
        Some(self.complete(Box::new(Completion { walk, options })))
    }

    #[cold]
    pub(super) fn complete(&mut self, mut completion: Box<Completion>) -> Visited {
        let Completion { walk, options } = &mut *completion;
        let (nodes, work) = (walk.stats.nodes, walk.work());
        let mut node = walk.next();
        for _ in 0..NODES_PER_PAUSE {
            if node == Some(Node::Open) {
                walk.expand();
                node = walk.next();
            }
        }
        self.stats.add_tree(self.chosen.len(), &[walk.stats.nodes - nodes]);
        self.scoring += walk.work() - work;
        match node {
            None => {
                self.stats.dead_ends += 1;
                Visited::DeadEnd(None)
            }
            Some(Node::Solution) => {
                self.chosen.extend(walk.chosen.iter().map(|option| options[option.index()]));
                self.stats.solutions += 1;
                Visited::Node(Node::Solution)
            }
            Some(Node::Open | Node::Pause) => {
                walk.revisit();
                self.completion = Some(completion);
                Visited::Node(Node::Pause)
            }
        }
    }

    /// Expands the current open node, unless the chosen item has no helper left. The last branch
    /// leaves the item open for its helpers.
    #[cold]
    pub(super) fn expand_beside_helpers(&mut self, mut chosen: Candidate) -> bool {
        let first = self.options.len();
        let (mut visible, mut all) = self.list_visible(chosen.item, first);
        if visible == all && all > 0 {
            self.options.truncate(first);
            return false;
        }
        if visible == 0 {
            let mut others = Vec::new();
            self.engine.open_items(u32::MAX, &mut others);
            others.sort_by_key(|open| open.branches);
            // Some live option is no helper, or the node would have been completed.
            for open in others {
                (chosen.item, chosen.branches) = (open.item, open.branches);
                (visible, all) = self.list_visible(open.item, first);
                if visible > 0 {
                    break;
                }
            }
        }
        self.chooser.arrange(&chosen, &mut Branches(&mut self.options[first..]));
        let demand = Demand { room: u32::MAX, ..self.engine.demand(chosen.item) };
        self.push_frame(Some(chosen.item), first, all, demand);
        true
    }

    /// Appends an item's live options that are no helpers. Returns their number, and that of all.
    fn list_visible(&mut self, item: ItemId, first: usize) -> (usize, usize) {
        self.engine.options_of(item, &mut self.options);
        let all = self.options.len() - first;
        let helpers = self.options.extract_if(first.., |it| self.matrix.is_helper(*it)).count();
        (all - helpers, all)
    }
}
