//! Looks for what is wrong in an encoding.

use super::part::{Inquiry, part};
use super::report::{Report, Solvability};
use super::{conflict, structure};
use crate::engine::Residual;
use crate::model::Lists;
use crate::presolve::{Deductions, Fate, Uncoverable};
use crate::runtime::budget::{Budget, Deadline};
use crate::{CancelToken, ItemId, OptionId, Problem, Solution};
use bitvec::prelude::{BitVec, bitvec};
use std::time::Duration;

/// Reports what looks wrong in a problem, and why it has no solution if it has none.
///
/// A few passes over the problem always run. `timeout` bounds the searches that follow.
///
/// ```
/// use excover::analysis::{Solvability, check};
/// use std::time::Duration;
///
/// let mut builder = excover::Builder::new();
/// builder.primary(["maths", "latin", "music", "monday"]);
/// builder.option((), ["maths", "monday"]);
/// builder.option((), ["latin", "monday"]);
/// builder.option((), ["music"]);
/// let problem = builder.build()?;
///
/// let report = check(&problem, Duration::from_secs(60));
/// assert_eq!(report.solvability(), Solvability::Unsolvable);
/// let names: Vec<_> = report.conflict().iter().filter_map(|&id| problem.item(id)).collect();
/// assert_eq!(names, [&"maths", &"latin"]);
/// # Ok::<(), excover::BuildError>(())
/// ```
pub fn check<I, C>(problem: &Problem<I, C>, timeout: Duration) -> Report {
    check_until(problem, timeout, &CancelToken::new())
}

/// Like [`check`], but cancelling the token ends the searches as the timeout would.
pub fn check_until<I, C>(
    problem: &Problem<I, C>,
    timeout: Duration,
    cancel: &CancelToken,
) -> Report {
    let matrix = problem.matrix();
    let items = (0..matrix.item_count()).map(ItemId::new);
    let min = |item: ItemId| matrix.multiplicities().get(item.index()).map_or(0, |it| it.min());
    let is_used = |item| matrix.column(item).next().is_some();
    let mut report = Report {
        uncovered: items.clone().filter(|&it| matrix.total_weight(it) < min(it) as u64).collect(),
        unused: items.filter(|&item| !is_used(item) && min(item) == 0).collect(),
        duplicates: structure::duplicates(matrix),
        components: structure::components(matrix),
        solvability: Solvability::Unsolvable,
        conflict: Vec::new(),
        contested: Vec::new(),
        argument: None,
        unusable: Vec::new(),
        is_complete: true,
    };
    if let Some(&item) = report.uncovered.first() {
        report.conflict.push(item);
        return report;
    }

    let pruner = problem.pruner().map(|pruner| &**pruner);
    let deadline = &Deadline::after(timeout, cancel);
    let inquiry = Inquiry { matrix, pruner, deadline };
    let budget = Budget::for_entries(matrix.rows().values().len());
    let known = match Deductions::new(matrix, &mut budget.until(deadline.share(4))) {
        Ok(known) => known,
        Err(Uncoverable(item)) => {
            conflict::explain(inquiry, conflict::primaries_around(matrix, item), &mut report);
            return report;
        }
    };
    // A pruner may link any options.
    let whole = Lists::from_iter([(0..matrix.primary_count()).map(ItemId::new)]);
    let components = if pruner.is_some() { &whole } else { &report.components };
    let [usable, unusable] = [Fate::Forced, Fate::Impossible].map(|fate| {
        let mut set = bitvec![0; matrix.option_count()];
        known.options(fate).for_each(|option| set.set(option.index(), true));
        set
    });
    let mut search = Search { inquiry, components, usable, unusable };
    match search.solve_components(&known) {
        Err(items) => conflict::explain(inquiry, items, &mut report),
        Ok(solved) => {
            report.solvability = if solved { Solvability::Solvable } else { Solvability::Unknown };
            report.is_complete = solved && search.try_each_option();
            let is_unusable = |&option: &OptionId| search.unusable[option.index()];
            report.unusable = matrix.options().filter(is_unusable).collect();
        }
    }
    report
}

/// Searches each component on its own, so that a hard one hides nothing about the others.
struct Search<'k> {
    inquiry: Inquiry<'k>,
    components: &'k Lists<ItemId>,
    /// Options seen in a solution of their component.
    usable: BitVec,
    unusable: BitVec,
}

impl<'k> Search<'k> {
    /// Whether every component was solved in time, or the primary items of one that cannot be.
    fn solve_components(&mut self, known: &Deductions<'_>) -> Result<bool, Vec<ItemId>> {
        let is_wanting = |&item: &ItemId| known.bounds(item).is_some_and(|it| it.min() > 0);
        let mut unsolved: Vec<_> = self
            .primaries()
            .filter(|it| self.inquiry.pruner.is_some() || it.iter().any(is_wanting))
            .collect();
        for nodes in self.inquiry.rounds() {
            for items in std::mem::take(&mut unsolved) {
                if self.inquiry.deadline.has_passed() {
                    return Ok(false);
                }
                match self.inquiry.solver(&self.part(items), true, nodes).find_first() {
                    Ok(Some(solution)) => self.witness(&solution),
                    Ok(None) => return Err(items.to_vec()),
                    Err(_) => unsolved.push(items),
                }
            }
            if unsolved.is_empty() {
                break;
            }
        }
        Ok(unsolved.is_empty())
    }

    /// Finds a solution with each option, or that there is none. Returns whether it finished.
    fn try_each_option(&mut self) -> bool {
        let mut unfinished: Vec<_> = self.primaries().filter(|it| !self.is_decided(it)).collect();
        for nodes in self.inquiry.rounds() {
            unfinished.retain(|items| !self.try_options_of(items, nodes));
            if unfinished.is_empty() {
                break;
            }
        }
        unfinished.is_empty()
    }

    fn try_options_of(&mut self, items: &[ItemId], nodes: u64) -> bool {
        if self.inquiry.deadline.has_passed() {
            return false;
        }
        let part = self.part(items);
        let mut solver = self.inquiry.solver(&part, true, nodes);
        for (local, option) in part.matrix.options().zip(&part.options) {
            if self.usable[option.index()] {
                continue;
            }
            if self.inquiry.deadline.has_passed() {
                return false;
            }
            solver = self.inquiry.in_time(solver);
            match solver.assume([local]).find_first() {
                Ok(Some(solution)) => self.witness(&solution),
                Ok(None) => self.unusable.set(option.index(), true),
                Err(_) => {}
            }
        }
        self.is_decided(items)
    }

    /// The primary items of each component.
    fn primaries(&self) -> impl Iterator<Item = &'k [ItemId]> + use<'k> {
        let count = self.inquiry.matrix.primary_count();
        let components = self.components.iter();
        components.map(move |items| &items[..items.partition_point(|item| item.index() < count)])
    }

    fn part(&self, items: &[ItemId]) -> Residual {
        part(self.inquiry.matrix, items, |option| !self.unusable[option.index()])
    }

    fn is_decided(&self, items: &[ItemId]) -> bool {
        let mut options = items.iter().flat_map(|&item| self.inquiry.matrix.column(item));
        options.all(|option| self.usable[option.index()] || self.unusable[option.index()])
    }

    fn witness(&mut self, solution: &Solution<OptionId>) {
        solution.choices().for_each(|option| self.usable.set(option.index(), true));
    }
}
