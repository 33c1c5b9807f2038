//! The symmetries of a whole problem.

use super::automorphisms::Automorphisms;
use super::check::Checker;
use super::graph::{GraphMaker, View};
use super::tree::{Tree, Watcher};
use crate::model::{ItemId, Matrix, OptionId};

/// Numbers that symmetries must keep. Either list may be empty.
#[derive(Clone, Default)]
pub(crate) struct Marks {
    pub items: Vec<u32>,
    pub options: Vec<u32>,
}

/// A problem as it was written, with its marks.
pub(crate) struct Whole<'m> {
    pub matrix: &'m Matrix,
    pub marks: &'m Marks,
}

impl View for Whole<'_> {
    const ESSENTIALS_ONLY: bool = false;

    fn options(&self) -> impl Iterator<Item = OptionId> + Clone {
        self.matrix.options()
    }

    fn bounds(&self, item: ItemId) -> (usize, usize) {
        let times = self.matrix.multiplicities()[item.index()];
        (times.min(), times.max())
    }

    fn option_mark(&self, option: OptionId) -> u64 {
        self.marks.option(option).into()
    }

    fn item_mark(&self, item: ItemId) -> u32 {
        self.marks.items.get(item.index()).copied().unwrap_or(0)
    }
}

impl Marks {
    fn option(&self, option: OptionId) -> u32 {
        self.options.get(option.index()).copied().unwrap_or(0)
    }

    /// The marks at a node of a search, which also tell whether an option is out, live or chosen.
    pub fn at_node(&self, matrix: &Matrix, live: &[OptionId], chosen: &[OptionId]) -> Self {
        let mut options: Vec<_> = matrix.options().map(|it| 3 * self.option(it)).collect();
        for (state, members) in [(1, live), (2, chosen)] {
            members.iter().for_each(|&it| options[it.index()] = 3 * self.option(it) + state);
        }
        Self { items: self.items.clone(), options }
    }

    /// The symmetries that turn up before the watcher ends the search, each checked against the
    /// matrix.
    pub fn automorphisms(&self, matrix: &Matrix, watcher: &mut impl Watcher) -> Automorphisms {
        let graph = GraphMaker::default().make(matrix, &Whole { matrix, marks: self });
        let group = Tree::default().automorphisms(&graph, watcher);
        if group.generators.is_empty() {
            return group;
        }
        let checker = Checker::new(matrix);
        let keeps_mark = |&(from, to): &_| self.option(from) == self.option(to);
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
    fn order(steps: &[(u32, u32)], marks: &[u32]) -> crate::Count {
        let (mut builder, mut edges) = (crate::Builder::new(), std::collections::BTreeSet::new());
        builder.primary(0..16);
        for (from, (down, right)) in (0..16).flat_map(|it| steps.iter().map(move |step| (it, step)))
        {
            let to = (from / 4 + down) % 4 * 4 + (from + right) % 4;
            edges.insert([from.min(to), from.max(to)]);
        }
        edges.into_iter().for_each(|edge| _ = builder.option((), edge));
        let problem = builder.build().unwrap();
        let marks = Marks { items: Vec::new(), options: marks.to_vec() };
        marks.automorphisms(problem.matrix(), &mut |_, _| true).order()
    }

    #[test]
    fn graphs_that_refinement_cannot_tell_apart_have_their_own_orders() {
        let (rook, shrikhande) = ([(0, 1), (0, 2), (1, 0), (2, 0)], [(0, 1), (1, 0), (1, 1)]);
        assert_eq!(order(&rook, &[]), 1152);
        assert_eq!(order(&shrikhande, &[]), 192);
        // All 48 edges are alike, so a mark on one leaves a 48th of the group.
        assert_eq!(order(&rook, &[1]), 24);
        assert_eq!(order(&shrikhande, &[1]), 4);
    }
}
