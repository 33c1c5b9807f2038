//! How much work a query took.

use super::strategy::Strategy;
use crate::engine::{Engine, InstructionSet};
use serde::Serialize;
use std::fmt;
use std::time::Duration;

/// How much work a query took, summed over its threads.
#[derive(Clone, Debug, Serialize)]
pub struct Stats {
    pub(crate) nodes: u64,
    pub(crate) dead_ends: u64,
    pub(crate) solutions: u64,
    pub(crate) memo_hits: u64,
    pub(crate) nodes_by_depth: Vec<u64>,
    #[serde(rename = "seconds", serialize_with = "as_seconds")]
    pub(crate) elapsed: Duration,
    pub(crate) engine: Engine,
    pub(crate) instruction_set: InstructionSet,
    pub(crate) strategy: Strategy,
}

fn as_seconds<S: serde::Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(time.as_secs_f64())
}

impl Stats {
    pub(crate) const fn new(engine: Engine, instruction_set: InstructionSet) -> Self {
        Self {
            nodes: 0,
            dead_ends: 0,
            solutions: 0,
            memo_hits: 0,
            nodes_by_depth: Vec::new(),
            elapsed: Duration::ZERO,
            engine,
            instruction_set,
            strategy: Strategy::DepthFirst,
        }
    }

    /// The options that the search placed, forced moves included, and the decisions and moves of
    /// the other methods.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The nodes at which some item could no longer be covered.
    pub fn dead_ends(&self) -> u64 {
        self.dead_ends
    }

    /// The solutions that were reached one by one. A memoised count reaches only a few.
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    /// The subproblems whose count came from the memo.
    pub fn memo_hits(&self) -> u64 {
        self.memo_hits
    }

    /// The most options that were chosen at once.
    pub fn depth(&self) -> usize {
        self.nodes_by_depth.len()
    }

    /// The depth-first nodes that placed the first option, the second, and so on.
    pub fn nodes_by_depth(&self) -> &[u64] {
        &self.nodes_by_depth
    }

    /// The time on the clock.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The engine that ran; `Auto` only before the first query.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// The instruction set that the engine could use.
    pub fn instruction_set(&self) -> InstructionSet {
        self.instruction_set
    }

    /// The method that settled the query, or that found its latest solution.
    pub fn strategy(&self) -> Strategy {
        self.strategy
    }

    pub(crate) fn clear(&mut self) {
        self.strategy = Strategy::DepthFirst;
        (self.nodes, self.dead_ends, self.solutions, self.memo_hits) = (0, 0, 0, 0);
        self.nodes_by_depth.clear();
    }

    /// Counts a tree that hangs at depth `start`.
    pub(crate) fn add_tree(&mut self, start: usize, nodes_by_depth: &[u64]) {
        self.nodes += nodes_by_depth.iter().sum::<u64>();
        let end = start + nodes_by_depth.len();
        if self.nodes_by_depth.len() < end {
            self.nodes_by_depth.resize(end, 0);
        }
        let totals = &mut self.nodes_by_depth[start..end];
        totals.iter_mut().zip(nodes_by_depth).for_each(|(total, nodes)| *total += nodes);
    }

    pub(crate) fn absorb(&mut self, other: &Self) {
        self.absorb_tree(other);
        self.nodes += other.nodes;
        self.dead_ends += other.dead_ends;
    }

    /// Takes in all but the nodes and the dead ends, which a method reports turn by turn.
    pub(crate) fn absorb_tree(&mut self, other: &Self) {
        let nodes = self.nodes;
        self.add_tree(0, &other.nodes_by_depth);
        self.nodes = nodes;
        if other.strategy != Strategy::DepthFirst {
            self.strategy = other.strategy;
        }
        self.solutions += other.solutions;
        self.memo_hits += other.memo_hits;
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { nodes, dead_ends, memo_hits, engine, instruction_set, .. } = self;
        let (depth, seconds) = (self.depth(), self.elapsed.as_secs_f64());
        write!(f, "{nodes} nodes, {dead_ends} dead ends, {memo_hits} memo hits, depth {depth}, ")?;
        write!(f, "{seconds:.3} s, engine {engine} ({instruction_set}), method {}", self.strategy)
    }
}
