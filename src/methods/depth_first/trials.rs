//! Another heuristic on trial, as a method of counting.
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
use crate::runtime::meter::Halt;
use crate::runtime::method::{Finding, Handover, Method, Turn};
use crate::runtime::scheduler::Entrant;
use crate::runtime::setup::Setup;
use crate::runtime::task::Task;
use crate::solver::strategy::Strategy;
use crate::tuning::trials::{LEAD, LEADING_SHARE, LEAST_DONE, PROVEN_GROWTH, PROVEN_WORK};
use crate::work::Work;
use std::sync::Arc;

/// The trials of a count that is about to start from `start`.
pub(crate) fn entrants(setup: &Setup, cache: &Arc<Cache>, start: &Frontier) -> Vec<Entrant> {
    let choosers: [Arc<dyn Chooser>; 2] =
        [Arc::new(FailureRate::default()), Arc::new(DomWdeg::default())];
    let start = Arc::new(start.clone());
    let entrant = |chooser| {
        let (setup, cache, start) =
            (Setup { chooser, ..setup.clone() }, cache.clone(), start.clone());
        Entrant::new(Strategy::DepthFirst, move || Box::new(Trial::new(setup, &cache, &start)) as _)
    };
    choosers.map(entrant).into()
}

struct Trial {
    setup: Setup,
    walk: Walk,
    counter: Counter<'static>,
    /// Without the task that the walk is in, if it is in one.
    frontier: Frontier,
    is_running: bool,
    /// The share of the tree that it began with.
    first_share: f64,
    /// Its work when it began to seem ahead, if it still does.
    ahead_since: Option<Work>,
}

impl Trial {
    fn new(setup: Setup, cache: &Arc<Cache>, start: &Frontier) -> Self {
        let mut walk = setup.walk();
        // The endgame would keep the failures from which these heuristics learn to itself.
        walk.yields_to_endgame = false;
        let first_share = start.tasks.iter().map(Task::total_share).sum();
        let (counter, frontier) = (cache.counter(), start.clone());
        Self { setup, walk, counter, frontier, is_running: false, first_share, ahead_since: None }
    }

    fn count(&mut self, work: Work) -> Result<(), Halt> {
        let Self { setup, walk, counter, frontier, is_running, .. } = self;
        let meter = &mut setup.meter.for_turn(walk, work);
        let until = walk.work() + work;
        while walk.work() < until {
            if !*is_running {
                let Some(task) = Task::pop_subtree(&mut frontier.tasks) else { break };
                walk.start(&setup.givens, task);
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

    fn share_done(&self) -> f64 {
        let waiting: f64 = self.frontier.tasks.iter().map(Task::total_share).sum();
        let running = if self.is_running { self.walk.share_left() } else { 0.0 };
        1.0 - (waiting + running) / self.first_share
    }

    fn hand_over(&self) -> Handover {
        let mut frontier = self.frontier.clone();
        if self.is_running {
            frontier.found += &self.walk.weigh(self.counter.found());
            frontier.tasks.push(self.walk.remaining());
        }
        Handover { frontier, chooser: Some(self.walk.chooser()) }
    }
}

impl Method for Trial {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        let before = self.walk.work();
        // After a halt the walk stands as after a pause, and a limit of the query's own stops it too.
        _ = self.count(turn.work_left());
        let (done, work) = (self.share_done(), self.walk.work());
        turn.work += work - before;
        let needs = work as f64 * (1.0 - done) / done;
        let is_ahead = done > LEAST_DONE && LEAD * needs < turn.search.work_left;
        self.ahead_since = is_ahead.then(|| self.ahead_since.unwrap_or(work));
        if is_ahead {
            turn.promise = LEADING_SHARE / turn.search.doubt;
        }
        let is_proven = |since: Work| work > PROVEN_WORK.max(PROVEN_GROWTH * since);
        let is_finished = !self.is_running && self.frontier.tasks.is_empty();
        if !is_finished && !self.ahead_since.is_some_and(is_proven) {
            return Finding::Nothing;
        }
        (turn.nodes, turn.dead_ends) = (self.walk.stats.nodes, self.walk.stats.dead_ends);
        Finding::Handover(self.hand_over().into())
    }
}
