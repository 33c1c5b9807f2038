//! How a solver searches.

use super::progress::Progress;
use super::strategy::Strategy;
use crate::engine::{Engine, InstructionSet};
use crate::heuristic::{Adaptive, Chooser};
use crate::model::{AnyPruner, OptionId, Options};
use crate::proof::{Log, Proof};
use crate::runtime::meter::Limits;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// Whether counting remembers subproblems and multiplies over independent components. Unless it is
/// `Off`, visiting also replays small subproblems where that pays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Memo {
    /// As far as it pays, which is watched during the count.
    #[default]
    Auto,
    /// At every node.
    On,
    /// Never: the whole tree is searched.
    Off,
}

/// Whether counting uses the problem's symmetries. The count is the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Where it pays, unless the [`Memo`] is off. A short count never looks for any.
    #[default]
    Auto,
    /// From the start, and at every node that has some left.
    On,
    /// Never.
    Off,
}

/// Where and how often a checkpoint is written.
#[derive(Clone, Debug)]
pub(crate) struct Saving {
    pub path: PathBuf,
    pub every: Duration,
}

/// A limit that is meant for caches is not to keep a query from returning its solutions.
const LEAST_RESULT_BYTES: usize = 64 << 20;

type ProgressCallback = dyn Fn(&Progress) + Send + Sync;

#[derive(Clone)]
pub(crate) struct Config {
    pub engine: Engine,
    pub instruction_set: InstructionSet,
    /// `None` unless the user has named one.
    pub heuristic: Option<Arc<dyn Chooser>>,
    pub pruner: Option<Arc<dyn AnyPruner>>,
    pub strategy: Strategy,
    pub threads: usize,
    pub seed: u64,
    pub memo: Memo,
    pub symmetry: Symmetry,
    pub memory: usize,
    pub limits: Limits,
    pub on_progress: Option<Arc<ProgressCallback>>,
    pub checkpoint: Option<Saving>,
    /// For `best`: the gap at which it may stop, and a solution to improve on unless this is empty.
    pub gap: f64,
    pub start: Vec<OptionId>,
    /// Also for `best`: the options to keep as many of as the cost allows.
    pub near: Vec<OptionId>,
    /// Where proofs go. A query that writes one has the open `log` in its place.
    pub proof: Option<Proof>,
    pub log: Option<Log>,
    /// The options' positions in a file, and the number of all positions.
    pub positions: Option<(Arc<Options<usize>>, usize)>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            instruction_set: InstructionSet::UNCAPPED,
            heuristic: None,
            pruner: None,
            strategy: Strategy::Auto,
            threads: 1,
            seed: 0,
            memo: Memo::Auto,
            symmetry: Symmetry::Auto,
            memory: crate::platform::memory::cache_bytes(),
            limits: Limits::default(),
            on_progress: None,
            checkpoint: None,
            gap: 0.0,
            start: Vec::new(),
            near: Vec::new(),
            proof: None,
            log: None,
            positions: None,
        }
    }
}

impl Config {
    pub fn write_to(&mut self, log: &Log) {
        (self.proof, self.log) = (None, Some(log.clone()));
    }

    /// Fits the pruner to a matrix whose option `k` stands for `originals[k]`.
    pub fn renumber_pruner(&mut self, originals: &[OptionId]) {
        let renumbered = self.pruner.take().map(|pruner| pruner.renumbered(&[], originals));
        self.pruner = renumbered.map(|pruner| <dyn AnyPruner>::and(None, pruner));
    }

    /// The most options in all the solutions that a query returns. Each is held twice on its way.
    pub fn most_options_held(&self) -> usize {
        self.memory.max(LEAST_RESULT_BYTES) / (2 * size_of::<OptionId>())
    }

    /// The most different totals in a count by cost. Each is held twice, in maps that have spare room.
    pub fn most_totals(&self) -> usize {
        self.memory.max(LEAST_RESULT_BYTES) / (4 * size_of::<(i128, crate::Count)>())
    }

    /// The heuristic that the search really uses.
    pub fn chooser(&self) -> Box<dyn Chooser> {
        self.heuristic
            .as_ref()
            .map_or_else(|| Box::new(Adaptive::default()) as _, |it| it.boxed_clone())
    }
}
