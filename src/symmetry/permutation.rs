//! One symmetry of a problem.

use super::GroupError;
use super::automorphism::{Checker, Moves};
use crate::model::{Entry, ItemId, Matrix, OptionId, Problem};
use std::collections::HashMap;
use std::fmt::{self, Debug};
use std::hash::Hash;
use std::sync::Arc;

/// One symmetry of a problem. It has been checked against the problem.
#[derive(Clone)]
pub struct Permutation {
    pub(super) matrix: Arc<Matrix>,
    pub(super) options: Moves<OptionId>,
    pub(super) entries: Moves<Entry>,
}

impl Permutation {
    /// The symmetry that takes each item to its `image`, and keeps the names of the colours.
    pub fn of_items<I: Eq + Hash + Debug, C>(
        problem: &Problem<I, C>,
        mut image: impl FnMut(&I) -> I,
    ) -> Result<Self, GroupError> {
        let find = |(_, item): (_, &I)| {
            let image = image(item);
            problem.item_id(&image).ok_or_else(|| GroupError::UnknownItem {
                item: format!("{item:?}"),
                image: format!("{image:?}"),
            })
        };
        let images: Vec<_> = problem.items().map(find).collect::<Result<_, _>>()?;
        let matrix = problem.matrix();
        let row = |option, map: &dyn Fn(ItemId) -> ItemId| {
            let spell =
                |&entry| (map(matrix.item(entry)), matrix.color(entry).map(|color| color.0));
            let mut row: Vec<_> = matrix.row(option).iter().map(spell).collect();
            row.sort_unstable();
            row
        };
        let mut unused: HashMap<_, Vec<_>> = HashMap::new();
        for option in (0..matrix.option_count()).rev().map(OptionId::new) {
            unused.entry(row(option, &|item| item)).or_default().push(option);
        }
        let find = |option| {
            let copies = unused.get_mut(&row(option, &|item| images[item.index()]));
            copies.and_then(Vec::pop).ok_or(GroupError::NoImage { option })
        };
        let options: Vec<_> = matrix.options().map(find).collect::<Result<_, _>>()?;
        Self::of_options(problem, |option| options[option.index()])
    }

    /// The symmetry that takes each option to its `image`.
    pub fn of_options<I: Debug, C>(
        problem: &Problem<I, C>,
        mut image: impl FnMut(OptionId) -> OptionId,
    ) -> Result<Self, GroupError> {
        let matrix = problem.matrix();
        let mut free = vec![true; matrix.option_count()];
        let pair = |option| {
            let image = image(option);
            let is_free = free.get_mut(image.index()).is_some_and(std::mem::take);
            if is_free { Ok((option, image)) } else { Err(GroupError::NoImage { option }) }
        };
        let options = Moves::new(matrix.options().map(pair).collect::<Result<Vec<_>, _>>()?);
        let entries = Checker::new(matrix)
            .entry_moves(&options)
            .map_err(|item| GroupError::NoSymmetry { item: format!("{:?}", problem.name(item)) })?;
        Ok(Self { matrix: matrix.clone(), options, entries })
    }

    /// For moves that are known to be a symmetry.
    pub(crate) fn of_moves(
        matrix: &Arc<Matrix>,
        checker: &Checker<'_>,
        options: Moves<OptionId>,
    ) -> Self {
        let entries = checker.entry_moves(&options).expect("it is a symmetry");
        Self { matrix: matrix.clone(), options, entries }
    }

    /// The image of an option.
    pub fn option(&self, option: OptionId) -> OptionId {
        self.options.image(option)
    }

    /// The image of an item.
    pub fn item(&self, item: ItemId) -> ItemId {
        if item.index() >= self.matrix.item_count() {
            return item;
        }
        self.matrix.item(self.entries.image(Entry(item.index() as u32)))
    }

    /// The cycles of the options that it moves.
    pub fn option_cycles(&self) -> Vec<Vec<OptionId>> {
        self.options.cycles()
    }

    /// The cycles of the items that it moves, and then those of items with a colour in which the
    /// colour changes. They are empty for another problem, and if only copies of an option move.
    pub fn item_cycles<'p, I, C>(
        &self,
        problem: &'p Problem<I, C>,
    ) -> Vec<Vec<(&'p I, Option<&'p str>)>> {
        if !Arc::ptr_eq(&self.matrix, problem.matrix()) {
            return Vec::new();
        }
        let mut cycles = self.entries.cycles();
        cycles.retain(|cycle| {
            let first = self.matrix.color(cycle[0]);
            first.is_none() || cycle.iter().any(|&entry| self.matrix.color(entry) != first)
        });
        let spell = |cycle: Vec<_>| cycle.into_iter().map(|entry| problem.spell(entry)).collect();
        cycles.into_iter().map(spell).collect()
    }
}

impl Debug for Permutation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Permutation").field(&self.option_cycles()).finish()
    }
}
