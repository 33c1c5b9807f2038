//! Solutions up to symmetry.

mod group;

use super::Solver;
use super::config::Config;
use super::error::Error;
use super::query::Search;
use crate::methods::depth_first::walk::Node;
use crate::model::{Count, OptionId, Solution};
use crate::platform::Instant;
use crate::runtime::frontier::Frontier;
use crate::runtime::goal::Ending;
use crate::runtime::plan::Question;
use crate::runtime::task::{Givens, Task};
use crate::symmetry::automorphism::{Checker, Elements, Moves};
use crate::symmetry::classes::burnside;
use crate::symmetry::classes::generate::{Classes, fewest_orbits};
use crate::symmetry::classes::least::Least;
use crate::symmetry::reduction::orbital_branches;
use crate::symmetry::{Group, GroupError, Permutation};
use crate::tuning::symmetry::{LISTED_PER_COUNT, MOST_LISTED_POINTS, MOST_SUPPLIED_POINTS};
use num_integer::Integer;
use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;

/// With no more conjugacy classes than this, their counts are cheap in any case.
const FEW_CLASSES: usize = 32;

type Visitor<'v> = &'v mut dyn FnMut(&[OptionId]) -> ControlFlow<()>;

/// Solutions up to symmetry.
impl<C> Solver<C> {
    /// The number of solutions, where two are the same if a symmetry turns one into the other. It
    /// uses the [group that keeps costs](Self::group_keeping_costs).
    pub fn count_distinct(&mut self) -> Result<Count, Error> {
        self.under_own_group(Self::count_distinct_under)
    }

