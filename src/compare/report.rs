//! What a comparison found.

use crate::{Count, Engine, Stats};
use serde::Serialize;
use std::time::Duration;

/// The runs of a [`Comparison`](super::Comparison).
///
/// It displays as a table, and serialises as `{"version":1,"counts_agree":true,"runs":[..]}`.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    version: u32,
    counts_agree: bool,
    runs: Vec<Run>,
}

impl FromIterator<Run> for Report {
    fn from_iter<T: IntoIterator<Item = Run>>(runs: T) -> Self {
        let runs: Vec<Run> = runs.into_iter().collect();
        let most = runs.iter().map(Run::solutions).max();
        let counts_agree = finished(&runs).all(|run| Some(run.solutions()) == most);
        Self { version: 1, counts_agree, runs }
    }
}

impl Report {
    /// Every run, heuristic by heuristic.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// Whether all finished runs counted the same, and no unfinished one counted more.
    pub fn counts_agree(&self) -> bool {
        self.counts_agree
    }

    /// The finished run that took the least time.
    pub fn fastest(&self) -> Option<&Run> {
        finished(&self.runs).min_by_key(|run| run.elapsed)
    }

    pub(super) fn is_fastest(&self, run: &Run) -> bool {
        self.fastest().is_some_and(|fastest| std::ptr::eq(fastest, run))
    }
}

pub(super) fn finished(runs: &[Run]) -> impl Iterator<Item = &Run> {
    runs.iter().filter(|run| run.status == Status::Finished)
}

/// How a [`Run`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// It counted every solution.
    Finished,
    /// It reached a limit. Its figures are those up to then.
    Unfinished,
    /// The engine cannot take this problem. The figures are all zero.
    Unfit,
}

/// One heuristic on one engine.
#[derive(Clone, Debug, Serialize)]
pub struct Run {
    heuristic: String,
    engine: Engine,
    status: Status,
    solutions: Count,
    nodes: u64,
    dead_ends: u64,
    #[serde(rename = "seconds", serialize_with = "crate::solver::as_seconds")]
    elapsed: Duration,
    nodes_per_second: f64,
    #[serde(rename = "estimate")]
    pub(super) forecast: Option<Forecast>,
    nodes_by_depth: Vec<u64>,
}

/// The estimated size of the whole of an unfinished run.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Forecast {
    pub nodes: f64,
    pub seconds: f64,
}

impl Run {
    pub(super) fn unfit(heuristic: &str, engine: Engine) -> Self {
        Self {
            heuristic: heuristic.into(),
            engine,
            status: Status::Unfit,
            solutions: Count::ZERO,
            nodes: 0,
            dead_ends: 0,
            elapsed: Duration::ZERO,
            nodes_per_second: 0.0,
            forecast: None,
            nodes_by_depth: Vec::new(),
        }
    }

    pub(super) fn record(&mut self, status: Status, solutions: Count, stats: &Stats) {
        (self.status, self.solutions) = (status, solutions);
        (self.nodes, self.dead_ends) = (stats.nodes(), stats.dead_ends());
        self.elapsed = stats.elapsed();
        self.nodes_per_second = self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-9);
        self.nodes_by_depth = stats.nodes_by_depth().into();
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
        self.elapsed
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

#[cfg(test)]
mod tests {
    use super::*;

    fn report(runs: &[(Status, u64)]) -> Report {
        let run = |&(status, count): &(Status, u64)| Run {
            status,
            solutions: count.into(),
            ..Run::unfit("h", Engine::Links)
        };
        runs.iter().map(run).collect()
    }

    #[test]
    fn a_wrong_count_is_noticed() {
        use Status::*;
        assert!(
            report(&[(Finished, 5), (Unfinished, 3), (Unfit, 0), (Finished, 5)]).counts_agree()
        );
        assert!(!report(&[(Finished, 5), (Unfinished, 6)]).counts_agree());
        let wrong = report(&[(Finished, 5), (Finished, 4)]);
        assert!(!wrong.counts_agree());
        assert!(wrong.to_string().contains("DISAGREE"));
    }
}
