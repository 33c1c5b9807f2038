//! Counts one stage: plainly at first, and from a reduced frontier if symmetry wins the race.

use crate::methods::depth_first::counter::Cache;
use crate::methods::depth_first::trials::{Beside, Trials};
use crate::runtime::frontier::Frontier;
use crate::runtime::goal::{Ending, pursue_to_end};
use crate::runtime::meter::Halt;
use crate::runtime::parallel::Monitor;
use crate::runtime::task::{Givens, Task};
use crate::solver::error::Error;
use crate::solver::query::Query;
use crate::solver::settings::{Memo, Settings, Symmetry};
use crate::solver::strategy::Strategy;
use crate::store::checkpoint::Checkpoint;
use crate::symmetry::reduction::{Race, Reducer, Verdict};
use crate::tuning::symmetry::{FIRST_TURN, TRIAL_NODES};

pub(super) enum Outcome {
    Counted {
        ending: Ending,
        reduced: bool,
    },
    /// The problem has symmetries and several components. Each should be a stage of its own.
    Apart,
}

impl Query<'_> {
    /// A frontier that is `resumed` comes from a checkpoint.
    pub(super) fn count_stage(
        &mut self,
        cache: &Cache,
        frontier: Frontier,
        checkpoint: &Checkpoint,
        resumed: bool,
    ) -> Result<Outcome, Error> {
        let settings = self.settings;
        if !settings.uses_symmetry() {
            let ending = self.count_frontier(cache, &frontier, None, checkpoint)?;
            return Ok(Outcome::Counted { ending, reduced: false });
        }
        let givens = frontier.confine(self.givens).unwrap_or_else(|| self.givens.clone());
        // A checkpoint of the plain search has lost its symmetries, so none may be written too soon.
        let saves = settings.checkpoint.is_some() && (!resumed || frontier.is_weighted());
        let urgent = saves || settings.symmetry == Symmetry::On;
        let memo_pays = urgent.then(|| self.memo_pays(&givens));
        let race = Race::new(self.walk, givens, settings, &frontier, memo_pays);
        let ending = match race.offer_turn(self.walk, &self.meter, false) {
            Err(Halt::Enough) => Ending { found: frontier.found.clone(), halt: Some(Halt::Enough) },
            _ => self.count_frontier(cache, &frontier, Some(&race), checkpoint)?,
        };
        let (reducer, halt) = match (race.verdict(), ending.halt) {
            (Verdict::Apart, Some(Halt::Enough)) => return Ok(Outcome::Apart),
            (Verdict::Ahead(reducer), Some(halt)) => (reducer, halt),
            _ => return Ok(Outcome::Counted { ending, reduced: false }),
        };
        let (frontier, halt) = self.finish_reducing(*reducer, frontier, checkpoint, halt)?;
        let ending = if halt.is_some() {
            checkpoint.save(&frontier)?;
            Ending { found: frontier.found.max(ending.found), halt }
        } else {
            self.count_frontier(cache, &frontier, None, checkpoint)?
        };
        Ok(Outcome::Counted { ending, reduced: true })
    }

    /// Counts with the default heuristic, and from where another stands if that gets far ahead.
    fn count_frontier(
        &mut self,
        cache: &Cache,
        start: &Frontier,
        race: Option<&Race<'_>>,
        checkpoint: &Checkpoint,
    ) -> Result<Ending, Error> {
        let givens = start.confine(self.givens).unwrap_or_else(|| self.givens.clone());
        let trials = Trials::new(self.walk, cache, givens, start);
        let tries = self.settings.methods() == Some(Strategy::Auto);
        let beside = tries.then_some(&trials as &dyn Beside);
        let ending =
            self.pursue(|| cache.counter().beside(race, beside), start.clone(), checkpoint)?;
        let Some((chooser, mut walk, rest)) =
            trials.winner().filter(|_| ending.halt == Some(Halt::Enough))
        else {
            return Ok(ending);
        };
        self.walk.stats.absorb(walk.sum_up());
        self.walk.set_chooser(chooser.boxed_clone());
        self.walk.yields_to_endgame = walk.yields_to_endgame;
        let settings = &Settings { heuristic: Some(chooser.into()), ..self.settings.clone() };
        let (walk, meter) = (&mut *self.walk, self.meter.clone());
        let mut query = Query { matrix: self.matrix, walk, meter, givens: self.givens, settings };
        query.pursue(|| cache.counter().beside(race, None), rest, checkpoint)
    }

    /// Goes on from the `halt` that ended the race. `start` is where the race began.
    fn finish_reducing(
        &mut self,
        mut reducer: Reducer,
        start: Frontier,
        checkpoint: &Checkpoint,
        halt: Halt,
    ) -> Result<(Frontier, Option<Halt>), Error> {
        let mut monitor =
            Monitor::new(self.settings, checkpoint, self.meter.started, start.fraction_done());
        let start = Frontier { tasks: Vec::new(), ..start };
        let frontier = |reducer: &Reducer| Frontier { tasks: reducer.tasks(), ..start.clone() };
        let mut state = if halt == Halt::Enough { Ok(true) } else { Err(halt) };
        while state == Ok(true) {
            let polled = self.meter.poll(self.walk.stats.nodes);
            state = polled.and_then(|()| reducer.run(FIRST_TURN));
            reducer.explorer.hand_over_nodes(self.walk);
            monitor.tick(|| (frontier(&reducer), self.walk.stats.nodes))?;
        }
        Ok((frontier(&reducer), state.err()))
    }

    /// Counts for a moment, on the side, to see whether the memo saves much.
    pub(crate) fn memo_pays(&self, givens: &Givens) -> bool {
        if self.settings.memo != Memo::Auto {
            return self.settings.memo == Memo::On;
        }
        let (cache, mut walk) = (Cache::new(self), self.walk.maker()(self.settings.chooser()));
        let (mut counter, mut meter) = (cache.counter(), self.meter.aside(Some(TRIAL_NODES)));
        walk.start(givens, Task::ROOT);
        // It does not matter how the trial ends.
        _ = pursue_to_end(&mut counter, &mut walk, &mut meter);
        counter.memo_pays(&walk)
    }
}
