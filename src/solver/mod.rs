//! What a user can ask: the solver, its settings and its results, with a file for each query.

pub(crate) mod assumptions;
mod best;
pub(crate) mod config;
mod configure;
pub(crate) mod count;
pub(crate) mod distinct;
mod enumerate;
pub(crate) mod error;
pub(crate) mod estimate;
pub(crate) mod progress;
mod prove;
pub(crate) mod query;
mod sample;
mod settings;
mod stand_in;
pub(crate) mod stats;
pub(crate) mod strategy;
mod trace;

pub use crate::runtime::meter::StopReason;
pub use best::Best;
pub use config::{Memo, Symmetry};
pub use enumerate::{Change, IntoSolutions, Uniqueness};
pub use error::{Error, Stopped};
pub use estimate::{Estimate, Spread};
pub use progress::Progress;
pub use settings::Settings;
pub use stats::Stats;
pub use strategy::Strategy;
pub use trace::{Step, Trace};

use crate::engine::Residual;
use crate::model::{OptionId, Options, Problem};
use config::Config;
use query::Search;
use std::fmt;
use std::sync::Arc;

/// Answers questions about a [`Problem`].
///
/// A solver shares the problem's data, and keeps its engine from one query to the next. For many
/// small queries, reuse one solver and change its [assumptions](Self::assume). It gives the same
/// answer when asked again, also after a query was stopped. Only under assumptions may it come upon
/// other solutions first, since it keeps what it has learnt from earlier queries.
///
/// ```
/// use excover::{Builder, Solver};
///
/// let mut builder = Builder::new();
/// builder.primary(["soup", "fish"]);
/// builder.option("soup", ["soup"]);
/// builder.option("fish", ["fish"]);
/// let both = builder.option("fish soup", ["soup", "fish"]).id();
/// let mut solver = Solver::new(&builder.build()?);
///
/// assert_eq!(solver.count()?, 2);
/// let solution = solver.forbid([both]).first()?.unwrap();
/// assert_eq!(solution.options().len(), 2);
/// # Ok::<(), excover::Error>(())
/// ```
pub struct Solver<C> {
    pub(crate) source: Arc<Options<C>>,
    pub(crate) search: Search,
}

impl<C> Solver<C> {
    /// A solver with the default settings: one thread and no limits.
    pub fn new<I>(problem: &Problem<I, C>) -> Self {
        let mut solver = Self::of_options(problem.shared_options().clone());
        solver.search.settings.pruner = problem.pruner().cloned();
        solver
    }

    fn of_options(source: Arc<Options<C>>) -> Self {
        let search = Search::new(source.matrix.clone(), Config::default(), Default::default());
        Self { source, search }
    }

    /// From now on, considers only solutions that contain these options. It replaces the earlier
    /// assumptions. Assumptions that clash leave no solution.
    pub fn assume(&mut self, options: impl IntoIterator<Item = OptionId>) -> &mut Self {
        self.search.givens.assumed.clear();
        self.search.givens.assumed.extend(options);
        self
    }

    /// From now on, considers only solutions without these options. It replaces the earlier list.
    pub fn forbid(&mut self, options: impl IntoIterator<Item = OptionId>) -> &mut Self {
        self.search.givens.forbidden.clear();
        self.search.givens.forbidden.extend(options);
        self
    }

    /// The work that the latest query took.
    pub fn stats(&self) -> &Stats {
        self.search.stats()
    }
}

impl Solver<OptionId> {
    /// A solver whose choices are the ids that the options have outside the residual.
    pub(crate) fn of_residual(Residual { matrix, options, .. }: &Residual) -> Self {
        Self::of_options(Options { matrix: matrix.clone(), choices: options.clone() }.into())
    }
}

/// A clone has the same settings and assumptions, and an engine of its own.
impl<C> Clone for Solver<C> {
    fn clone(&self) -> Self {
        let Search { matrix, settings, givens, .. } = &self.search;
        let search = Search::new(matrix.clone(), settings.clone(), givens.clone());
        Self { source: self.source.clone(), search }
    }
}

impl<C> fmt::Debug for Solver<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Config { engine, threads, memo, limits, .. } = &self.search.settings;
        f.debug_struct("Solver")
            .field("engine", engine)
            .field("threads", threads)
            .field("memo", memo)
            .field("limits", limits)
            .field("givens", &self.search.givens)
            .finish_non_exhaustive()
    }
}
