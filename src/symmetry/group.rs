//! A group of symmetries of a problem.

use super::automorphism::{Automorphisms, Checker, Elements, Marks, Moves, Orbits, reaches_order};
use super::{GroupError, Permutation};
use crate::model::{Count, Matrix, OptionId, Problem};
use crate::presolve::DisjointSets;
use crate::tuning::symmetry::{GROUP_STEPS, MOST_LISTED_POINTS, MOST_SUPPLIED_POINTS};
use std::fmt;
use std::sync::Arc;

/// A group of symmetries of a problem, from [`Solver::group`](crate::Solver::group) or of your own.
#[derive(Clone)]
pub struct Group {
    pub(crate) matrix: Arc<Matrix>,
    generators: Vec<Permutation>,
    order: Count,
    complete: bool,
    /// If it holds every symmetry that keeps some marks: those.
    pub(crate) marks: Option<Marks>,
}

impl Group {
    /// The group of all products of these symmetries.
    ///
    /// It may be of any size if it holds every symmetry that keeps each item and option within its
    /// orbit, as do all permutations of the rows of a square. Otherwise its order times the number of
    /// options may be about 67 million.
    pub fn generated_by<I, C>(
        problem: &Problem<I, C>,
        generators: impl IntoIterator<Item = Permutation>,
    ) -> Result<Self, GroupError> {
        let (matrix, generators) = (problem.matrix().clone(), Vec::from_iter(generators));
        if !generators.iter().all(|generator| Arc::ptr_eq(&generator.matrix, &matrix)) {
            return Err(GroupError::Foreign);
        }
        let mut group = Self { matrix, generators, order: 1.into(), complete: true, marks: None };
        let listed = |group: &Self, points| Some(group.list(points)?.iter().len() as u64);
        if let Some(order) = listed(&group, MOST_LISTED_POINTS) {
            group.order = order.into();
        } else if let Some((order, marks)) = group.as_marks() {
            (group.order, group.marks) = (order, Some(marks));
        } else {
            group.order = listed(&group, MOST_SUPPLIED_POINTS).ok_or(GroupError::TooLarge)?.into();
        }
        Ok(group)
    }

    /// How many different permutations of the options it holds.
    pub fn order(&self) -> &Count {
        &self.order
    }

    /// Symmetries whose products make up the group.
    pub fn generators(&self) -> &[Permutation] {
        &self.generators
    }

    /// Whether the search for symmetries ran to its end. If it ran out of work instead, this group
    /// is a true one, but the problem may have more symmetries.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// The classes of options that the group turns into each other, ascending.
    pub fn orbits(&self) -> Vec<Vec<OptionId>> {
        let orbits = self.option_orbits();
        let firsts = self.matrix.options().filter(|&option| orbits.least(option) == option);
        firsts.map(|option| orbits.of(option)).collect()
    }

    pub(crate) fn found(matrix: &Arc<Matrix>, found: Automorphisms, marks: Marks) -> Self {
        let (checker, order, complete) = (Checker::new(matrix), found.order(), found.complete);
        let spell = |options| Permutation::of_moves(matrix, &checker, options);
        let generators = found.generators.into_iter().map(spell).collect();
        Self {
            matrix: matrix.clone(),
            generators,
            order,
            complete,
            marks: complete.then_some(marks),
        }
    }

    pub(crate) fn option_orbits(&self) -> Orbits {
        Orbits::new(self.moves())
    }

    /// Every element, unless they would take more than so many numbers to write down.
    pub(crate) fn list(&self, most_points: usize) -> Option<Elements> {
        let options = self.matrix.option_count();
        let most = (most_points / options.max(16)).max(1);
        if self.order > most as u64 {
            return None;
        }
        Elements::list(&self.moves(), options, most)
    }

    fn moves(&self) -> Vec<&Moves<OptionId>> {
        self.generators.iter().map(|generator| &generator.options).collect()
    }

    /// The order, and the orbits of the options and items, if no other symmetry keeps those.
    fn as_marks(&self) -> Option<(Count, Marks)> {
        let (orbits, matrix, mut steps) = (self.option_orbits(), &self.matrix, 0);
        let options = matrix.options().map(|option| orbits.least(option).index() as u32).collect();
        let marks = Marks { items: self.item_orbits(), options };
        let closure = marks.automorphisms(matrix, &mut |more, _| {
            steps += more;
            steps < GROUP_STEPS
        });
        let order = closure.order();
        let equal = closure.complete
            && reaches_order(&self.moves(), matrix.option_count(), &order, MOST_SUPPLIED_POINTS);
        equal.then_some((order, marks))
    }

    fn item_orbits(&self) -> Vec<u32> {
        let items = self.matrix.item_count();
        let mut orbits = DisjointSets::of_size(items);
        let pairs = self.generators.iter().flat_map(|generator| generator.entries.pairs());
        for (from, to) in pairs.filter(|(from, _)| from.index() < items) {
            orbits.unite(from.0, to.0);
        }
        (0..items as u32).map(|item| orbits.find(item)).collect()
    }
}

impl fmt::Debug for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Group")
            .field("order", &self.order)
            .field("generators", &self.generators)
            .field("complete", &self.complete)
            .finish()
    }
}
