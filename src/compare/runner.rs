//! Makes the runs of a comparison, one at a time.

use super::comparison::{Comparison, Contender, Source};
use super::run::{Forecast, Key, Run, Status};
use super::shuffle::{Shuffle, permuted_ids};
use crate::heuristic::{Named, built_ins};
use crate::{Error, ItemId, Memo, Problem, Solver, StopReason, Strategy};
use std::time::Duration;

/// An estimate may take as long as its run did, and always this long.
const ESTIMATE_TIME: Duration = Duration::from_secs(1);

/// Numbers the runs by problem, then seed, then contender. The contenders so take turns, and a
/// machine that slows down meanwhile favours none of them.
pub(super) struct Runner<'c, I, C> {
    comparison: &'c Comparison<I, C>,
    contenders: Vec<Contender<I, C>>,
    latest: Option<Case<I, C>>,
}

/// A problem in the order that one seed gives it.
struct Case<I, C> {
    number: usize,
    problem: Problem<I, C>,
    shuffle: Option<Shuffle>,
}

impl<'c, I, C> Runner<'c, I, C> {
    pub fn new(comparison: &'c Comparison<I, C>) -> Self {
        Self { comparison, contenders: comparison.contenders(), latest: None }
    }

    pub fn len(&self) -> usize {
        let cases = self.comparison.problems.len().saturating_mul(self.comparison.seeds);
        cases.saturating_mul(self.contenders.len())
    }

    pub fn key(&self, number: usize) -> Key {
        let Comparison { problems, seeds, seed, .. } = self.comparison;
        let case = number / self.contenders.len();
        let (heuristic, _, engine) = &self.contenders[number % self.contenders.len()];
        let seed = seed.wrapping_add((case % seeds) as u64);
        (problems[case / seeds].0.clone(), seed, heuristic.clone(), *engine)
    }

    /// Whether one of the runs has this key.
    pub fn has(&self, (instance, seed, heuristic, engine): &Key) -> bool {
        let Comparison { problems, seeds, seed: first, .. } = self.comparison;
        seed.wrapping_sub(*first) < *seeds as u64
            && self.contenders.iter().any(|it| it.0 == *heuristic && it.2 == *engine)
            && problems.iter().any(|(name, _)| name == instance)
    }

    pub fn run(&mut self, number: usize) -> Result<Run, Error> {
        let (settings, mut run) = (self.comparison, Run::blank(self.key(number)));
        let case = match self.latest.take() {
            Some(case) if case.number == number / self.contenders.len() => case,
            _ => self.case(number / self.contenders.len(), run.seed),
        };
        let Case { problem, shuffle, .. } = &*self.latest.insert(case);
        run.shuffled = shuffle.is_some();

        let mut solver = Solver::new(problem).threads(1).memo(Memo::Off).seed(run.seed);
        solver.assume(permuted_ids(shuffle.as_ref(), &settings.assumed));
        solver.forbid(permuted_ids(shuffle.as_ref(), &settings.forbidden));
        let walking = |solver: Solver<C>, heuristic: Named| {
            solver.strategy(Strategy::DepthFirst).engine(run.engine).heuristic(heuristic)
        };
        let solver = match (&*self.contenders[number % self.contenders.len()].1, shuffle) {
            (Source::BuiltIn(at), _) => walking(solver, built_ins(run.seed).swap_remove(*at)),
            // It may hold the ids of the only problem, which must keep their meaning.
            (Source::Given(named), Some(shuffle)) if settings.problems.len() == 1 => {
                walking(solver, named.renumbered(&shuffle.items, &shuffle.options))
            }
            (Source::Given(named), _) => walking(solver, named.clone()),
            (Source::Made(make), _) => walking(solver, make(problem)),
            (Source::Method(strategy), _) => {
                run.strategy = strategy.to_string();
                solver.strategy(*strategy)
            }
        };
        self.measure(run, solver)
    }

    fn case(&self, number: usize, seed: u64) -> Case<I, C> {
        let Comparison { problems, seeds, permute, .. } = self.comparison;
        let original = &problems[number / seeds].1;
        let (problem, shuffle) = match permute.filter(|_| !number.is_multiple_of(*seeds)) {
            Some(permute) => {
                let shuffle = Shuffle::new(original, seed);
                (permute(original, &shuffle.items, &shuffle.options), Some(shuffle))
            }
            None => (original.clone(), None),
        };
        // A problem indexes its columns on first use, which the first contender should not pay for.
        drop(problem.options_of(ItemId::new(0)));
        Case { number, problem, shuffle }
    }

    fn measure(&self, mut run: Run, solver: Solver<C>) -> Result<Run, Error> {
        let Comparison { finds_one, timeout, max_nodes, cancel, .. } = self.comparison;
        let mut solver = solver.timeout(*timeout).max_nodes(*max_nodes).cancel_with(cancel.clone());
        match if *finds_one { solver.count_up_to(1).map(Into::into) } else { solver.count() } {
            Ok(count) => run.record(Status::Finished, count, solver.stats()),
            Err(Error::Undecided { .. }) => {
                run.record(Status::Unfinished, 0.into(), solver.stats())
            }
            Err(Error::EngineUnfit { .. }) => {}
            // Most methods cannot obey a pruner.
            Err(Error::Settings { .. }) if !run.is_depth_first() => {}
            Err(Error::Stopped(stopped)) if stopped.reason() != StopReason::Cancelled => {
                run.record(Status::Unfinished, stopped.partial_count().clone(), stopped.stats());
                if !finds_one && self.comparison.is_single() {
                    run.forecast = forecast(solver, &run)?;
                }
            }
            Err(error) => return Err(error),
        }
        Ok(run)
    }
}

/// Estimates the whole of an unfinished run.
fn forecast<C>(solver: Solver<C>, run: &Run) -> Result<Option<Forecast>, Error> {
    // Together the probes visit about a twentieth as many nodes as the run.
    let probes = (run.nodes() / 20 / run.nodes_by_depth().len().max(1) as u64).clamp(100, 100_000);
    let mut solver = solver.max_nodes(u64::MAX).timeout(run.elapsed().max(ESTIMATE_TIME));
    let nodes = match solver.estimate(probes as usize) {
        Ok(estimate) => estimate.nodes().mean(),
        Err(Error::Stopped(stop)) if stop.reason() != StopReason::Cancelled => return Ok(None),
        Err(error) => return Err(error),
    };
    // The tree has at least the nodes that the run visited. Probes that fall far short of
    // that have missed its bulk, and say nothing.
    if nodes < run.nodes() as f64 / 2.0 {
        return Ok(None);
    }
    let nodes = nodes.min(f64::MAX).max(run.nodes() as f64);
    let seconds = (nodes / run.nodes_per_second()).min(f64::MAX);
    Ok((run.nodes() > 0).then_some(Forecast { nodes, seconds }))
}
