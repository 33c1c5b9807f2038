//! Runs a query on worker threads, while the calling thread receives their solutions, reports
//! progress and writes checkpoints. A worker without a task gets the untried branches nearest to
//! another worker's root.

mod board;
mod worker;

use super::goal::{Ending, Frontier, Goal};
use super::meter::{Halt, Meter};
use super::solver::Search;
use super::task::Task;
use super::{Error, Progress};
use crate::model::{Lists, OptionId};
use board::{Board, HaltOnPanic};
use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};
use worker::Worker;

const PROGRESS_EVERY: Duration = Duration::from_millis(100);
const SHORTEST_TICK: Duration = Duration::from_millis(1);

/// Solutions on their way to the calling thread.
pub(super) type Batch = Lists<OptionId>;

/// What the calling thread does for a query.
pub(super) trait Desk {
    fn receive(&mut self, _batch: &Batch) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Writes the checkpoint.
    fn save(&mut self, _frontier: &Frontier) -> Result<(), Error> {
        Ok(())
    }
}

fn fraction_done(frontier: &Frontier) -> f64 {
    (1.0 - frontier.tasks.iter().map(Task::total_share).sum::<f64>()).clamp(0.0, 1.0)
}

impl Search {
    /// Whether a query needs the calling thread for anything but searching.
    pub(super) fn needs_crew(&self) -> bool {
        self.settings.threads > 1
            || self.settings.on_progress.is_some()
            || self.settings.checkpoint.is_some()
    }

    pub(super) fn run_crew<G: Goal>(
        &mut self,
        frontier: Frontier,
        new_goal: impl Fn(&SyncSender<Batch>) -> G + Sync,
        desk: &mut impl Desk,
    ) -> Result<Ending, Error> {
        let meter = self.begin_query()?.meter;
        desk.save(&frontier)?;
        let threads = self.settings.threads;
        let mut walks: Vec<_> = (0..threads).map(|_| None).collect();
        let new_walk = self.walk_maker()?;
        // Whichever worker gets the first task takes over the engine that is already built.
        let spare = std::sync::Mutex::new(self.walk.take());
        let take_walk =
            || spare.lock().ok().and_then(|mut spare| spare.take()).unwrap_or_else(&new_walk);
        let resumed_fraction = fraction_done(&frontier);
        let board = Board::new(frontier, threads);
        let report_every = self.tick().map(|tick| tick / 2);

        let served = std::thread::scope(|scope| {
            let _guard = HaltOnPanic(&board);
            let (sender, receiver) = sync_channel(2 * threads);
            let mut workers = Vec::new();
            for (id, walk) in walks.iter_mut().enumerate() {
                let (meter, sender) = (meter.pooled(&board.pool), sender.clone());
                let worker =
                    Worker { id, board: &board, givens: &self.givens, meter, report_every };
                let (new_goal, take_walk) = (&new_goal, &take_walk);
                let work = move || worker.run(new_goal(&sender), walk, take_walk);
                match std::thread::Builder::new().spawn_scoped(scope, work) {
                    Ok(handle) => workers.push(handle),
                    Err(cause) if id == 0 => return Err(Error::Thread(cause)),
                    Err(_) => break,
                }
            }
            drop(sender);
            let served = self.serve(&board, receiver, desk, &meter, resumed_fraction);
            if !matches!(served, Ok(None)) {
                board.halt(Halt::Enough);
            }
            for worker in workers {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
            served
        });

        let spare = spare.into_inner().ok().flatten();
        self.walk = walks.into_iter().flatten().chain(spare).reduce(|mut first, mut other| {
            first.stats.absorb(other.sum_up());
            first
        });
        self.end_query(&meter);
        let (satisfied, (frontier, _)) = (served?, board.snapshot());
        desk.save(&frontier)?;
        Ok(Ending { found: frontier.found, halt: satisfied.or(board.halted()) })
    }

    /// How often the calling thread wakes up, if it has anything to do then.
    fn tick(&self) -> Option<Duration> {
        let saving = self.settings.checkpoint.as_ref().map(|checkpoint| checkpoint.every);
        let watching = self.settings.on_progress.as_ref().map(|_| PROGRESS_EVERY);
        saving.or(watching).map(|tick| tick.clamp(SHORTEST_TICK, PROGRESS_EVERY))
    }

    /// The calling thread's part. It ends when the workers do, or when the desk has had enough.
    fn serve(
        &self,
        board: &Board,
        batches: Receiver<Batch>,
        desk: &mut impl Desk,
        meter: &Meter,
        resumed_fraction: f64,
    ) -> Result<Option<Halt>, Error> {
        let (mut saved, mut shown) = (Instant::now(), Instant::now());
        loop {
            match batches.recv_timeout(self.tick().unwrap_or(Duration::MAX)) {
                Ok(batch) if desk.receive(&batch).is_break() => return Ok(Some(Halt::Enough)),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Ok(_) | Err(RecvTimeoutError::Timeout) => {}
            }
            if self
                .settings
                .checkpoint
                .as_ref()
                .is_some_and(|checkpoint| saved.elapsed() >= checkpoint.every)
            {
                desk.save(&board.snapshot().0)?;
                saved = Instant::now();
            }
            if let Some(show) =
                self.settings.on_progress.as_ref().filter(|_| shown.elapsed() >= PROGRESS_EVERY)
            {
                let (frontier, nodes) = board.snapshot();
                let (fraction, elapsed) = (fraction_done(&frontier), meter.started.elapsed());
                show(&Progress {
                    fraction,
                    resumed_fraction,
                    solutions: frontier.found,
                    nodes,
                    elapsed,
                });
                shown = Instant::now();
            }
        }
    }
}
