//! Rankings beyond the plain cost: nearness to an old plan, and solutions that have helpers.

use super::optimize::{self, End, Report};
use crate::model::{Entry, ItemId, Lists, Matrix, OptionId};
use crate::runtime::meter::{Halt, StopReason};
use crate::runtime::plan::Question;
use crate::solver::{Error, Solver, Strategy};
use num_integer::Integer;

/// The user's cost, given one that has been scaled to favour a plan of so many options.
pub(super) fn unscaled(cost: i128, plan_size: usize) -> i128 {
    Integer::div_ceil(&cost, &(plan_size as i128 + 1))
}

impl<C> Solver<C> {
    /// Breaks ties by a plan: each cost is multiplied by more than the plan has options, and each of
    /// those is then 1 cheaper.
    pub(super) fn ranked(&mut self, wanted: usize, report: Report<'_>) -> Result<End, Error> {
        let mut plan = self.search.settings.near.clone();
        if plan.is_empty() {
            return self.cheapest(wanted, report);
        }
        self.search.check_options(&plan)?;
        plan.sort_unstable();
        plan.dedup();
        self.search.settings.near.clone_from(&plan);
        let (matrix, plan_size) = (&self.search.matrix, plan.len());
        let factor = plan_size as i64 + 1;
        let cost = |option| {
            matrix
                .cost(option)
                .checked_mul(factor)?
                .checked_sub(plan.binary_search(&option).is_ok().into())
        };
        let Some(costs) = matrix.options().map(cost).collect() else {
            let (options, most) = (plan.len(), i64::MAX / factor - 1);
            let cause =
                format!("to stay near a plan of {options} options, costs must be within ±{most}");
            return Err(Error::Settings { cause });
        };
        let unscaled = |bound| unscaled(bound, plan_size);
        let end = self.on_matrix(matrix.with_costs(costs), |solver| {
            if solver.search.settings.start.is_empty() && solver.search.matrix.is_solution(&plan) {
                solver.search.settings.start = plan;
            }
            solver.cheapest(wanted, &mut |options, bound| report(options, unscaled(bound)))
        })?;
        Ok(End { bound: unscaled(end.bound), ..end })
    }

    /// The cheapest sets of options. Under a pruner only the depth-first search can prove that, so
    /// the other methods first give it a solution to start from, or show that there is none.
    fn cheapest_sets(&mut self, wanted: usize, report: Report<'_>) -> Result<End, Error> {
        let mut run = |solver: &mut Self| {
            solver
                .search
                .run(Question::Best(wanted), |query| optimize::run(query, wanted, report))?
        };
        let settings = &self.search.settings;
        let is_free = settings.strategy == Strategy::Auto && settings.checkpoint.is_none();
        if settings.pruner.is_none() || !is_free || !settings.start.is_empty() {
            return run(self);
        }
        self.in_several_searches(|solver, timeout| {
            match solver.find_first() {
                Ok(Some(solution)) => solver.search.settings.start = solution.options().to_vec(),
                Ok(None) => return Ok(End::default()),
                // The search proper meets the same limit or mistake, and reports it.
                Err(_) => {}
            }
            timeout.apply(solver);
            let end = run(solver);
            solver.search.settings.start.clear();
            end
        })
    }

    fn cheapest(&mut self, wanted: usize, report: Report<'_>) -> Result<End, Error> {
        if !self.search.matrix.has_helpers() {
            return self.cheapest_sets(wanted, report);
        }
        if wanted > 1 && self.search.settings.checkpoint.is_some() {
            let cause =
                "with helper options, a checkpoint can hold only the search for one solution";
            return Err(Error::Settings { cause: cause.into() });
        }
        self.search.check_options(&[])?;
        self.in_several_searches(|solver, timeout| {
            let (matrix, mut all) = (solver.search.matrix.clone(), End::default());
            // The cheapest set of options has the cheapest helpers. Each further search rules out
            // the solutions so far, and with them all their other helpers at once.
            loop {
                let is_first = all.solutions.is_empty();
                timeout.apply(solver);
                let mut end = solver.on_matrix(without(&matrix, &all.solutions), |solver| {
                    if is_first {
                        return solver.cheapest_sets(wanted.min(1), report);
                    }
                    solver.search.settings.start.clear();
                    solver.search.settings.renumber_pruner(&Vec::from_iter(matrix.options()));
                    solver.cheapest_sets(1, &mut |_, _| {})
                })?;
                let is_last = end.solutions.is_empty()
                    || end.halt.is_some_and(|it| it != Halt::Limit(StopReason::Gap));
                end.solutions
                    .iter_mut()
                    .for_each(|it| it.retain(|it| it.index() < matrix.option_count()));
                all.solutions.extend(end.solutions);
                (all.found, all.halt) = (all.solutions.len() as u64, end.halt.or(all.halt));
                all.bound = if is_first { end.bound } else { all.bound };
                if is_last || all.solutions.len() >= wanted {
                    all.solutions.sort_by_cached_key(|solution| matrix.total_cost(solution));
                    return Ok(all);
                }
            }
        })
    }
}

/// The matrix without its marks for helpers, and without some solutions under any helpers.
///
/// Another solution has an option that a known one lacks, or else lacks one of its options. A new
/// item asks for the first, unless a new option is taken. That one fills a second new item so far
/// that the known solution no longer fits.
fn without(matrix: &Matrix, known: &[Vec<OptionId>]) -> Matrix {
    let (primary, added) = (matrix.primary_count() as u32, 2 * known.len() as u32);
    let moved = |index: u32| if index < primary { index } else { index + added };
    let (mut rows, mut weights) = (Lists::default(), Vec::new());
    for option in matrix.options() {
        let own = matrix.weighted_row(option).map(|(entry, weight)| (moved(entry.0), weight));
        let known = known.iter().zip(0..).filter(|_| !matrix.is_helper(option));
        let new = known
            .map(|(it, at)| (primary + 2 * at + u32::from(it.binary_search(&option).is_ok()), 1));
        rows.push(own.chain(new).inspect(|it| weights.push(it.1)).map(|it| Entry(it.0)));
    }
    let mut times = matrix.multiplicities().to_vec();
    for solution in known {
        rows.push([0, 1].map(|at| Entry(times.len() as u32 + at)));
        times.push((1..).into());
        times
            .push((..=solution.iter().filter(|&&option| !matrix.is_helper(option)).count()).into());
    }
    let entries = (matrix.item_count() as u32..matrix.entry_bound() as u32).map(Entry);
    let item = |entry| ItemId::new(matrix.item(entry).index() + added as usize);
    let colored = entries.filter_map(|entry| Some((item(entry), matrix.color(entry)?))).collect();
    let costs = matrix.options().map(|option| matrix.cost(option)).collect();
    Matrix::new(times, matrix.item_count() + added as usize, colored, rows, costs)
        .with_weights(weights)
}
