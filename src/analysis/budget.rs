//! Bounds the work that is not linear in the size of the problem.

use std::time::{Duration, Instant};

/// A point in time, or none for a wait too long to express.
#[derive(Clone, Copy)]
pub(super) struct Deadline(Option<Instant>);

impl Deadline {
    pub fn after(wait: Duration) -> Self {
        Self(Instant::now().checked_add(wait))
    }

    pub fn remaining(self) -> Option<Duration> {
        self.0.map(|end| end.saturating_duration_since(Instant::now()))
    }

    pub fn has_passed(self) -> bool {
        self.remaining() == Some(Duration::ZERO)
    }
}

/// A number of steps, each about one memory access. Unlike time, it runs out reproducibly.
pub(super) struct Budget {
    steps: usize,
    deadline: Deadline,
}

impl Budget {
    /// Enough for any small problem, and for several passes over a large one.
    pub fn for_entries(entries: usize) -> Self {
        let steps = entries.saturating_mul(16).saturating_add(500_000_000);
        Self { steps, deadline: Deadline(None) }
    }

    pub fn until(self, deadline: Deadline) -> Self {
        Self { deadline, ..self }
    }

    pub fn spend(&mut self, steps: usize) {
        self.steps = self.steps.saturating_sub(steps);
    }

    pub fn is_spent(&self) -> bool {
        self.steps == 0 || self.deadline.has_passed()
    }
}

/// Node limits for rounds of searches, so that no hard question starves the easy ones after it.
pub(super) fn rising_node_limits(deadline: Deadline) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(2_000u64), |nodes| Some(nodes.saturating_mul(8)))
        .take_while(move |_| !deadline.has_passed())
}
