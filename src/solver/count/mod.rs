//! Counting solutions without visiting each.

mod by_option;
mod diagram;
mod stage;

use crate::methods::depth_first::counter::Cache;

use super::Solver;
use super::error::Error;
use super::query::{Query, Search};
use super::settings::Memo;
use crate::methods::depth_first::halves::{self, Halver};
use crate::model::Count;
use crate::runtime::frontier::{Frontier, Stages, proven_solutions};
use crate::runtime::goal::Ending;
use crate::runtime::task::Task;
use crate::store::checkpoint::Checkpoint;
use crate::tuning::memo::MOST_STAGES;
use stage::Outcome;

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
        let ending = self.run_resumable(|query| query.count(tasks))??;
        Ok(self.conclude(ending)?)
    }
}

impl Query<'_> {
    fn count(&mut self, tasks: Vec<Task>) -> Result<Ending, Error> {
        self.refute_meanwhile();
        let cache = Cache::new(self);
        let (checkpoint, resumed) = Checkpoint::open(self, &tasks)?;
        let is_resumed = resumed.is_some();
        let frontier = resumed.unwrap_or_else(|| self.frontier_of(tasks));
        Ok(self.count_from(&cache, frontier, &checkpoint, is_resumed)?.0)
    }

    fn frontier_of(&mut self, tasks: Vec<Task>) -> Frontier {
        let shared = self.settings.threads > 1 || self.settings.checkpoint.is_some();
        let stages = (shared && tasks == [Task::ROOT]).then(|| self.stages()).flatten();
        Frontier { stages, ..Frontier::new(tasks) }
    }

    /// Counts stage by stage, and tells whether symmetry was of use.
    fn count_from(
        &mut self,
        cache: &Cache,
        mut frontier: Frontier,
        checkpoint: &Checkpoint,
        mut resumed: bool,
    ) -> Result<(Ending, bool), Error> {
        let mut any_reduced = false;
        loop {
            let stages = frontier.stages.clone();
            let outcome =
                self.count_stage(cache, frontier, checkpoint, std::mem::take(&mut resumed))?;
            let Outcome::Counted { ending: Ending { found, halt }, reduced } = outcome else {
                frontier = Frontier { stages: self.stages(), ..Frontier::root() };
                continue;
            };
            any_reduced |= reduced;
            match stages {
                Some(mut stages) if stages.items.len() > 1 && halt.is_none() && found > 0 => {
                    stages.items.remove(0);
                    stages.factor = found * &stages.factor;
                    frontier = Frontier { stages: Some(stages), ..Frontier::root() };
                }
                _ => {
                    let found = proven_solutions(stages.as_ref(), found);
                    return Ok((Ending { found, halt }, any_reduced));
                }
            }
        }
    }

    /// The components at the root, for threads, checkpoints and symmetry. A counter finds components
    /// too, but counts the smaller ones in one go, which cannot be shared, saved or reduced.
    fn stages(&mut self) -> Option<Stages> {
        if self.settings.memo == Memo::Off {
            return None;
        }
        self.walk.start_settled(self.givens).then_some(())?;
        let components = Halver::new().components(self.walk)?;
        let (small, large) = components.split_at(components.len().saturating_sub(MOST_STAGES));
        let groups = [small].into_iter().chain(large.chunks(1)).filter(|group| !group.is_empty());
        let mut items: Vec<_> =
            groups.map(|group| halves::primaries(self.walk.matrix(), group)).collect();
        items[0].sort_unstable();
        Some(Stages { factor: 1.into(), items })
    }
}
