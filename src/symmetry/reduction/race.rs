//! Runs the search for symmetries, and then the reduction by them, in the pauses of a plain count.
//!
//! No estimate can tell whether the memo will finish a count in a moment, so the plain count has the
//! first turn and keeps a share of the work. It is called off once the reduction has won.

use super::detection::{Detection, price};
use super::reducer::Reducer;
use crate::methods::depth_first::walk::Walk;
use crate::runtime::frontier::Frontier;
use crate::runtime::meter::{Halt, Meter};
use crate::runtime::task::Givens;
use crate::solver::settings::{Memo, Settings, Symmetry};
use crate::tuning::symmetry::{
    FIRST_TURN, FREE_DETECTION, HEAD_START, LONGEST_RACE, ONE_IN, PLAIN_ONE_IN,
    PLAIN_ONE_IN_WITH_MEMO,
};
use crate::work::Work;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

enum Stage {
    /// The work that the next attempt may take.
    Detecting(Work),
    Reducing(Box<Reducer>),
    Apart,
    Lost,
}

pub(crate) enum Verdict {
    /// The reduction is ahead of where the plain count began.
    Ahead(Box<Reducer>),
    /// The problem has symmetries and several components, which are better reduced one by one.
    Apart,
    Lost,
}

pub(crate) struct Race<'q> {
    givens: Givens,
    settings: &'q Settings,
    start: &'q Frontier,
    /// If that is known from the start, the reduction has a head start.
    memo_pays: Option<bool>,
    stage: Mutex<Stage>,
    /// The work of a plain count's walk at which the next turn is due.
    due: AtomicU64,
}

impl<'q> Race<'q> {
    /// A race against the plain count that is about to start on `walk`. That has no first turn if it
    /// is known already whether the memo pays.
    pub fn new(
        walk: &Walk,
        givens: Givens,
        settings: &'q Settings,
        start: &'q Frontier,
        memo_pays: Option<bool>,
    ) -> Self {
        let price = price(walk.matrix());
        let first_turn = if memo_pays.is_some() {
            0
        } else if price <= FREE_DETECTION {
            FIRST_TURN.max(price)
        } else {
            ONE_IN * price
        };
        let stage = Stage::Detecting(
            if memo_pays.is_some() { HEAD_START } else { FREE_DETECTION }.max(price),
        )
        .into();
        Self { givens, settings, start, memo_pays, stage, due: (walk.work() + first_turn).into() }
    }

    /// Takes a turn if one is due. [`Halt::Enough`] calls the plain count off.
    #[inline]
    pub fn offer_turn(&self, walk: &Walk, meter: &Meter, memo_pays: bool) -> Result<(), Halt> {
        if walk.work() < self.due.load(Relaxed) {
            Ok(())
        } else {
            self.turn(walk, meter, memo_pays)
        }
    }

    pub fn verdict(self) -> Verdict {
        match self.stage.into_inner().unwrap_or_else(PoisonError::into_inner) {
            Stage::Reducing(reducer) if reducer.has_gained() => Verdict::Ahead(reducer),
            Stage::Apart => Verdict::Apart,
            _ => Verdict::Lost,
        }
    }

    fn may_take_apart(&self) -> bool {
        self.start.is_root() && self.settings.memo != Memo::Off
    }

    #[cold]
    fn turn(&self, walk: &Walk, meter: &Meter, memo_pays: bool) -> Result<(), Halt> {
        let Ok(mut stage) = self.stage.try_lock() else { return Ok(()) };
        let eager = self.settings.symmetry == Symmetry::On;
        let mut rest = 0;
        if let Stage::Detecting(allowance) = *stage {
            let (in_vain, most) =
                if eager { (Work::MAX, Work::MAX) } else { (allowance, 2 * allowance) };
            let found = Detection::run(walk, meter, &self.givens, in_vain, most)?;
            *stage = match (found.is_symmetric(), found.group.complete) {
                (false, true) => Stage::Lost,
                (true, _) if found.apart && self.may_take_apart() => Stage::Apart,
                (true, true) => {
                    let tasks = self.start.tasks.clone();
                    let reducer = found.reducer((walk, meter), &self.givens, self.settings, tasks);
                    Stage::Reducing(reducer.into())
                }
                (symmetric, false) => {
                    // The next attempt takes four times as much, and is paid for in advance.
                    rest = found.work.saturating_mul(if symmetric { 2 } else { 4 * ONE_IN });
                    Stage::Detecting(allowance.saturating_mul(4))
                }
            };
        }
        if matches!(*stage, Stage::Apart) {
            return Err(Halt::Enough);
        }
        if let Stage::Reducing(reducer) = &mut *stage {
            reducer.keep_order |= memo_pays || self.memo_pays == Some(true);
            let start = reducer.explorer.work();
            let head_start = if self.memo_pays.is_some() { HEAD_START } else { 0 };
            let mut unfinished = reducer.run(FIRST_TURN)?;
            while unfinished && !reducer.has_gained() && reducer.explorer.work() < head_start {
                unfinished = reducer.run(FIRST_TURN)?;
            }
            // The plain count's share brings a node limit nearer. If these nodes did too, a count
            // that is resumed again and again might never get past them.
            reducer.explorer.walk.sum_up().clear();
            if reducer.has_gained()
                && (!unfinished || eager || reducer.explorer.work() > LONGEST_RACE)
            {
                return Err(Halt::Enough);
            }
            let one_in = if !reducer.has_gained() {
                1
            } else if reducer.keep_order {
                PLAIN_ONE_IN_WITH_MEMO
            } else {
                PLAIN_ONE_IN
            };
            rest = (reducer.explorer.work() - start) / one_in;
            if !unfinished {
                *stage = Stage::Lost;
            }
        }
        let lost = matches!(*stage, Stage::Lost);
        self.due.store(if lost { Work::MAX } else { walk.work().saturating_add(rest) }, Relaxed);
        Ok(())
    }
}
