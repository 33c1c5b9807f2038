//! When learning restarts.
//!
//! It alternates between two modes, for ever longer. The *focused* one restarts whenever its nogoods
//! get worse, which suits refuting. The *stable* one seldom does, which suits finding a solution.

use crate::tuning::learning::{FIRST_MODE, GLUE_MARGIN, POOR_GLUE, STABLE_CONFLICTS};
use crate::work::luby;

#[derive(Default)]
pub(super) struct Pace {
    pub conflicts: u64,
    restarted_at: u64,
    stable_restarts: u64,
    modes: u64,
    mode_began: u64,
    /// Moving averages of the nogoods' glue.
    recent_glue: f64,
    usual_glue: f64,
}

impl Pace {
    pub fn is_stable(&self) -> bool {
        self.modes % 2 == 1
    }

    pub fn learns_little(&self) -> bool {
        self.usual_glue > POOR_GLUE
    }

    pub fn note_conflict(&mut self, glue: usize) {
        self.conflicts += 1;
        for (mean, window) in [(&mut self.recent_glue, 32), (&mut self.usual_glue, 10_000)] {
            *mean += (glue as f64 - *mean) / self.conflicts.min(window) as f64;
        }
    }

    /// Whether to restart now.
    pub fn restart(&mut self) -> bool {
        let since = self.conflicts - self.restarted_at;
        let switches = self.conflicts - self.mode_began >= FIRST_MODE * (1 + self.modes / 2);
        let is_due = match self.is_stable() {
            true => since >= STABLE_CONFLICTS * luby(self.stable_restarts),
            false => since >= 2 && self.recent_glue > GLUE_MARGIN * self.usual_glue,
        };
        self.stable_restarts += u64::from(is_due && self.is_stable());
        if switches {
            (self.modes, self.mode_began) = (self.modes + 1, self.conflicts);
        }
        if is_due || switches {
            self.restarted_at = self.conflicts;
        }
        is_due || switches
    }
}
