//! What all queries share: beginning, ending, and turning a limit into an error.

use super::error::{Error, Stopped};
use super::settings::Settings;
use super::stats::Stats;
use super::strategy::Strategy;
use crate::engine::{Engine, InstructionSet, Lookahead, Simd};
use crate::methods::depth_first::walk::Walk;
use crate::model::{Count, Matrix};
use crate::runtime::goal::Ending;
use crate::runtime::meter::{Halt, Meter};
use crate::runtime::task::Givens;
use std::sync::Arc;

/// The part of a solver that does not depend on the user's types.
pub(crate) struct Search {
    pub matrix: Arc<Matrix>,
    pub settings: Settings,
    pub givens: Givens,
    pub walk: Option<Walk>,
}

/// A query that has begun.
pub(crate) struct Query<'s> {
    pub matrix: &'s Arc<Matrix>,
    pub walk: &'s mut Walk,
    pub meter: Meter,
    pub givens: &'s Givens,
    pub settings: &'s Settings,
}

impl Search {
    pub fn stats(&self) -> &Stats {
        static NONE_YET: Stats = Stats::new(Engine::Auto, InstructionSet::Portable);
        self.walk.as_ref().map_or(&NONE_YET, |walk| &walk.stats)
    }

    fn new_walk(&self) -> Result<Walk, Error> {
        let cap = InstructionSet::environment_cap()
            .map_err(|value| Error::UnknownInstructionSet { value })?;
        let simd = Simd::best_up_to(cap.min(self.settings.instruction_set));
        let engine = self.settings.engine.resolve(&self.matrix);
        Ok(Walk::new(&self.matrix, engine.map_err(|bytes| Error::EngineUnfit { bytes })?, simd))
    }

    /// Checks the givens, makes the walk ready, and runs a query while the clock runs.
    pub fn run_resumable<T>(&mut self, run: impl FnOnce(&mut Query<'_>) -> T) -> Result<T, Error> {
        let meter = Meter::start(&self.settings.limits);
        let mut givens = self.givens.assumed.iter().chain(&self.givens.forbidden);
        if let Some(&option) = givens.find(|option| option.index() >= self.matrix.option_count()) {
            return Err(Error::UnknownOption { option });
        }
        let walk = match self.walk {
            Some(ref mut walk) => walk,
            None => self.walk.insert(self.new_walk()?),
        };
        walk.begin_query(self.settings.chooser());
        // Whoever names a heuristic gets exactly that search.
        let is_free =
            self.settings.heuristic.is_none() && self.settings.strategy != Strategy::Frozen;
        (walk.yields_to_endgame, walk.lookahead) = (is_free, is_free.then(Lookahead::new));
        walk.pruner = self.settings.pruner.as_ref().map(|pruner| pruner.boxed_clone());
        let (matrix, givens, settings) = (&self.matrix, &self.givens, &self.settings);
        let mut query = Query { matrix, walk, meter, givens, settings };
        let result = run(&mut query);
        query.walk.sum_up().elapsed = query.meter.started.elapsed();
        Ok(result)
    }

    /// Like [`Self::run_resumable`], for a query that knows no checkpoints.
    pub fn run<T>(&mut self, run: impl FnOnce(&mut Query<'_>) -> T) -> Result<T, Error> {
        if self.settings.checkpoint.is_some() {
            return Err(Error::CannotResume);
        }
        self.run_resumable(run)
    }

    /// Like [`Self::run`], for a query that has no partial result.
    pub fn run_whole<T: Default>(
        &mut self,
        run: impl FnOnce(&mut Query<'_>) -> Result<T, Halt>,
    ) -> Result<T, Error> {
        self.run(run)?.or_else(|halt| {
            self.conclude(Ending { found: Count::ZERO, halt: Some(halt) })?;
            Ok(T::default())
        })
    }

    /// The solutions found, unless a limit ended the query.
    pub fn conclude(&self, ending: Ending) -> Result<Count, Stopped> {
        match ending.halt {
            Some(Halt::Limit(reason)) => Err(Stopped {
                reason,
                partial_count: ending.found,
                stats: Box::new(self.stats().clone()),
            }),
            Some(Halt::Enough) | None => Ok(ending.found),
        }
    }
}
