//! What a method is built from.

use super::meter::Meter;
use super::plan::Plan;
use super::task::Givens;
use crate::engine::{Engine, Lookahead, Residual, Simd};
use crate::heuristic::{Adaptive, Chooser};
use crate::methods::depth_first::walk::Walk;
use crate::model::{AnyPruner, Matrix};
use crate::proof::{Log, Path};
use std::sync::Arc;

/// A problem, and how to search it. It borrows nothing, so a method can keep it.
#[derive(Clone)]
pub(crate) struct Setup {
    pub matrix: Arc<Matrix>,
    pub givens: Arc<Givens>,
    pub engine: Engine,
    pub simd: Simd,
    pub chooser: Arc<dyn Chooser>,
    pub pruner: Option<Arc<dyn AnyPruner>>,
    pub log: Option<Log>,
    pub plan: Plan,
    /// The query's clock and token, for steps that are too long to wait for the end of a turn.
    pub meter: Meter,
}

impl Setup {
    /// The same for what is left of the problem, as a matrix of its own.
    pub fn for_residual(&self, residual: &Residual) -> Self {
        let matrix = &residual.matrix;
        Self {
            log: self.log.as_ref().map(|log| log.for_residual(&self.matrix, residual)),
            matrix: matrix.clone(),
            givens: Arc::default(),
            engine: Engine::Auto.resolve(matrix).unwrap_or(Engine::Cells),
            chooser: Arc::new(Adaptive::default()),
            ..self.clone()
        }
    }

    pub fn with_memory(&self, memory: usize) -> Self {
        Self { plan: Plan { memory, ..self.plan }, ..self.clone() }
    }

    /// A walk that follows the heuristic to the letter.
    pub fn plain_walk(&self) -> Walk {
        let mut walk = Walk::new(&self.matrix, self.engine, self.simd);
        walk.begin_query(self.chooser.boxed_clone());
        walk.proof = self.log.as_ref().map(Path::new);
        walk.pruner = self.pruner.as_ref().map(|pruner| pruner.boxed_clone());
        walk
    }

    /// A walk that takes the short cuts that the plan allows.
    pub fn walk(&self) -> Walk {
        let mut walk = self.plain_walk();
        walk.yields_to_endgame = self.plan.reorders;
        walk.lookahead = self.plan.reorders.then(Lookahead::new);
        walk
    }

    /// A walk on the sparse engine, which is the quickest to build.
    pub fn sparse_walk(&self) -> Walk {
        Walk::new(&self.matrix, Engine::Cells, self.simd)
    }

    pub fn entries(&self) -> u64 {
        self.matrix.rows().values().len() as u64
    }
}
