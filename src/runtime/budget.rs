//! Bounds the work that is not linear in the size of the problem.

use crate::platform::{CancelToken, Instant};
use crate::work::Work;
use std::time::Duration;

/// When work must end: at a point in time, or once a token is cancelled.
#[derive(Clone)]
pub(crate) struct Deadline {
    /// `None` for a wait too long to express.
    end: Option<Instant>,
    pub cancel: CancelToken,
}

impl Deadline {
    pub fn after(wait: Duration, cancel: &CancelToken) -> Self {
        Self { end: Instant::now().checked_add(wait), cancel: cancel.clone() }
    }

    pub fn remaining(&self) -> Option<Duration> {
        self.end.map(|end| end.saturating_duration_since(Instant::now()))
    }

    /// The end of one part in so many of the time that is left.
    pub fn share(&self, one_in: u32) -> Self {
        self.remaining().map_or(self.clone(), |time| Self::after(time / one_in, &self.cancel))
    }

    pub fn has_passed(&self) -> bool {
        self.cancel.is_cancelled() || self.remaining() == Some(Duration::ZERO)
    }
}

/// An amount of work. Unlike time, it runs out reproducibly.
pub(crate) struct Budget {
    allowed: Work,
    spent: Work,
    deadline: Option<Deadline>,
}

impl Budget {
    pub fn new(work: Work) -> Self {
        Self { allowed: work, spent: 0, deadline: None }
    }

    /// Enough for any small problem, and for several passes over a large one.
    pub fn for_entries(entries: usize) -> Self {
        Self::new(1_500_000_000 + 50 * entries as Work)
    }

    pub fn until(self, deadline: Deadline) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    pub fn spend(&mut self, work: Work) {
        self.spent = self.spent.saturating_add(work);
    }

    pub fn left(&self) -> Work {
        self.allowed.saturating_sub(self.spent)
    }

    pub fn is_spent(&self) -> bool {
        self.left() == 0 || self.deadline.as_ref().is_some_and(Deadline::has_passed)
    }
}
