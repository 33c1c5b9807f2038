//! Finds the group of a solver's problem.

use crate::model::{ItemId, OptionId};
use crate::runtime::plan::Question;
use crate::solver::Solver;
use crate::solver::error::Error;
use crate::solver::query::Search;
use crate::symmetry::Group;
use crate::symmetry::automorphism::Marks;
use crate::symmetry::reduction::{Budget, price};
use crate::tuning::symmetry::GROUP_STEPS;
use indexmap::IndexSet;
use std::hash::Hash;

/// Symmetry.
impl<C> Solver<C> {
    /// Every symmetry of the problem that keeps the assumed and the forbidden options. Costs play
    /// no part. See [`symmetry`](crate::symmetry).
    ///
    /// The search for them gives up after some seconds' worth of work, and then returns a group that
    /// is not [complete](Group::is_complete).
    pub fn group(&mut self) -> Result<Group, Error> {
        self.group_keeping(|_| (), |_| ())
    }

    /// Like [`group`](Self::group), but an option may only be exchanged with one of the same cost.
    pub fn group_keeping_costs(&mut self) -> Result<Group, Error> {
        let matrix = self.search.matrix.clone();
        self.group_keeping(|_| (), |option| matrix.cost(option))
    }

    /// Like [`group`](Self::group), but an item may only be exchanged with items of the same kind,
    /// and an option with options of the same kind.
    ///
    /// ```
    /// let mut builder = excover::Builder::new();
    /// builder.primary(['a', 'b', 'c']);
    /// for (item, cost) in [('a', 1), ('b', 1), ('c', 2)] {
    ///     builder.option((), [item]).cost(cost);
    /// }
    /// let problem = builder.build()?;
    /// let mut solver = excover::Solver::new(&problem);
    /// assert_eq!(*solver.group()?.order(), 6);
    /// let cost = |id| problem.option(id).map(|option| option.cost());
    /// assert_eq!(*solver.group_keeping(|_| (), cost)?.order(), 2);
    /// # Ok::<(), excover::Error>(())
    /// ```
    pub fn group_keeping<K: Eq + Hash, L: Eq + Hash>(
        &mut self,
        item_kind: impl FnMut(ItemId) -> K,
        mut option_kind: impl FnMut(OptionId) -> L,
    ) -> Result<Group, Error> {
        let Search { matrix, givens, .. } = &self.search;
        let given = givens.states(matrix);
        let marks = Marks {
            items: numbered((0..matrix.item_count()).map(ItemId::new).map(item_kind)),
            options: numbered(matrix.options().map(|o| (option_kind(o), given[o.index()]))),
        };
        let matrix = matrix.clone();
        let found = self.search.run_whole(Question::Group, |query| {
            let mut budget = Budget::new(&mut query.meter, GROUP_STEPS + 4 * price(&matrix));
            let found = marks.automorphisms(&matrix, &mut budget);
            budget.finish().map(|_| found)
        })?;
        Ok(Group::found(&matrix, found, marks))
    }
}

fn numbered<K: Eq + Hash>(kinds: impl Iterator<Item = K>) -> Vec<u32> {
    let mut seen = IndexSet::<K, foldhash::fast::FixedState>::default();
    kinds.map(|kind| seen.insert_full(kind).0 as u32).collect()
}
