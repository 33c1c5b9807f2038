//! Shares work among search methods.
//!
//! The method that is furthest behind its share gets the next turn. Threads that ask at once get
//! different methods. What one method rules out is passed on to the others.

use super::method::{Finding, Method, Turn};
use crate::model::OptionId;
use crate::solver::strategy::Strategy;
use crate::tuning::schedule::{EARLY_WORK, Share};
use crate::work::Work;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Builds a method, which happens at its first turn.
pub(crate) type Build = Box<dyn FnOnce() -> Box<dyn Method> + Send>;

enum Stage {
    Planned(Build),
    Waiting(Box<dyn Method>),
    Running,
    Retired,
}

pub(crate) struct Entrant {
    strategy: Strategy,
    share: Share,
    used: Work,
    /// How many of the options that are ruled out it knows of.
    informed: usize,
    stage: Stage,
}

impl Entrant {
    /// Its work is to be in proportion to `share`.
    pub fn new(strategy: Strategy, share: Share, build: Build) -> Self {
        Self { strategy, share, used: 0, informed: 0, stage: Stage::Planned(build) }
    }

    /// Its work so far, relative to its share.
    fn progress(&self) -> Work {
        let early = self.used.min(EARLY_WORK);
        early / self.share.early + (self.used - early) / self.share.late
    }
}

struct State {
    entrants: Vec<Entrant>,
    ruled_out: Vec<OptionId>,
}

pub(crate) struct Scheduler(Mutex<State>);

impl Scheduler {
    /// Among equals, the earlier entrant goes first.
    pub fn new(entrants: Vec<Entrant>) -> Self {
        Self(State { entrants, ruled_out: Vec::new() }.into())
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Drops the methods, and their memory. One that is running ends its turn.
    pub fn retire_all(&self) {
        self.lock().entrants.iter_mut().for_each(|entrant| entrant.stage = Stage::Retired);
    }

    /// Gives one method a turn. It gives up only when all methods have.
    pub fn run(&self, turn: &mut Turn) -> Finding {
        let mut state = self.lock();
        let State { entrants, ruled_out } = &mut *state;
        if entrants.iter().all(|entrant| matches!(entrant.stage, Stage::Retired)) {
            return Finding::GaveUp;
        }
        let is_ready = |it: &Entrant| matches!(it.stage, Stage::Planned(_) | Stage::Waiting(_));
        let ready = entrants.iter_mut().enumerate().filter(|(_, entrant)| is_ready(entrant));
        let Some((index, entrant)) = ready.min_by_key(|(_, it)| it.progress()) else {
            return Finding::Nothing;
        };
        let news = ruled_out[entrant.informed..].to_vec();
        entrant.informed = ruled_out.len();
        let mut own =
            Turn { budget: turn.work_left(), news, strategy: entrant.strategy, ..Turn::default() };
        let stage = std::mem::replace(&mut entrant.stage, Stage::Running);
        drop(state);

        let mut method = match stage {
            Stage::Planned(build) => build(),
            Stage::Waiting(method) => method,
            Stage::Running | Stage::Retired => return Finding::Nothing,
        };
        let finding = method.run(&mut own);
        turn.work += own.work;
        turn.nodes += own.nodes;
        turn.dead_ends += own.dead_ends;
        turn.strategy = own.strategy;

        let mut state = self.lock();
        state.ruled_out.append(&mut own.ruled_out);
        let entrant = &mut state.entrants[index];
        entrant.used += own.work;
        entrant.stage = match (&entrant.stage, &finding) {
            (Stage::Retired, _) | (_, Finding::GaveUp | Finding::Exhausted) => Stage::Retired,
            _ => Stage::Waiting(method),
        };
        if matches!(finding, Finding::GaveUp) { Finding::Nothing } else { finding }
    }
}
