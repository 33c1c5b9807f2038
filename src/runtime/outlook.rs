//! Whether a depth-first search is getting anywhere, which says how much other ways to search deserve.

use crate::tuning::schedule::{HELP, LEAST_SHARE};
use crate::work::Work;

#[derive(Clone)]
pub(crate) struct Outlook {
    /// The work, and the share of the tree that was left, at the latest review.
    work: Work,
    left: f64,
    /// How much of that rest the search did while its work last grew by half.
    pace: f64,
}

impl Outlook {
    pub const UNKNOWN: Self = Self { work: 0, left: 1.0, pace: 1.0 };

    /// The work that the search still needs, by the more hopeful of its recent and its overall pace.
    pub fn work_left(&self, spent: Work) -> f64 {
        spent as f64 * (1.0 / (3.0 * self.pace)).min(self.left / (1.0 - self.left))
    }

    /// What other ways to search get for each unit of the walk's work: up to as much again while it
    /// seems hopeless, and little once its end is in sight.
    pub fn share(&mut self, work: Work, share_left: impl FnOnce() -> f64) -> f64 {
        if work < self.work || work > self.work + self.work / 2 {
            let left = share_left();
            // More is left only if the walk has begun another task.
            self.pace = if left <= self.left { 1.0 - left / self.left } else { 1.0 };
            (self.work, self.left) = (work, left.max(f64::MIN_POSITIVE));
        }
        (HELP / self.pace).clamp(LEAST_SHARE, 1.0)
    }
}
