//! Reports progress and writes checkpoints, when they are due.

use crate::platform::Instant;
use crate::runtime::frontier::{Frontier, proven_solutions};
use crate::solver::config::Config;
use crate::solver::error::Error;
use crate::solver::progress::Progress;
use std::time::Duration;

const PROGRESS_EVERY: Duration = Duration::from_millis(100);
const SHORTEST_TICK: Duration = Duration::from_millis(1);

/// What a query does with its frontier while the threads work on it.
pub(crate) trait Observer {
    /// Writes a checkpoint, if the query has one.
    fn save(&self, _frontier: Frontier) -> Result<(), Error> {
        Ok(())
    }

    /// How far a method has come that has a frontier of its own.
    fn fraction_done(&self) -> f64 {
        0.0
    }
}

impl Observer for () {}

pub(super) fn save_now(
    settings: &Config,
    observer: &dyn Observer,
    frontier: impl FnOnce() -> Frontier,
) -> Result<(), Error> {
    settings.checkpoint.as_ref().map_or(Ok(()), |_| observer.save(frontier()))
}

pub(crate) struct Monitor<'a> {
    settings: &'a Config,
    started: Instant,
    resumed_fraction: f64,
    saved: Instant,
    shown: Instant,
}

/// How often a monitor has to look at the query, if at all.
pub(super) fn interval(settings: &Config) -> Option<Duration> {
    let saving = settings.checkpoint.as_ref().map(|checkpoint| checkpoint.every);
    let watching = settings.on_progress.as_ref().map(|_| PROGRESS_EVERY);
    saving.or(watching).map(|tick| tick.clamp(SHORTEST_TICK, PROGRESS_EVERY))
}

impl<'a> Monitor<'a> {
    pub fn new(settings: &'a Config, started: Instant, resumed_fraction: f64) -> Self {
        let now = Instant::now();
        Self { settings, started, resumed_fraction, saved: now, shown: now }
    }

    /// `snapshot` gives the state of the whole query, and its nodes.
    pub fn tick(
        &mut self,
        observer: &dyn Observer,
        snapshot: impl Fn() -> (Frontier, u64),
    ) -> Result<(), Error> {
        self.save(|| observer.save(snapshot().0))?;
        self.show(|progress| {
            let (frontier, nodes) = snapshot();
            let fraction = frontier.fraction_done().max(observer.fraction_done());
            let solutions = proven_solutions(frontier.stages.as_ref(), frontier.found);
            Progress { fraction, solutions, nodes, ..progress }
        });
        Ok(())
    }

    /// Calls `write` if a checkpoint is due.
    pub fn save(&mut self, write: impl FnOnce() -> Result<(), Error>) -> Result<(), Error> {
        if self.settings.checkpoint.as_ref().is_some_and(|it| self.saved.elapsed() >= it.every) {
            write()?;
            self.saved = Instant::now();
        }
        Ok(())
    }

    /// Shows the progress if that is due. `fill` gets one that has only the times.
    pub fn show(&mut self, fill: impl FnOnce(Progress) -> Progress) {
        if let Some(show) = &self.settings.on_progress
            && self.shown.elapsed() >= PROGRESS_EVERY
        {
            show(&fill(Progress::after(self.started.elapsed(), self.resumed_fraction)));
            self.shown = Instant::now();
        }
    }
}
