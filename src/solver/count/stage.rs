//! Counts one stage: depth-first, and from where another method stands if that gets ahead.

use crate::methods::depth_first::counter::Cache;
use crate::methods::depth_first::trials;
use crate::methods::elimination::{Elimination, Purpose};
use crate::model::Count;
use crate::runtime::frontier::Frontier;
use crate::runtime::goal::{Ending, pursue_to_end};
use crate::runtime::meter::Halt;
use crate::runtime::method::Shared;
use crate::runtime::pace::Pace;
use crate::runtime::parallel::Observer;
use crate::runtime::portfolio::Portfolio;
use crate::runtime::scheduler::{Entrant, Role};
use crate::runtime::setup::Setup;
use crate::runtime::task::Task;
use crate::solver::config::{Memo, Symmetry};
use crate::solver::error::Error;
use crate::solver::query::Query;
use crate::solver::strategy::Strategy;
use crate::store::checkpoint::{Checkpoint, Saved};
use crate::symmetry::reduction::{Detection, Reduction, price};
use crate::tuning::symmetry::{FREE_DETECTION, TRIAL_NODES};
use crate::tuning::trials::{FIRST_TURN, SETUP_ENTRY};
use crate::work::Work;
use std::sync::Arc;

/// What the stages of a count share.
pub(crate) struct Counting<'q> {
    pub cache: Arc<Cache>,
    pub checkpoint: Checkpoint,
    portfolio: Portfolio<'q>,
    /// Whether the next stage comes from a checkpoint.
    pub is_resumed: bool,
    /// Whether symmetry has been of use.
    pub is_reduced: bool,
    /// Whether elimination has counted a stage.
    pub is_eliminated: bool,
    reduction: Option<Shared<Reduction>>,
    elimination: Option<Shared<Elimination>>,
}

impl<'q> Counting<'q> {
    pub fn new(query: &Query<'q>, cache: Arc<Cache>) -> Self {
        Self {
            cache,
            checkpoint: Checkpoint::NONE,
            portfolio: Portfolio::new(query),
            is_resumed: false,
            is_reduced: false,
            is_eliminated: false,
            reduction: None,
            elimination: None,
        }
    }

    fn enter_reduction(&mut self, query: &Query<'_>, setup: &Setup, start: &Frontier) {
        let is_resumed = std::mem::take(&mut self.is_resumed);
        if !query.plan.uses_symmetry() {
            return;
        }
        // A checkpoint of the plain search has lost its symmetries, so none may be written too soon.
        let saves = query.settings.checkpoint.is_some() && (!is_resumed || start.is_weighted());
        let is_urgent = saves || query.plan.symmetry == Symmetry::On;
        let reduction =
            Reduction::new(setup.clone(), start.clone(), is_urgent.then(|| memo_pays(setup)));
        let (price, reduction) = (reduction.price(), Shared::new(reduction));
        self.reduction = Some(reduction.clone());
        let entrant = Entrant::new(Strategy::Auto, move || Box::new(reduction) as _);
        self.portfolio.enter(Role::Reduction, price, vec![entrant]);
    }

    fn enter_elimination(&mut self, setup: &Setup, start: Frontier) {
        let elimination =
            Elimination::new(setup.clone(), Purpose::Count, start).beside(&self.cache);
        let elimination = Shared::new(elimination);
        self.elimination = Some(elimination.clone());
        let entrant = Entrant::new(Strategy::Elimination, move || Box::new(elimination) as _);
        self.portfolio.enter(Role::Elimination, Elimination::price(setup), vec![entrant]);
    }
}

impl Observer for Counting<'_> {
    fn save(&self, plain: Frontier) -> Result<(), Error> {
        self.checkpoint.save(|| {
            if plain.tasks.is_empty() {
                return plain.into();
            }
            let reduced = self.reduction.as_ref().and_then(|it| it.with(|it| it.frontier()));
            let slices = self.elimination.as_ref().map(|it| it.with(|it| it.frontier()));
            let slices = slices.map(|it| (it.found, it.tasks));
            Saved { slices, ..reduced.unwrap_or(plain).into() }
        })
    }

    fn fraction_done(&self) -> f64 {
        self.elimination.as_ref().map_or(0.0, |it| it.with(|it| it.fraction_done()))
    }
}

