//! Whether a depth-first search is getting anywhere, which says how much the other methods deserve.

use crate::methods::depth_first::walk::Walk;
use crate::tuning::schedule::{HELP, LEAST_SHARE, REPORT};
use crate::work::Work;

/// How the depth-first search is doing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Report {
    /// Its work on the current frontier, and that since its latest solution.
    pub work: Work,
    pub stalled: Work,
    /// The work that it seems still to need.
    pub work_left: f64,
    /// From a hundredth, when its end is in sight, up to 1 while it seems hopeless.
    pub doubt: f64,
    /// On several threads, the share of the tree that none has searched.
    shared_left: f64,
    pub work_per_solution: Work,
    pub memo_pays: bool,
}

impl Default for Report {
    /// That of a search that has not begun.
    fn default() -> Self {
        Self {
            work: 0,
            stalled: 0,
            work_left: f64::INFINITY,
            doubt: 1.0,
            shared_left: 1.0,
            work_per_solution: Work::MAX,
            memo_pays: false,
        }
    }
}

/// Follows one thread's walk.
#[derive(Clone)]
pub(crate) struct Pace {
    /// The walk's work at the start, and at its latest report.
    began: Work,
    reported: Work,
    /// The work, and the share of the tree that was left, at the latest review.
    reviewed: Work,
    left: f64,
    /// How much of that rest the search did while its work last grew by half.
    done: f64,
    /// On several threads, what its walk had searched at the latest review.
    searched: Option<f64>,
}

impl Pace {
    pub const fn starting_at(work: Work) -> Self {
        Self { began: work, reported: work, reviewed: 0, left: 1.0, done: 1.0, searched: None }
    }

    /// The work since the last report, once there is enough for another.
    #[inline]
    pub fn unreported(&mut self, walk: &Walk) -> Option<Work> {
        let work = walk.work();
        if work < self.reported {
            *self = Self::starting_at(0);
        }
        (work - self.reported >= REPORT).then(|| work - std::mem::replace(&mut self.reported, work))
    }

    /// Brings a report up to date with some more work.
    pub fn review(&mut self, walk: &Walk, work: Work, threads: usize, report: &mut Report) {
        let spent = walk.work() - self.began;
        if spent > self.reviewed + self.reviewed / 2 {
            let mut left = walk.share_left();
            // More is left only if the walk has begun another task.
            self.done = if left <= self.left { 1.0 - left / self.left } else { 1.0 };
            if threads > 1 {
                // What one thread has left says nothing of the whole, and giving it away is no progress.
                let searched = walk.share_done();
                let progress =
                    (searched - self.searched.replace(searched).unwrap_or(searched)).max(0.0);
                self.done = (threads as f64 * progress / report.shared_left).min(1.0);
                report.shared_left = (report.shared_left - progress).max(f64::EPSILON);
                left = report.shared_left;
            }
            (self.reviewed, self.left) = (spent, left.max(f64::MIN_POSITIVE));
        }
        report.work += work;
        report.stalled += work;
        // By the more hopeful of its recent and its overall pace.
        let times_more = (1.0 / (3.0 * self.done)).min(self.left / (1.0 - self.left));
        report.work_left = report.work as f64 * times_more;
        report.doubt = (HELP / self.done).clamp(LEAST_SHARE, 1.0);
        report.work_per_solution = walk.work() / walk.stats.solutions.max(1);
    }
}
