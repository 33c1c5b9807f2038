//! The record of one run.

use crate::{Count, Engine, Stats, Strategy};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// How a [`Run`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// It counted every solution.
    Finished,
    /// It reached a limit. Its figures are those up to then.
    Unfinished,
    /// The engine or the method cannot take this problem. The figures are all zero.
    Unfit,
}

/// One heuristic on one engine, on one problem with one seed.
// Result files store this form.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub(super) instance: String,
    pub(super) heuristic: String,
    pub(super) engine: Engine,
    pub(super) strategy: String,
    pub(super) seed: u64,
    pub(super) shuffled: bool,
    pub(super) status: Status,
    pub(super) finished: bool,
    pub(super) solutions: Count,
    pub(super) nodes: u64,
    pub(super) dead_ends: u64,
    pub(super) seconds: f64,
    pub(super) nodes_per_second: f64,
    #[serde(rename = "estimate")]
    pub(super) forecast: Option<Forecast>,
    pub(super) nodes_by_depth: Vec<u64>,
}

/// The estimated size of the whole of an unfinished run.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Forecast {
    pub nodes: f64,
    pub seconds: f64,
}

/// What tells a run from the others: its instance, seed, heuristic and engine.
pub(super) type Key = (String, u64, String, Engine);

impl Run {
    /// A run that has not been made.
    pub(super) fn blank((instance, seed, heuristic, engine): Key) -> Self {
        Self {
            instance,
            heuristic,
            engine,
            strategy: Strategy::DepthFirst.to_string(),
            seed,
            shuffled: false,
            status: Status::Unfit,
            finished: false,
            solutions: Count::ZERO,
            nodes: 0,
            dead_ends: 0,
            seconds: 0.0,
            nodes_per_second: 0.0,
            forecast: None,
            nodes_by_depth: Vec::new(),
        }
    }

    pub(super) fn key(&self) -> Key {
        (self.instance.clone(), self.seed, self.heuristic.clone(), self.engine)
    }

    pub(super) fn record(&mut self, status: Status, solutions: Count, stats: &Stats) {
        (self.status, self.finished) = (status, status == Status::Finished);
        self.solutions = solutions;
        (self.nodes, self.dead_ends) = (stats.nodes(), stats.dead_ends());
        self.seconds = stats.elapsed().as_secs_f64();
        self.nodes_per_second = self.nodes as f64 / self.seconds.max(1e-9);
        self.nodes_by_depth = stats.nodes_by_depth().into();
    }

    /// Whether its nodes are those of a search tree. Other methods count other steps.
    pub(super) fn is_depth_first(&self) -> bool {
        self.strategy == Strategy::DepthFirst.to_string()
    }

    /// The name of the problem.
    pub fn instance(&self) -> &str {
        &self.instance
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether the seed shuffled the items and options.
    pub fn is_shuffled(&self) -> bool {
        self.shuffled
    }

    /// The name of the heuristic, or of the search method that ran in its place.
    pub fn heuristic(&self) -> &str {
        &self.heuristic
    }

    /// The engine.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// How it ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The solutions that it found.
    pub fn solutions(&self) -> &Count {
        &self.solutions
    }

    /// The nodes that it visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The nodes at which it could not go on.
    pub fn dead_ends(&self) -> u64 {
        self.dead_ends
    }

    /// The nodes that it visited at each depth.
    pub fn nodes_by_depth(&self) -> &[u64] {
        &self.nodes_by_depth
    }

    /// The time that it took.
    pub fn elapsed(&self) -> Duration {
        Duration::try_from_secs_f64(self.seconds).unwrap_or_default()
    }

    /// Its speed.
    pub fn nodes_per_second(&self) -> f64 {
        self.nodes_per_second
    }

    /// For an unfinished run, the nodes of the whole tree, by random probes. It gives the order of
    /// magnitude, and is roughest for heuristics that learn. `None` if the probes ran out of time,
    /// or plainly missed most of the tree.
    pub fn estimated_nodes(&self) -> Option<f64> {
        self.forecast.map(|forecast| forecast.nodes)
    }

    /// The time that the [estimated nodes](Self::estimated_nodes) take at this run's speed.
    pub fn estimated_seconds(&self) -> Option<f64> {
        self.forecast.map(|forecast| forecast.seconds)
    }
}