    /// Shows `visitor` one solution of each class under the
    /// [group that keeps costs](Self::group_keeping_costs), until it breaks.
    pub fn visit_distinct(
        &mut self,
        visitor: impl FnMut(&Solution<C>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.under_own_group(|solver, group| solver.visit_distinct_under(group, visitor))
    }

    /// Like [`count_distinct`](Self::count_distinct), under a group of your choice. It must keep the
    /// assumed and the forbidden options.
    pub fn count_distinct_under(&mut self, group: &Group) -> Result<Count, Error> {
        let elements = self.search.elements_of(group)?;
        if let Some(elements) = &elements
            && let Some(classes) = self.search.count_classes(elements)?
        {
            return Ok(classes);
        }
        self.search.visit_classes(group, elements, &mut |_| Continue(()))
    }

    /// Like [`visit_distinct`](Self::visit_distinct), under a group of your choice. It must keep the
    /// assumed and the forbidden options.
    pub fn visit_distinct_under(
        &mut self,
        group: &Group,
        mut visitor: impl FnMut(&Solution<C>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (elements, mut solution) =
            (self.search.elements_of(group)?, Solution::new(&self.source, &[]));
        let mut show = |options: &[OptionId]| {
            solution.overwrite(0, options);
            visitor(&solution)
        };
        self.search.visit_classes(group, elements, &mut show).map(drop)
    }

    /// Finds the group and runs a query, both within one timeout.
    fn under_own_group<T>(
        &mut self,
        query: impl FnOnce(&mut Self, &Group) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let group = self.group_keeping_costs()?;
        if !group.is_complete() {
            return Err(GroupError::Incomplete.into());
        }
        let limits = self.search.settings.limits.clone();
        self.search.settings.limits = limits.after(self.stats().elapsed(), 0);
        let result = query(self, &group);
        self.search.settings.limits = limits;
        result
    }
}

impl Search {
    /// Checks that a group suits the query, and lists it unless its marks will serve better.
    fn elements_of(&self, group: &Group) -> Result<Option<Elements>, Error> {
        if !Arc::ptr_eq(&group.matrix, &self.matrix) {
            return Err(GroupError::Foreign.into());
        }
        let given = self.givens.states(&self.matrix);
        let is_moved = |&&option: &&OptionId| {
            let state = |option: OptionId| given.get(option.index());
            group.generators().iter().any(|moves| state(moves.option(option)) != state(option))
        };
        if let Some(&option) =
            self.givens.assumed.iter().chain(&self.givens.forbidden).find(is_moved)
        {
            return Err(GroupError::MovesGiven { option }.into());
        }
        if group.marks.is_some() {
            return Ok(group.list(MOST_LISTED_POINTS));
        }
        Ok(Some(group.list(MOST_SUPPLIED_POINTS).ok_or(GroupError::TooLarge)?))
    }

    /// Takes one count for each conjugacy class. Each has the limits that the others have left.
    /// `None` if the solutions are so few that listing them is quicker.
    fn count_classes(&mut self, elements: &Elements) -> Result<Option<Count>, Error> {
        let (started, order) = (Instant::now(), elements.iter().len());
        let mean = |sum: &Count| Count::from_big(sum.to_big().div_ceil(&order.into()));
        self.run(Question::Classes, |_| ())?;
        let mut outcome = self.count(vec![Task::ROOT]);
        let mut sum = outcome.as_ref().map_or(Count::ZERO, Count::clone);
        let mut weight = Count::from(1);
        let classes = elements.conjugacy_classes();
        if classes.len() > FEW_CLASSES && sum > 0 && sum < LISTED_PER_COUNT * classes.len() as u64 {
            return Ok(None);
        }
        for (element, size) in classes.into_iter().skip(1) {
            let Some(walk) = self.walk.as_mut().filter(|_| outcome.is_ok() && sum > 0) else {
                break;
            };
            let moves = Moves::new(self.matrix.options().zip(element.iter().copied()));
            let symmetry = Permutation::of_moves(&self.matrix, &Checker::new(&self.matrix), moves);
            let problem = burnside::unchanged_by(&symmetry, &self.givens, ())?;
            let limits = self.settings.limits.after(started.elapsed(), walk.stats.nodes);
            // The user's heuristic knows the items of another problem.
            let settings = Config { limits, heuristic: None, ..self.settings.clone() };
            let (matrix, givens) = (problem.matrix().clone(), Givens::default());
            let mut part =
                Search { matrix, settings, givens, walk: None, kept: Default::default() };
            (outcome, weight) = (part.count(vec![Task::ROOT]), size.into());
            sum += &(outcome.as_ref().map_or(Count::ZERO, Count::clone) * &weight);
            walk.stats.absorb(part.stats());
            walk.stats.elapsed = started.elapsed();
        }
        match outcome {
            Err(Error::Stopped(mut stopped)) => {
                stopped.partial_count = mean(&(weight * &stopped.partial_count + &sum));
                stopped.stats = Box::new(self.stats().clone());
                Err(stopped.into())
            }
            outcome => outcome.map(|_| {
                assert!(sum.to_big().is_multiple_of(&order.into()), "Burnside's sum must divide");
                Some(mean(&sum))
            }),
        }
    }

    /// Returns how many it has shown.
    fn visit_classes(
        &mut self,
        group: &Group,
        elements: Option<Elements>,
        visitor: Visitor<'_>,
    ) -> Result<Count, Error> {
        let mut classes = 0;
        let mut visitor = |options: &[OptionId]| {
            classes += 1;
            visitor(options)
        };
        let halt = self.run(Question::Classes, |query| {
            let Some(elements) = &elements else {
                let marks = group.marks.as_ref().ok_or(GroupError::TooLarge)?;
                return Ok(Classes::new(marks, query.settings.memory)
                    .generate(query, &mut visitor)
                    .err());
            };
            let orbits = group.option_orbits();
            query.walk.start(query.givens, Task::ROOT);
            let is_open = query.walk.next() == Some(Node::Open);
            let options = if is_open { fewest_orbits(query.walk, &orbits) } else { Vec::new() };
            let frontier = Frontier::new(orbital_branches(&Task::ROOT, &orbits, &options));
            let (mut least, mut solution) = (Least::new(elements, &orbits, &options), Vec::new());
            let ending = query.visit(frontier, None, &mut |change| {
                solution.truncate(change.kept());
                solution.extend_from_slice(change.added());
                if least.picks(&solution) { visitor(&solution) } else { Continue(()) }
            });
            ending.map(|ending| ending.halt)
        })??;
        self.conclude(Ending { found: classes.into(), halt })
    }
}
