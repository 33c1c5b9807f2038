//! When a learner restarts, changes its mode and forgets.
//!
//! It alternates between two modes, for ever longer. The *focused* one restarts whenever its nogoods
//! get worse, which suits refuting. The *stable* one seldom does, which suits finding a solution.

use crate::tuning::learning::{
    FIRST_MODE, GLUE_MARGIN, REDUCE_EVERY, REPHASE_EVERY, STABLE_CONFLICTS, STABLE_SHARE,
};
use crate::work::{Work, luby};

#[derive(Default)]
pub(super) struct Pace {
    pub conflicts: u64,
    pub is_stable: bool,
    /// Beside other learners, it keeps to one mode.
    pub is_fixed: bool,
    restarted_at: u64,
    stable_restarts: u64,
    modes: u64,
    /// The conflicts and the work when this mode began, and the work that the focused mode last took.
    mode_began: (u64, Work),
    focused_work: Work,
    pub reductions: u64,
    reduced_at: u64,
    rephases: u64,
    rephased_at: u64,
    /// Moving averages of the nogoods' glue.
    recent_glue: f64,
    pub usual_glue: f64,
}

impl Pace {
    pub fn note_conflict(&mut self, glue: u32) {
        self.conflicts += 1;
        for (mean, window) in [(&mut self.recent_glue, 32), (&mut self.usual_glue, 10_000)] {
            *mean += (f64::from(glue) - *mean) / self.conflicts.min(window) as f64;
        }
    }

    /// Whether to change the mode now, after so much work in all.
    pub fn switch(&mut self, work: Work) -> bool {
        let spent = work - self.mode_began.1;
        let is_due = match self.is_stable {
            _ if self.is_fixed => false,
            true => spent >= STABLE_SHARE * self.focused_work,
            false => self.conflicts - self.mode_began.0 >= FIRST_MODE * (1 + self.modes / 2),
        };
        if is_due {
            (self.is_stable, self.modes) = (!self.is_stable, self.modes + 1);
            (self.mode_began, self.focused_work) = ((self.conflicts, work), spent);
        }
        is_due
    }

    /// Whether to restart now.
    pub fn restart(&mut self) -> bool {
        let since = self.conflicts - self.restarted_at;
        let is_due = match self.is_stable {
            true => since >= STABLE_CONFLICTS * luby(self.stable_restarts),
            false => since >= 2 && self.recent_glue > GLUE_MARGIN * self.usual_glue,
        };
        if is_due {
            self.restarted_at = self.conflicts;
            self.stable_restarts += u64::from(self.is_stable);
        }
        is_due
    }

    /// Whether to change the variables' values now.
    pub fn rephase(&mut self) -> bool {
        let is_due = self.is_stable
            && self.conflicts - self.rephased_at > REPHASE_EVERY * (1 + self.rephases);
        if is_due {
            (self.rephased_at, self.rephases) = (self.conflicts, self.rephases + 1);
        }
        is_due
    }

    /// Whether to drop nogoods now, which it must if the memory `is_full`.
    pub fn reduce(&mut self, is_full: bool) -> bool {
        let is_due = is_full
            || self.conflicts - self.reduced_at >= REDUCE_EVERY * (1 + self.reductions).isqrt();
        if is_due {
            (self.reduced_at, self.reductions) = (self.conflicts, self.reductions + 1);
        }
        is_due
    }
}
