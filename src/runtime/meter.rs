//! Watches a search's limits, cheaply enough to be asked at every node.

use super::pace::Pace;
use crate::methods::depth_first::walk::Walk;
use crate::platform::{CancelToken, Instant};
use crate::solver::strategy::Strategy;
use crate::tuning::pause;
use crate::work::Work;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// No node costs less, so this turns a limit on work into one on nodes.
const LEAST_NODE_WORK: Work = 20;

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
    /// The solutions would take more than the [`memory`](crate::Solver::memory).
    Memory,
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Timeout => "stopped at the time limit",
            Self::MaxNodes => "stopped at the node limit",
            Self::Cancelled => "interrupted",
            Self::Gap => "stopped within the gap",
            Self::Memory => "stopped at the memory limit",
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
    /// The caller has seen enough solutions.
    Satisfied,
    /// Another method has shown that no solution is left.
    Exhausted,
    /// Another method has a better frontier to go on from.
    Superseded,
    /// The only method has given up.
    Undecided(Strategy),
    /// Another thread has halted or failed, and knows why.
    Aborted,
}

/// What the meters of one query's threads share.
#[derive(Debug, Default)]
pub(crate) struct Pool {
    pub nodes: AtomicU64,
    pub halted: AtomicBool,
}

#[derive(Clone)]
pub(crate) struct Meter {
    pub pace: Pace,
    pub started: Instant,
    limits: Limits,
    pool: Option<Arc<Pool>>,
    /// This thread's nodes at the last poll, and what all threads had left then.
    polled_at: u64,
    nodes_left: u64,
    open_nodes_to_poll: u32,
}

impl Meter {
    pub fn since(started: Instant, limits: &Limits) -> Self {
        let cancelled = limits.cancel.as_ref().is_some_and(CancelToken::is_cancelled);
        Self {
            pace: Pace::starting_at(0),
            started,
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
        Self::since(self.started, &Limits { max_nodes, ..self.limits.clone() })
    }

    /// A meter for a method's turn of so much work. A component that is counted in one go does not
    /// pause, and starts again after a halt, so its limit on nodes grows with the walk's work.
    pub fn for_turn(&self, walk: &Walk, work: Work) -> Self {
        self.aside(Some(walk.stats.nodes + work.max(walk.work() / 8) / LEAST_NODE_WORK))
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
        if let Some(token) = self.limits.cancel.as_ref().filter(|token| token.is_cancelled()) {
            Err(Halt::Limit(if token.has_expired() {
                StopReason::Timeout
            } else {
                StopReason::Cancelled
            }))
        } else if self.nodes_left == 0 {
            Err(Halt::Limit(StopReason::MaxNodes))
        } else if self.limits.timeout.is_some_and(|timeout| self.started.elapsed() >= timeout) {
            Err(Halt::Limit(StopReason::Timeout))
        } else if self.pool.as_ref().is_some_and(|pool| pool.halted.load(Relaxed)) {
            Err(Halt::Aborted)
        } else {
            Ok(())
        }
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
