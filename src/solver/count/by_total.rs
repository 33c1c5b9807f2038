//! How many solutions have each total cost, or each size.

use crate::methods::elimination::Purpose;
use crate::model::{Count, ItemId, Matrix, OptionId};
use crate::runtime::frontier::Frontier;
use crate::runtime::meter::{Halt, StopReason};
use crate::runtime::plan::Question;
use crate::runtime::task::Givens;
use crate::solver::Solver;
use crate::solver::error::Error;
use crate::solver::query::Query;
use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};

/// For each total, the solutions that have it.
type Totals = BTreeMap<i128, Count>;

/// What visiting a solution and adding it up takes at least.
const SOLUTION_WORK: f64 = 10.0;

/// Counting.
impl<C> Solver<C> {
    /// Each total cost that some solution has, ascending, with the number of those solutions.
    ///
    /// ```
    /// let mut builder = excover::Builder::new();
    /// builder.primary(["red die", "blue die"]);
    /// for (die, face) in ["red die", "blue die"].into_iter().flat_map(|die| (1..=6).map(move |face| (die, face))) {
    ///     builder.option((), [die]).cost(face);
    /// }
    /// let counts = excover::Solver::new(&builder.build()?).count_by_cost()?;
    /// assert_eq!((counts.len(), &counts[5]), (11, &(7, 6.into())));
    /// # Ok::<(), excover::Error>(())
    /// ```
    pub fn count_by_cost(&mut self) -> Result<Vec<(i128, Count)>, Error> {
        let matrix = self.search.matrix.clone();
        Ok(self.count_by(&|option| matrix.cost(option))?.into_iter().collect())
    }

    /// Each number of options that some solution has, ascending, with the number of those solutions.
    /// Helper options do not count.
    pub fn count_by_size(&mut self) -> Result<Vec<(usize, Count)>, Error> {
        let matrix = self.search.matrix.clone();
        let totals = self.count_by(&|option| (!matrix.is_helper(option)).into())?;
        Ok(totals.into_iter().map(|(size, count)| (size as usize, count)).collect())
    }

    fn count_by(&mut self, value: &dyn Fn(OptionId) -> i64) -> Result<Totals, Error> {
        let matrix = &self.search.matrix;
        if matrix.has_helpers() && matrix.options().any(|it| matrix.is_helper(it) && value(it) != 0)
        {
            let cause = "solutions that differ only in helper options are one, so a count by cost needs helpers without costs";
            return Err(Error::Settings { cause: cause.into() });
        }
        let totals = self.search.run(Question::Counts, |query| query.count_by(value))??;
        totals.map_err(|halt| self.search.failure(halt, Count::ZERO))
    }
}

/// The total of every solution, if each option's value is in one proportion to what it covers of the
/// items whose bounds are exact.
fn fixed_total(matrix: &Matrix, value: &dyn Fn(OptionId) -> i64) -> Option<i128> {
    let exact = |item: usize| {
        let bounds = (item < matrix.primary_count()).then(|| matrix.bounds(ItemId::new(item)));
        bounds.filter(|(min, max)| min == max)
    };
    let pair = |option| {
        let covered = matrix.weighted_row(option).filter(|it| exact(it.0.index()).is_some());
        (i128::from(value(option)), covered.map(|it| i128::from(it.1)).sum::<i128>())
    };
    let (price, unit) = matrix.options().map(pair).find(|it| it.1 > 0).unwrap_or((0, 1));
    let agrees = |(value, covered): (i128, i128)| {
        value.checked_mul(unit).is_some_and(|it| Some(it) == price.checked_mul(covered))
    };
    let all = (0..matrix.primary_count()).filter_map(exact).map(|it| i128::from(it.0));
    matrix.options().map(pair).all(agrees).then(|| Some(price.checked_mul(all.sum())? / unit))?
}

impl Query<'_> {
    fn count_by(&mut self, value: &dyn Fn(OptionId) -> i64) -> Result<Result<Totals, Halt>, Error> {
        let mut counting = self.counting();
        let all = self.count_all(&mut counting)?;
        if all.halt.is_some() || all.found == 0 {
            return Ok(all.halt.map_or(Ok(Totals::new()), Err));
        } else if let Some(total) = fixed_total(self.matrix, value) {
            return Ok(Ok([(total, all.found)].into()));
        }
        let values = self.matrix.options().map(value).collect();
        match self.eliminate(Purpose::Totals(values), &counting, SOLUTION_WORK * all.found.to_f64())
        {
            Ok(Some(elimination)) => Ok(Ok(elimination.totals)),
            Ok(None) => self.visit_by(value),
            Err(halt) => Ok(Err(halt)),
        }
    }

    /// Visits the solutions of each component, and multiplies.
    fn visit_by(&mut self, value: &dyn Fn(OptionId) -> i64) -> Result<Result<Totals, Halt>, Error> {
        let scopes = self.plan.divides.then(|| self.stages()).flatten().map(|it| it.items);
        let scopes = scopes.map_or(vec![None], |items| items.into_iter().map(Some).collect());
        // The solutions of each component hold the forced options too.
        let forced: i128 = self.walk.chosen().iter().map(|&option| i128::from(value(option))).sum();
        let mut product = Totals::from([(-forced * (scopes.len() as i128 - 1), Count::ONE)]);
        let (most, too_many) = (self.settings.most_totals(), Halt::Limit(StopReason::Memory));
        for scope in scopes {
            let (mut sums, mut counts) = (vec![0], foldhash::HashMap::<i128, u64>::default());
            let givens = Givens { scope, ..self.givens.clone() };
            let ending = self.given(&givens).visit(Frontier::root(), None, &mut |change| {
                sums.truncate(change.kept() + 1);
                for &option in change.added() {
                    sums.push(sums[sums.len() - 1] + i128::from(value(option)));
                }
                *counts.entry(sums[sums.len() - 1]).or_default() += 1;
                if counts.len() > most { Break(()) } else { Continue(()) }
            })?;
            if let Some(halt) = (counts.len() > most).then_some(too_many).or(ending.halt) {
                return Ok(Err(halt));
            }
            for (total, count) in std::mem::take(&mut product) {
                self.walk.stats.nodes += 1;
                if let Err(halt) = self.meter.poll(self.walk.stats.nodes) {
                    return Ok(Err(halt));
                } else if product.len() > most {
                    return Ok(Err(too_many));
                }
                for (more, &times) in &counts {
                    *product.entry(total + more).or_default() += &(Count::from(times) * &count);
                }
            }
        }
        Ok(Ok(product))
    }
}
