//! How far a query has come: what threads share, and what a checkpoint holds.

use super::task::{Givens, Task};
use crate::model::{Count, ItemId};
use serde::{Deserialize, Serialize};

/// What is found, and what is left to search.
#[derive(Clone, Debug)]
pub(crate) struct Frontier {
    pub found: Count,
    pub tasks: Vec<Task>,
    /// If there are stages, the other two fields describe the current one alone.
    pub stages: Option<Stages>,
}

/// Independent parts of a problem, which are searched one after the other.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stages {
    /// The product of the finished stages' counts.
    pub factor: Count,
    /// The primary items of the current stage and of those to come, each list ascending.
    pub items: Vec<Vec<ItemId>>,
}

impl Frontier {
    pub fn new(tasks: Vec<Task>) -> Self {
        Self { found: Count::ZERO, tasks, stages: None }
    }

    pub fn root() -> Self {
        Self::new(vec![Task::ROOT])
    }

    pub fn is_weighted(&self) -> bool {
        self.tasks.iter().any(Task::is_weighted)
    }

    /// The givens for its tasks.
    pub fn confine(&self, givens: &Givens) -> Option<Givens> {
        let scope = Some(self.stages.as_ref()?.items.first()?.clone());
        Some(Givens { scope, ..givens.clone() })
    }

    /// The finished share of the tree, if all branches were equally large.
    pub fn fraction_done(&self) -> f64 {
        (1.0 - self.tasks.iter().map(Task::total_share).sum::<f64>()).clamp(0.0, 1.0)
    }
}

impl Stages {
    pub fn is_valid(&self) -> bool {
        !self.items.is_empty() && self.items.iter().all(|items| items.is_sorted())
    }
}

/// The solutions of the whole problem that `found` in the current stage prove to exist.
pub(crate) fn proven_solutions(stages: Option<&Stages>, found: Count) -> Count {
    match stages {
        None => found,
        Some(Stages { factor, items }) if items.len() == 1 => found * factor,
        Some(_) => Count::ZERO,
    }
}
