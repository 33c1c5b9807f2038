//! The methods that change a solver's settings.

use super::Solver;
use super::config::{Config, Memo, Saving, Symmetry};
use super::progress::Progress;
use super::strategy::Strategy;
use crate::engine::{Engine, InstructionSet};
use crate::heuristic::{Chooser, Heuristic};
use crate::model::{AnyPruner, Pruner};
use crate::platform::CancelToken;
use crate::platform::threads::{MOST_THREADS, or_all_cores};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// Settings. Each applies to every later query.
impl<C> Solver<C> {
    fn with(mut self, change: impl FnOnce(&mut Config)) -> Self {
        change(&mut self.search.settings);
        self
    }

    /// Chooses the engine. The default is [`Engine::Auto`]; any other runs only its own search.
    #[must_use]
    pub fn engine(mut self, engine: Engine) -> Self {
        self.search.walk = None;
        self.with(|settings| settings.engine = engine)
    }

    /// Caps the instruction set, as `EXCOVER_SIMD` does.
    #[must_use]
    pub fn instruction_set(mut self, cap: InstructionSet) -> Self {
        self.search.walk = None;
        self.with(|settings| settings.instruction_set = cap)
    }

    /// Chooses the heuristic, and so a depth-first search without other methods. The default is
    /// [`Adaptive`](crate::heuristic::Adaptive).
    #[must_use]
    pub fn heuristic(self, heuristic: impl Heuristic) -> Self {
        self.with(|settings| settings.heuristic = Some(<dyn Chooser>::boxed(heuristic).into()))
    }

    /// Considers only the solutions that a rule of your own allows, besides any earlier rule.
    /// Checkpoints and parts record
    /// only that there was a rule, so set the same one wherever they are resumed or counted.
    #[must_use]
    pub fn pruner(mut self, pruner: impl Pruner) -> Self {
        self.search.kept = Default::default();
        self.with(|settings| {
            settings.pruner = Some(<dyn AnyPruner>::and(settings.pruner.as_deref(), pruner))
        })
    }

    /// Chooses the search methods. The default is [`Strategy::Auto`]. A query that the method cannot
    /// answer, or a setting that it cannot follow, is refused with [`Error::Settings`](crate::Error).
    #[must_use]
    pub fn strategy(self, strategy: Strategy) -> Self {
        self.with(|settings| settings.strategy = strategy)
    }

    /// Searches on this many threads (at most 1024), or on every core for 0. The default is 1.
    ///
    /// With several, solutions come in no fixed order. Sampling, estimating, splitting and the
    /// iterators always use one.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        let threads = or_all_cores(threads);
        self.with(|settings| settings.threads = threads.min(MOST_THREADS))
    }

    /// Seeds sampling, estimating, splitting, restarts and local search. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        self.with(|settings| settings.seed = seed)
    }

    /// Chooses whether counting and visiting remember subproblems. The default is [`Memo::Auto`].
    #[must_use]
    pub fn memo(self, memo: Memo) -> Self {
        self.with(|settings| settings.memo = memo)
    }

    /// Chooses whether counting uses the problem's symmetries. The default is [`Symmetry::Auto`].
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        self.with(|settings| settings.symmetry = symmetry)
    }

    /// Limits the memo, and the nogoods of learning, to this many bytes for all threads together.
    /// The default is 1 GiB, or half of a container's limit if that is less. They also stop growing
    /// when the system has no more. A full memo forgets, which makes a count slower and never wrong.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.search.kept = Default::default();
        self.with(|settings| settings.memory = bytes)
    }

    /// Stops each query after this long.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        self.with(|settings| settings.limits.timeout = Some(timeout))
    }

    /// Stops each query at the first branch after this many nodes. On one thread, that is the same
    /// place in every run.
    #[must_use]
    pub fn max_nodes(self, nodes: u64) -> Self {
        self.with(|settings| settings.limits.max_nodes = Some(nodes))
    }

    /// Stops each query once the token is cancelled.
    #[must_use]
    pub fn cancel_with(self, token: CancelToken) -> Self {
        self.with(|settings| settings.limits.cancel = Some(token))
    }

    /// Calls `show` about ten times a second, on the calling thread, during the queries that can use
    /// [`threads`](Self::threads).
    #[must_use]
    pub fn on_progress(self, show: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.with(|settings| settings.on_progress = Some(Arc::new(show)))
    }

    /// Has [`count`](Self::count) and [`best`](Self::best) save their state at `path`: this often,
    /// and when they stop or finish. If the file exists, they resume from it, whatever the engine,
    /// heuristic, thread count or CPU. Other queries then fail with [`Error::CannotResume`](crate::Error).
    #[must_use]
    pub fn checkpoint(self, path: impl Into<PathBuf>, every: Duration) -> Self {
        self.with(|settings| settings.checkpoint = Some(Saving { path: path.into(), every }))
    }
}
