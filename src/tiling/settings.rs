//! Limits and solver settings for work that takes several steps.

use super::error::TilingError;
use super::model::item::Choice;
use crate::platform::Instant;
use crate::{CancelToken, Error, Solver, StopReason};
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// Loops over cells and placements look at the limits after this many steps.
const STRIDE: usize = 1 << 12;

type Configure = dyn Fn(Solver<Choice>) -> Solver<Choice> + Send + Sync;
type Watch = dyn Fn(Solver<Choice>, &mut dyn FnMut(&mut Solver<Choice>)) + Send + Sync;

/// Limits and solver settings for work that takes several steps or searches. The default has no
/// limits. When one is reached, the error is [`TilingError::Stopped`].
///
/// ```
/// use excover::tiling::{Puzzle, Rules, Settings, Shape, TilingError, pentominoes};
/// use std::time::Duration;
///
/// let settings = Settings::default().timeout(Duration::ZERO);
/// let board = Shape::rectangle(6, 10)?.into();
/// let stopped = Puzzle::on_within(&board, &pentominoes(), Rules::default(), &settings);
/// assert!(matches!(stopped, Err(TilingError::Stopped { .. })));
/// # Ok::<(), TilingError>(())
/// ```
#[derive(Clone, Default)]
pub struct Settings {
    timeout: Option<(Instant, Duration)>,
    cancel: Option<CancelToken>,
    max_nodes: Option<u64>,
    configure: Option<Arc<Configure>>,
    watch: Option<Arc<Watch>>,
    nodes: Arc<AtomicU64>,
}

impl Settings {
    /// Stops all work this long from now.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some((Instant::now(), timeout)), ..self }
    }

    /// Stops all work once the token is cancelled.
    #[must_use]
    pub fn cancel_with(self, token: CancelToken) -> Self {
        Self { cancel: Some(token), ..self }
    }

    /// Stops when any one search takes this many nodes.
    #[must_use]
    pub fn max_nodes(self, nodes: u64) -> Self {
        Self { max_nodes: Some(nodes), ..self }
    }

    /// Passes each solver through `configure`, to choose its engine, threads and so on.
    #[must_use]
    pub fn solvers(
        self,
        configure: impl Fn(Solver<Choice>) -> Solver<Choice> + Send + Sync + 'static,
    ) -> Self {
        Self { configure: Some(Arc::new(configure)), ..self }
    }

    /// Hands each solver that counts or lists to `watch`, with the search that it must then run
    /// once. So it can show progress, and read the statistics afterwards.
    #[must_use]
    pub fn watch(
        self,
        watch: impl Fn(Solver<Choice>, &mut dyn FnMut(&mut Solver<Choice>)) + Send + Sync + 'static,
    ) -> Self {
        Self { watch: Some(Arc::new(watch)), ..self }
    }

    /// Runs a query under the [`watch`](Self::watch).
    pub(super) fn watched<T>(
        &self,
        mut solver: Solver<Choice>,
        query: impl FnOnce(&mut Solver<Choice>) -> T,
    ) -> T {
        let Some(watch) = &self.watch else { return query(&mut solver) };
        let (mut query, mut answer) = (Some(query), None);
        watch(solver, &mut |solver| answer = query.take().map(|query| query(solver)));
        answer.expect("the watch runs the search once")
    }

    /// The nodes that random tilings, challenges and packings have taken under these settings.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// A solver with these settings, and the time that is left.
    pub fn apply(&self, solver: Solver<Choice>) -> Solver<Choice> {
        let solver = match &self.configure {
            Some(configure) => configure(solver),
            None => solver,
        };
        self.limit(solver, u64::MAX)
    }

    /// Fails if the token is cancelled or the time is up.
    pub(super) fn check(&self) -> Result<(), TilingError> {
        match self.cancel.as_ref().filter(|token| token.is_cancelled()) {
            Some(token) if !token.has_expired() => Err(StopReason::Cancelled.into()),
            None if self.time_left() != Some(Duration::ZERO) => Ok(()),
            _ => Err(StopReason::Timeout.into()),
        }
    }

    /// For the `step`th round of a tight loop.
    pub(super) fn check_at(&self, step: usize) -> Result<(), TilingError> {
        if step.is_multiple_of(STRIDE) { self.check() } else { Ok(()) }
    }

    fn time_left(&self) -> Option<Duration> {
        self.timeout.map(|(start, timeout)| timeout.saturating_sub(start.elapsed()))
    }

    fn limit(&self, mut solver: Solver<Choice>, nodes: u64) -> Solver<Choice> {
        if let Some(left) = self.time_left() {
            solver = solver.timeout(left);
        }
        if let Some(token) = &self.cancel {
            solver = solver.cancel_with(token.clone());
        }
        match self.max_nodes {
            None if nodes == u64::MAX => solver,
            most => solver.max_nodes(nodes.min(most.unwrap_or(u64::MAX))),
        }
    }

    /// Runs a query, and gives it up with `None` after `nodes` nodes. Hands the solver back.
    pub(super) fn attempt<T>(
        &self,
        solver: Solver<Choice>,
        nodes: u64,
        query: impl FnOnce(&mut Solver<Choice>) -> Result<T, Error>,
    ) -> Result<(Option<T>, Solver<Choice>), TilingError> {
        self.check()?;
        let mut solver = self.limit(solver, nodes);
        let answer = query(&mut solver);
        self.nodes.fetch_add(solver.stats().nodes(), Relaxed);
        let may_give_up = nodes < self.max_nodes.unwrap_or(u64::MAX);
        match answer {
            Err(Error::Stopped(stop)) if may_give_up && stop.reason() == StopReason::MaxNodes => {
                Ok((None, solver))
            }
            answer => Ok((Some(answer?), solver)),
        }
    }

    /// Runs a query to its end.
    pub(super) fn run<T>(
        &self,
        solver: Solver<Choice>,
        query: impl FnOnce(&mut Solver<Choice>) -> Result<T, Error>,
    ) -> Result<T, TilingError> {
        let (answer, _) = self.attempt(solver, u64::MAX, query)?;
        answer.ok_or(StopReason::MaxNodes.into())
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Settings")
            .field("time_left", &self.time_left())
            .field("max_nodes", &self.max_nodes)
            .finish_non_exhaustive()
    }
}
