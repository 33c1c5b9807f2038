//! Counting solutions without visiting each.

mod by_option;
mod by_total;
mod diagram;
mod stage;

use super::Solver;
use super::error::Error;
use super::query::{Query, Search};
use super::strategy::Strategy;
use crate::methods::depth_first::bisection::{self, Bisector};
use crate::methods::depth_first::counter::Cache;
use crate::methods::elimination::{Elimination, Purpose};
use crate::model::Count;
use crate::runtime::frontier::{Frontier, Stages, proven_solutions};
use crate::runtime::goal::Ending;
use crate::runtime::meter::Halt;
use crate::runtime::plan::Question;
use crate::runtime::task::Task;
use crate::store::checkpoint::Checkpoint;
use crate::tuning::memo::MOST_STAGES;

pub(crate) use stage::{Counting, reduced};

/// Counting.
impl<C> Solver<C> {
    /// The exact number of solutions.
    ///
    /// ```
    /// let mut builder = excover::Builder::new();
    /// builder.primary(0..100);
    /// for coin in 0..100 {
    ///     builder.option("heads", [coin]);
    ///     builder.option("tails", [coin]);
    /// }
    /// let count = excover::Solver::new(&builder.build()?).count()?;
    /// assert_eq!(count.to_string(), (1u128 << 100).to_string());
    /// # Ok::<(), excover::Error>(())
    /// ```
    pub fn count(&mut self) -> Result<Count, Error> {
        self.search.count(vec![Task::ROOT])
    }
}

impl Search {
    pub(crate) fn count(&mut self, tasks: Vec<Task>) -> Result<Count, Error> {
        let Ending { found, halt } = self.run(Question::Count, |query| query.count(tasks))??;
        match halt {
            None => Ok(found),
            Some(halt) => Err(self.failure(halt, found)),
        }
    }
}

impl<'q> Query<'q> {
    pub(crate) fn counting(&self) -> Counting<'q> {
        Counting::new(self, Cache::new(self.matrix, &self.plan))
    }

    fn count(&mut self, tasks: Vec<Task>) -> Result<Ending, Error> {
        let (mut counting, saved);
        counting = self.counting();
        (counting.checkpoint, saved) = Checkpoint::open(self, &tasks)?;
        counting.is_resumed = saved.is_some();
        let Some(mut saved) = saved else {
            let frontier = self.frontier_of(tasks);
            return self.count_from(&mut counting, frontier.clone(), frontier);
        };
        // What a depth-first search has left is many tasks, each as dear to eliminate as the whole.
        let (found, tasks) = saved.slices.take().unwrap_or((Count::ZERO, tasks));
        let slices = Frontier { found, tasks, stages: saved.stages.clone() };
        self.count_from(&mut counting, saved.into_frontier(), slices)
    }

    fn frontier_of(&mut self, tasks: Vec<Task>) -> Frontier {
        let stages = (self.plan.divides && tasks == [Task::ROOT]).then(|| self.stages()).flatten();
        Frontier { stages, ..Frontier::new(tasks) }
    }

    /// Counts all solutions, without a checkpoint.
    pub(crate) fn count_all(&mut self, counting: &mut Counting<'_>) -> Result<Ending, Error> {
        let frontier = self.frontier_of(vec![Task::ROOT]);
        self.count_from(counting, frontier.clone(), frontier)
    }

    /// Runs elimination on the whole problem after a count, unless that would take more than `most`
    /// work. It takes its time if the count needed it too.
    pub(crate) fn eliminate(
        &mut self,
        purpose: Purpose,
        counting: &Counting<'_>,
        most: f64,
    ) -> Result<Option<Elimination>, Halt> {
        let (setup, searches) = (self.setup(), self.plan.runs(Strategy::DepthFirst));
        let most = if counting.is_eliminated || !searches { f64::INFINITY } else { most };
        if !self.plan.runs(Strategy::Elimination) || most < Elimination::price(&setup) as f64 {
            return Ok(None);
        }
        let mut elimination =
            Elimination::new(setup, purpose, Frontier::root()).beside(&counting.cache);
        if elimination.finish(&mut self.meter, &mut self.walk.stats.nodes, most)? {
            self.walk.stats.strategy = Strategy::Elimination;
            return Ok(Some(elimination));
        }
        counting.cache.lend(0);
        if searches { Ok(None) } else { Err(Halt::Undecided(self.plan.strategy)) }
    }

    /// Counts stage by stage.
    fn count_from(
        &mut self,
        counting: &mut Counting<'_>,
        mut frontier: Frontier,
        mut slices: Frontier,
    ) -> Result<Ending, Error> {
        loop {
            let stages = frontier.stages.clone();
            let Ending { found, halt } = self.count_stage(counting, frontier, slices)?;
            match stages {
                Some(mut stages) if stages.items.len() > 1 && halt.is_none() && found > 0 => {
                    stages.items.remove(0);
                    stages.factor = found * &stages.factor;
                    frontier = Frontier { stages: Some(stages), ..Frontier::root() };
                    slices = frontier.clone();
                }
                _ => return Ok(Ending { found: proven_solutions(stages.as_ref(), found), halt }),
            }
        }
    }

    /// The components at the root, so that each can be counted by the method that suits it. A counter
    /// finds them too, but counts the smaller ones in one go, which cannot be shared or saved.
    fn stages(&mut self) -> Option<Stages> {
        self.walk.start_settled(self.givens).then_some(())?;
        let components = Bisector::new().components(self.walk)?;
        let (small, large) = components.split_at(components.len().saturating_sub(MOST_STAGES));
        let groups = [small].into_iter().chain(large.chunks(1)).filter(|group| !group.is_empty());
        let mut items: Vec<_> =
            groups.map(|group| bisection::primaries(self.walk.matrix(), group)).collect();
        items[0].sort_unstable();
        Some(Stages { factor: 1.into(), items })
    }
}
