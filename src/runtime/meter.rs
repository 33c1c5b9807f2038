//! Watches a search's limits, cheaply enough to be asked at every node.

use super::outlook::Outlook;
use crate::platform::{CancelToken, Instant};
use crate::solver::stats::Stats;
use crate::tuning::pause;
use crate::tuning::schedule::REPORT;
use crate::work::Work;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// The limit that ended a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StopReason {
    /// [`Solver::timeout`](crate::Solver::timeout).
    Timeout,
    /// [`Solver::max_nodes`](crate::Solver::max_nodes).
    MaxNodes,
    /// [`Solver::cancel_with`](crate::Solver::cancel_with).
    Cancelled,
    /// [`Solver::gap`](crate::Solver::gap).
    Gap,
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Timeout => "stopped at the time limit",
            Self::MaxNodes => "stopped at the node limit",
            Self::Cancelled => "interrupted",
            Self::Gap => "stopped within the gap",
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Limits {
    pub timeout: Option<Duration>,
    pub max_nodes: Option<u64>,
    pub cancel: Option<CancelToken>,
}

impl Limits {
    /// What is left of them after so much time and so many nodes.
    pub fn after(&self, time: Duration, nodes: u64) -> Self {
        Self {
            timeout: self.timeout.map(|timeout| timeout.saturating_sub(time)),
            max_nodes: self.max_nodes.map(|most| most.saturating_sub(nodes)),
            cancel: self.cancel.clone(),
        }
    }
}

/// Why a search ends before its tree does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Limit(StopReason),
    /// The caller has seen enough, or another thread has halted.
    Enough,
}

/// What the meters of one query's threads share.
#[derive(Debug, Default)]
pub(crate) struct Pool {
    pub nodes: AtomicU64,
    pub halted: AtomicBool,
}

/// What a search has found, as far as other methods care.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Found {
    Nothing,
    /// A solution of some of the components.
    Part,
    Solution,
}

/// Other methods that work on a count whenever its search pauses.
pub(crate) trait Refuter: Send + Sync {
    /// Gives them this share of some work. Tells whether there is a solution, once that is known.
    fn take_turns(&self, work: Work, share: f64, found: Found, stats: &mut Stats) -> Option<bool>;
}

#[derive(Clone)]
pub(crate) struct Meter {
    pub refuter: Option<Arc<dyn Refuter>>,
    /// The work of this thread's walk when the other methods last heard of it.
    pub reported_work: Work,
    pub outlook: Outlook,
    pub started: Instant,
    limits: Limits,
    pool: Option<Arc<Pool>>,
    /// This thread's nodes at the last poll, and what all threads had left then.
    polled_at: u64,
    nodes_left: u64,
    open_nodes_to_poll: u32,
}

impl Meter {
    pub fn start(limits: &Limits) -> Self {
        let cancelled = limits.cancel.as_ref().is_some_and(CancelToken::is_cancelled);
        Self {
            refuter: None,
            reported_work: 0,
            outlook: Outlook::UNKNOWN,
            started: Instant::now(),
            limits: limits.clone(),
            pool: None,
            polled_at: 0,
            nodes_left: limits.max_nodes.unwrap_or(u64::MAX),
            open_nodes_to_poll: if cancelled || limits.timeout == Some(Duration::ZERO) {
                0
            } else {
                pause::OPEN_NODES
            },
        }
    }

    /// A meter for a thread whose walk has so many nodes, which the pool has counted already.
    pub fn pooled(&self, pool: &Arc<Pool>, nodes: u64) -> Self {
        let max_nodes = self.limits.max_nodes.unwrap_or(u64::MAX);
        let nodes_left = max_nodes.saturating_sub(pool.nodes.load(Relaxed));
        Self { pool: Some(pool.clone()), polled_at: nodes, nodes_left, ..self.clone() }
    }

    /// A meter for another walk, with the same clock and a node limit of its own.
    pub fn aside(&self, max_nodes: Option<u64>) -> Self {
        Self { started: self.started, ..Self::start(&Limits { max_nodes, ..self.limits.clone() }) }
    }

    /// Polls during work that places no option.
    pub fn poll_again(&mut self) -> Result<(), Halt> {
        self.poll(self.polled_at)
    }

    /// Whether it is time to [`poll`](Self::poll). Asked once at each open node.
    #[inline]
    pub fn is_due(&mut self, nodes: u64) -> bool {
        let due = self.open_nodes_to_poll == 0
            || nodes - self.polled_at >= self.nodes_left.min(pause::NODES);
        self.open_nodes_to_poll = self.open_nodes_to_poll.saturating_sub(1);
        due
    }

    /// Asks for a poll at the next open node, after work that takes long and places no option.
    pub fn hurry(&mut self) {
        self.open_nodes_to_poll = 0;
    }

    pub fn nodes_left(&self, nodes: u64) -> u64 {
        self.nodes_left.saturating_sub(nodes - self.polled_at)
    }

    pub fn poll(&mut self, nodes: u64) -> Result<(), Halt> {
        let fresh = nodes - std::mem::replace(&mut self.polled_at, nodes);
        self.open_nodes_to_poll = pause::OPEN_NODES;
        if let Some(max_nodes) = self.limits.max_nodes {
            let total = self
                .pool
                .as_ref()
                .map_or(nodes, |pool| pool.nodes.fetch_add(fresh, Relaxed) + fresh);
            self.nodes_left = max_nodes.saturating_sub(total);
        }
        if self.limits.cancel.as_ref().is_some_and(CancelToken::is_cancelled) {
            Err(Halt::Limit(StopReason::Cancelled))
        } else if self.nodes_left == 0 {
            Err(Halt::Limit(StopReason::MaxNodes))
        } else if self.limits.timeout.is_some_and(|timeout| self.started.elapsed() >= timeout) {
            Err(Halt::Limit(StopReason::Timeout))
        } else if self.pool.as_ref().is_some_and(|pool| pool.halted.load(Relaxed)) {
            Err(Halt::Enough)
        } else {
            Ok(())
        }
    }

    /// The work since the last time that there was enough to report to other methods.
    #[inline]
    pub fn work_to_report(&mut self, work: Work) -> Option<Work> {
        self.reported_work = self.reported_work.min(work);
        (work - self.reported_work >= REPORT)
            .then(|| work - std::mem::replace(&mut self.reported_work, work))
    }

    /// Whether half of the time or of the nodes was gone at the last poll.
    pub fn is_half_spent(&self) -> bool {
        self.nodes_left < self.polled_at
            || self.limits.timeout.is_some_and(|timeout| self.started.elapsed() > timeout / 2)
    }

    /// For loops that have no reason to pause: polls if it is due.
    #[inline]
    pub fn check(&mut self, nodes: u64) -> Result<(), Halt> {
        if self.is_due(nodes) { self.poll(nodes) } else { Ok(()) }
    }
}