impl Query<'_> {
    /// Elimination starts from `slices`, and all else from `frontier`. The count is exact unless the
    /// ending has a halt.
    pub(super) fn count_stage(
        &mut self,
        counting: &mut Counting<'_>,
        mut frontier: Frontier,
        slices: Frontier,
    ) -> Result<Ending, Error> {
        let mut setup = self.setup();
        setup.givens = frontier.confine(self.givens).map_or(setup.givens, Arc::new);
        counting.enter_reduction(self, &setup, &frontier);
        if self.plan.runs(Strategy::Elimination) {
            counting.enter_elimination(&setup, slices);
        }
        // An earlier stage may have changed the heuristic.
        self.walk.set_chooser(self.settings.chooser());
        self.walk.yields_to_endgame = self.plan.reorders;
        let mut tries = self.plan.tries_heuristics;
        loop {
            if tries {
                let price = FIRST_TURN + SETUP_ENTRY * setup.entries();
                let entrants = trials::entrants(&setup, &counting.cache, &frontier);
                counting.portfolio.enter(Role::Trials, price, entrants);
            }
            self.meter.pace = Pace::starting_at(self.walk.work());
            let counter = || counting.cache.counter().with_portfolio(&counting.portfolio);
            let ending = self.pursue(counter, frontier, counting)?;
            let handover = counting.portfolio.take_handover();
            frontier = match (ending.halt, handover) {
                (Some(Halt::Exhausted), _) => Frontier::new(Vec::new()),
                (Some(_), Some((role, handover))) => {
                    counting.is_reduced |= role == Role::Reduction;
                    counting.is_eliminated |= role == Role::Elimination;
                    let elimination =
                        counting.elimination.as_ref().filter(|_| role == Role::Reduction);
                    if elimination.is_some_and(|it| it.with(|it| it.is_hopeless())) {
                        counting.enter_elimination(&setup, handover.frontier.clone());
                    }
                    if let Some(chooser) = handover.chooser {
                        // The endgame would keep the failures from which it learns to itself.
                        (tries, self.walk.yields_to_endgame) = (false, false);
                        self.walk.set_chooser(chooser);
                        counting.portfolio.enter(Role::Trials, 0, Vec::new());
                    }
                    handover.frontier
                }
                _ => return Ok(ending),
            };
            if frontier.tasks.is_empty() {
                let found: Count = frontier.found.clone();
                counting.save(frontier)?;
                return Ok(Ending { found, halt: None });
            }
        }
    }
}

/// Counts for a moment, on the side, to see whether the memo saves much.
fn memo_pays(setup: &Setup) -> bool {
    if setup.plan.memo != Memo::Auto {
        return setup.plan.memo == Memo::On;
    }
    let (mut counter, mut walk) = (Cache::new(&setup.matrix, &setup.plan).counter(), setup.walk());
    walk.start(&setup.givens, Task::ROOT);
    // It does not matter how the trial ends.
    _ = pursue_to_end(&mut counter, &mut walk, &mut setup.meter.aside(Some(TRIAL_NODES)));
    counter.memo_pays(&walk)
}

/// Weighted tasks for the whole count, if symmetry makes it smaller within so much work.
pub(crate) fn reduced(setup: &Setup, work: Work) -> Result<Option<Vec<Task>>, Halt> {
    if !setup.plan.uses_symmetry() {
        return Ok(None);
    }
    let found = Detection::run(setup, FREE_DETECTION.max(4 * price(&setup.matrix)), work)?;
    if !found.is_symmetric() {
        return Ok(None);
    }
    let mut reducer = found.reducer(setup, vec![Task::ROOT]);
    reducer.keep_order = memo_pays(setup);
    reducer.run(work)?;
    Ok(Some(reducer.tasks()).filter(|tasks| reducer.has_gained() && !tasks.is_empty()))
}
