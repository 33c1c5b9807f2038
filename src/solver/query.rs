//! What all queries share: beginning, ending, and turning a limit into an error.

use super::config::Config;
use super::error::{Error, Stopped};
use super::stats::Stats;
use crate::engine::{Engine, InstructionSet, Lookahead, Simd};
use crate::methods::cdcl::Kept;
use crate::methods::depth_first::walk::Walk;
use crate::model::{Count, Matrix, OptionId};
use crate::platform::Instant;
use crate::proof::Path;
use crate::runtime::goal::Ending;
use crate::runtime::meter::{Halt, Meter, StopReason};
use crate::runtime::plan::{Plan, Question};
use crate::runtime::setup::Setup;
use crate::runtime::task::Givens;
use std::sync::Arc;

/// The part of a solver that does not depend on the user's types.
pub(crate) struct Search {
    pub matrix: Arc<Matrix>,
    pub settings: Config,
    pub givens: Givens,
    pub walk: Option<Walk>,
    pub kept: Kept,
}

/// A query that has begun.
pub(crate) struct Query<'s> {
    pub matrix: &'s Arc<Matrix>,
    pub walk: &'s mut Walk,
    pub meter: Meter,
    pub givens: &'s Givens,
    pub settings: &'s Config,
    pub kept: &'s Kept,
    pub plan: Plan,
}

/// All that a [`Setup`] is made from, borrowed.
pub(crate) struct Basis<'s> {
    pub matrix: &'s Arc<Matrix>,
    givens: &'s Givens,
    settings: &'s Config,
    pub kept: &'s Kept,
    plan: Plan,
    engine: Engine,
    simd: Simd,
    started: Instant,
}

impl Basis<'_> {
    pub fn setup(&self) -> Setup {
        Setup {
            matrix: self.matrix.clone(),
            givens: self.givens.clone().into(),
            engine: self.engine,
            simd: self.simd,
            chooser: self.settings.chooser().into(),
            pruner: self.settings.pruner.clone(),
            log: self.settings.log.clone(),
            plan: self.plan,
            meter: Meter::since(self.started, &self.settings.limits).aside(None),
        }
    }
}

impl<'s> Query<'s> {
    pub fn basis(&self) -> Basis<'s> {
        let Self { matrix, givens, settings, kept, plan, .. } = *self;
        let (engine, simd) = (self.walk.stats.engine, self.walk.simd());
        Basis { matrix, givens, settings, kept, plan, engine, simd, started: self.meter.started }
    }

    pub fn setup(&self) -> Setup {
        self.basis().setup()
    }

    /// The same query under other givens.
    pub fn given<'g>(&'g mut self, givens: &'g Givens) -> Query<'g> {
        Query { walk: self.walk, meter: self.meter.clone(), givens, ..*self }
    }
}

impl Search {
    pub fn new(matrix: Arc<Matrix>, settings: Config, givens: Givens) -> Self {
        Self { matrix, settings, givens, walk: None, kept: Kept::default() }
    }

    /// Fails if a given, or one of `others`, is no option of the problem.
    pub fn check_options(&self, others: &[OptionId]) -> Result<(), Error> {
        let mut options = self.givens.assumed.iter().chain(&self.givens.forbidden).chain(others);
        let unknown = options.find(|option| option.index() >= self.matrix.option_count());
        unknown.map_or(Ok(()), |&option| Err(Error::UnknownOption { option }))
    }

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

    /// Makes the plan, checks the givens, readies the walk, and runs a query while the clock runs.
    pub fn run<T>(
        &mut self,
        question: Question,
        run: impl FnOnce(&mut Query<'_>) -> T,
    ) -> Result<T, Error> {
        let meter = Meter::since(Instant::now(), &self.settings.limits);
        let plan = Plan::new(question, &self.settings, &self.matrix)?;
        self.check_options(&[])?;
        // The walk of a matrix that stood in has stayed for its statistics.
        self.walk.take_if(|walk| !Arc::ptr_eq(walk.matrix(), &self.matrix));
        let walk = match self.walk {
            Some(ref mut walk) => walk,
            None => self.walk.insert(self.new_walk()?),
        };
        walk.begin_query(self.settings.chooser());
        walk.yields_to_endgame = plan.reorders;
        walk.lookahead = plan.reorders.then(Lookahead::new);
        // A search for the cheapest solution has walks of its own.
        walk.proof =
            self.settings.log.as_ref().filter(|_| question == Question::Few).map(Path::new);
        walk.pruner = self.settings.pruner.as_ref().map(|pruner| pruner.boxed_clone());
        let (matrix, givens, settings) = (&self.matrix, &self.givens, &self.settings);
        let mut query = Query { matrix, walk, meter, givens, settings, kept: &self.kept, plan };
        let result = run(&mut query);
        query.walk.sum_up().elapsed = query.meter.started.elapsed();
        Ok(result)
    }

    /// Like [`Self::run`], for a query that has no partial result.
    pub fn run_whole<T>(
        &mut self,
        question: Question,
        run: impl FnOnce(&mut Query<'_>) -> Result<T, Halt>,
    ) -> Result<T, Error> {
        self.run(question, run)?.map_err(|halt| self.failure(halt, Count::ZERO))
    }

    /// What a query found that goes through solutions, unless it ended before it had all it wanted.
    pub fn conclude(&self, Ending { found, halt }: Ending) -> Result<Count, Error> {
        match halt {
            None | Some(Halt::Satisfied | Halt::Exhausted) => Ok(found),
            Some(halt) => Err(self.failure(halt, found)),
        }
    }

    /// The error for a query that has ended without its answer.
    pub fn failure(&self, halt: Halt, found: Count) -> Error {
        match halt {
            Halt::Limit(reason) => self.stopped(reason, found).into(),
            Halt::Undecided(strategy) => Error::Undecided { strategy },
            _ => unreachable!("a query deals with {halt:?} itself"),
        }
    }

    pub fn stopped(&self, reason: StopReason, partial_count: Count) -> Stopped {
        Stopped { reason, partial_count, stats: Box::new(self.stats().clone()) }
    }
}
