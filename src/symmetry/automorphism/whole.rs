//! The symmetries of a whole problem.

use super::automorphisms::Automorphisms;
use super::check::Checker;
use super::graph::{GraphMaker, View};
use super::tree::{Tree, Watcher};
use crate::model::{ItemId, Matrix, OptionId};

/// A problem as it was written, with marks that symmetries must keep.
#[derive(Clone, Copy)]
pub(crate) struct Whole<'m, F> {
    pub matrix: &'m Matrix,
    pub option_mark: F,
    /// One for each item, or none at all.
    pub item_marks: &'m [u32],
}

impl<F: Fn(OptionId) -> u64> View for Whole<'_, F> {
    const ESSENTIALS_ONLY: bool = false;

    fn options(&self) -> impl Iterator<Item = OptionId> + Clone {
        self.matrix.options()
    }

    fn bounds(&self, item: ItemId) -> (usize, usize) {
        let times = self.matrix.multiplicities()[item.index()];
        (times.min(), times.max())
    }

    fn option_mark(&self, option: OptionId) -> u64 {
        (self.option_mark)(option)
    }

    fn item_mark(&self, item: ItemId) -> u32 {
        self.item_marks.get(item.index()).copied().unwrap_or(0)
    }
}

impl<F: Fn(OptionId) -> u64> Whole<'_, F> {
    /// The symmetries that turn up before the watcher ends the search, each checked against the
    /// matrix. To keep costs, let an option's mark be its cost.
    pub fn automorphisms(&self, watcher: &mut impl Watcher) -> Automorphisms {
        let graph = GraphMaker::default().make(self.matrix, self);
        let group = Tree::default().automorphisms(&graph, watcher);
        if group.generators.is_empty() {
            return group;
        }
        let checker = Checker::new(self.matrix);
        let keeps_mark = |&(from, to): &_| self.option_mark(from) == self.option_mark(to);
        let sound = group.generators.iter().all(|moves| {
            moves.is_permutation()
                && moves.pairs().iter().all(keeps_mark)
                && checker.entry_moves(moves).is_ok()
        });
        debug_assert!(sound, "the search found a false symmetry");
        if sound { group } else { Automorphisms::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The order of the group of a graph on a 4x4 torus, whose edges are these steps.
    fn order(steps: &[(u32, u32)], option_mark: fn(OptionId) -> u64) -> crate::Count {
        let (mut builder, mut edges) = (crate::Builder::new(), std::collections::BTreeSet::new());
        builder.primary(0..16);
        for (from, (down, right)) in (0..16).flat_map(|it| steps.iter().map(move |step| (it, step)))
        {
            let to = (from / 4 + down) % 4 * 4 + (from + right) % 4;
            edges.insert([from.min(to), from.max(to)]);
        }
        edges.into_iter().for_each(|edge| _ = builder.option((), edge));
        let problem = builder.build().unwrap();
        let whole = Whole { matrix: problem.matrix(), option_mark, item_marks: &[] };
        whole.automorphisms(&mut |_, _| true).order()
    }

    #[test]
    fn graphs_that_refinement_cannot_tell_apart_have_their_own_orders() {
        let (rook, shrikhande) = ([(0, 1), (0, 2), (1, 0), (2, 0)], [(0, 1), (1, 0), (1, 1)]);
        assert_eq!(order(&rook, |_| 0), 1152);
        assert_eq!(order(&shrikhande, |_| 0), 192);
        // All 48 edges are alike, so a mark on one leaves a 48th of the group.
        assert_eq!(order(&rook, |option| (option.index() == 0).into()), 24);
        assert_eq!(order(&shrikhande, |option| (option.index() == 0).into()), 4);
    }
}
