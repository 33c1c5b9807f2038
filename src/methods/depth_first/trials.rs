//! Tries other heuristics in the pauses of a count.
//!
//! The default is the best on most problems, but on some a heuristic that learns from failures has a
//! tree that is thousands of times smaller. Each of those counts the same tasks on a walk of its
//! own. One that seems far ahead gets more of the work, since early estimates often mislead. If it
//! stays ahead, the count goes on from where that one stands, and with it.

use super::counter::{Cache, Counter};
use super::walk::Walk;
use crate::heuristic::{Chooser, DomWdeg, FailureRate};
use crate::runtime::frontier::Frontier;
use crate::runtime::goal::{Goal, Pause};
use crate::runtime::meter::{Halt, Meter};
use crate::runtime::outlook::Outlook;
use crate::runtime::task::{Givens, Task};
use crate::tuning::trials::{
    EARLY_SHARE, EARLY_WORK, FIRST_TURN, LEAD, LEADING_SHARE, LEAST_DONE, PROVEN_GROWTH,
    PROVEN_WORK, SETUP_ENTRY, SHARE, SOLUTION_WORK,
};
use crate::work::Work;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// No node costs less, so this turns a limit on work into one on nodes.
const LEAST_NODE_WORK: Work = 20;

struct Trial<'q> {
    walk: Walk,
    counter: Counter<'q>,
    /// Without the task that the walk is in, if it is in one.
    frontier: Frontier,
    is_running: bool,
    /// The work that it may do besides the share that all trials get.
    bonus: Work,
    /// Its work when it began to seem ahead, if it still does.
    ahead_since: Option<Work>,
}

impl Trial<'_> {
    fn run(&mut self, givens: &Givens, meter: &Meter, until: Work) -> Result<(), Halt> {
        let Self { walk, counter, frontier, is_running, .. } = self;
        let nodes = until.saturating_sub(walk.work()) / LEAST_NODE_WORK;
        let meter = &mut meter.aside(Some(walk.stats.nodes + nodes));
        while walk.work() < until {
            if !*is_running {
                let Some(task) = Task::pop_subtree(&mut frontier.tasks) else { break };
                walk.start(givens, task);
                counter.begin_task();
                *is_running = true;
            }
            if counter.pursue(walk, meter)? == Pause::Finished {
                frontier.found += &walk.weigh(counter.found());
                *is_running = false;
            }
            meter.poll(walk.stats.nodes)?;
        }
        Ok(())
    }

    fn share_left(&self) -> f64 {
        let waiting: f64 = self.frontier.tasks.iter().map(Task::total_share).sum();
        waiting + if self.is_running { self.walk.share_left() } else { 0.0 }
    }

    fn is_finished(&self) -> bool {
        !self.is_running && self.frontier.tasks.is_empty()
    }
}

struct State<'q> {
    trials: Vec<Trial<'q>>,
    outlook: Outlook,
    /// The work that each trial may have done by now, and the count's work that has paid for it.
    earned: Work,
    paid_until: Work,
    winner: Option<usize>,
}

pub(crate) struct Trials<'q> {
    cache: &'q Cache,
    givens: Givens,
    start: &'q Frontier,
    state: Mutex<State<'q>>,
    /// The work of the count's walk when it began, and when the next turn is due.
    began: Work,
    due: AtomicU64,
}

/// What a count needs of trials, without their lifetime.
pub(crate) trait Beside: Sync {
    /// Takes a turn if one is due. [`Halt::Enough`] calls the count off.
    fn offer_turn(&self, walk: &Walk, meter: &Meter) -> Result<(), Halt>;
}

impl<'q> Trials<'q> {
    /// Trials beside the count that is about to start on `walk`.
    pub fn new(walk: &Walk, cache: &'q Cache, givens: Givens, start: &'q Frontier) -> Self {
        let (began, trials) = (walk.work(), Vec::new());
        let state =
            State { trials, outlook: Outlook::UNKNOWN, earned: 0, paid_until: began, winner: None };
        Self { cache, givens, start, state: state.into(), began, due: (began + FIRST_TURN).into() }
    }

    /// The heuristic that has won, with what it has learnt, its walk, and what it has left to do.
    pub fn winner(self) -> Option<(Box<dyn Chooser>, Walk, Frontier)> {
        let mut state = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        let Trial { walk, counter, mut frontier, is_running, .. } =
            state.trials.swap_remove(state.winner?);
        if is_running {
            frontier.found += &walk.weigh(counter.found());
            frontier.tasks.push(walk.remaining());
        }
        Some((walk.chooser(), walk, frontier))
    }

    fn new_trials(&self, walk: &Walk) -> Vec<Trial<'q>> {
        let choosers: [Box<dyn Chooser>; 2] =
            [Box::new(FailureRate::default()), Box::new(DomWdeg::default())];
        let trial = |chooser| {
            let (mut walk, frontier) = (walk.maker()(chooser), self.start.clone());
            // The endgame would keep the failures from which these heuristics learn to itself.
            walk.yields_to_endgame = false;
            let counter = self.cache.counter();
            Trial { walk, counter, frontier, is_running: false, bonus: 0, ahead_since: None }
        };
        choosers.map(trial).into()
    }
}

impl Beside for Trials<'_> {
    fn offer_turn(&self, walk: &Walk, meter: &Meter) -> Result<(), Halt> {
        let work = walk.work();
        let is_due = work >= self.due.load(Relaxed);
        let Some(mut state) = is_due.then(|| self.state.try_lock().ok()).flatten() else {
            return Ok(());
        };
        let spent = work.saturating_sub(self.began);
        let least_share = if spent < EARLY_WORK { EARLY_SHARE } else { 0.0 };
        let share = least_share.max(SHARE * state.outlook.share(work, || walk.share_left()));
        let unpaid = work.saturating_sub(std::mem::replace(&mut state.paid_until, work));
        // No order of items can be far quicker than a search that is busy with solutions.
        if walk.stats.solutions.saturating_mul(SOLUTION_WORK) < spent {
            state.earned += (share * unpaid as f64) as Work;
        }
        self.due.store(work + FIRST_TURN.max(spent / 8).min(100 * FIRST_TURN), Relaxed);
        let setup = FIRST_TURN + SETUP_ENTRY * walk.matrix().rows().values().len() as Work;
        if state.trials.is_empty() && state.earned > setup {
            state.trials = self.new_trials(walk);
        }
        let all: f64 = self.start.tasks.iter().map(Task::total_share).sum();
        let work_left = state.outlook.work_left(spent);
        let until = state.earned.saturating_sub(setup / 2);
        let has_won = |trial: &mut Trial<'_>| {
            trial.bonus += trial.ahead_since.map_or(0, |_| LEADING_SHARE * unpaid);
            // A limit that is the query's own will stop the count too.
            _ = trial.run(&self.givens, meter, until + trial.bonus);
            let (done, work) = (1.0 - trial.share_left() / all, trial.walk.work());
            let needs = work as f64 * (1.0 - done) / done;
            let is_ahead = done > LEAST_DONE && LEAD * needs < work_left;
            trial.ahead_since = is_ahead.then(|| trial.ahead_since.unwrap_or(work));
            let is_proven = |since: Work| work > PROVEN_WORK.max(PROVEN_GROWTH * since);
            trial.is_finished() || trial.ahead_since.is_some_and(is_proven)
        };
        state.winner = state.trials.iter_mut().position(has_won);
        if state.winner.is_some() {
            self.due.store(Work::MAX, Relaxed);
            return Err(Halt::Enough);
        }
        Ok(())
    }
}
