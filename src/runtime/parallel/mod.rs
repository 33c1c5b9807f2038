//! Pursues a goal through a frontier's tasks, on the calling thread or on workers.
//!
//! With workers, the calling thread receives their solutions, reports progress and writes
//! checkpoints. A worker without a task gets the untried branches nearest to another worker's root.

mod monitor;
mod queue;
mod worker;

use super::frontier::Frontier;
use super::goal::{Ending, Goal, pursue_to_end};
use super::meter::Halt;
use super::task::{Givens, Task};
use crate::model::{Lists, OptionId};
use crate::platform::threads::{OnPanic, run_beside};
use crate::solver::error::Error;
use crate::solver::query::Query;
use queue::WorkQueue;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;
use worker::Worker;

pub(crate) use monitor::{Monitor, Observer};

/// Solutions on their way to the calling thread.
pub(crate) type Batch = Lists<OptionId>;

impl Query<'_> {
    /// Pursues a goal on as many threads as the settings allow.
    pub fn pursue<G: Goal>(
        &mut self,
        new_goal: impl Fn() -> G + Sync,
        frontier: Frontier,
        observer: &dyn Observer,
    ) -> Result<Ending, Error> {
        if self.plan.threads == 1 {
            return self.pursue_alone(&mut new_goal(), frontier, observer);
        }
        self.pursue_on_workers(|_| new_goal(), frontier, observer, |_| ControlFlow::Continue(()))
    }

    /// Pursues a goal on the calling thread.
    pub fn pursue_alone(
        &mut self,
        goal: &mut impl Goal,
        frontier: Frontier,
        observer: &dyn Observer,
    ) -> Result<Ending, Error> {
        let confined = frontier.confine(self.givens);
        let givens = confined.as_ref().unwrap_or(self.givens);
        let Some(interval) = monitor::interval(self.settings) else {
            return Ok(self.pursue_unwatched(goal, frontier, givens));
        };
        monitor::save_now(self.settings, observer, || frontier.clone())?;
        let mut monitor = Monitor::new(self.settings, self.meter.started, frontier.fraction_done());
        let (queue, mut watched) = (WorkQueue::new(frontier, 1, 0), Ok(()));
        let (meter, report_every) = (&mut self.meter, Some(interval / 2));
        let mut worker = Worker { id: 0, queue: &queue, givens, meter, report_every };
        while let Some(task) = queue.next_task(0) {
            worker.work_on(task, goal, self.walk, &mut || {
                watched = monitor.tick(observer, || queue.snapshot());
                if watched.is_ok() { Ok(()) } else { Err(Halt::Aborted) }
            });
        }
        watched.and_then(|()| finish(&queue, observer, None))
    }

    /// A query of a few microseconds cannot afford a queue.
    fn pursue_unwatched(
        &mut self,
        goal: &mut impl Goal,
        Frontier { mut found, mut tasks, .. }: Frontier,
        givens: &Givens,
    ) -> Ending {
        while let Some(task) = Task::pop_subtree(&mut tasks) {
            self.walk.start(givens, task);
            goal.begin_task();
            let halt = pursue_to_end(goal, self.walk, &mut self.meter).err();
            found += &self.walk.weigh(goal.found());
            if halt.is_some() {
                return Ending { found, halt };
            }
        }
        Ending { found, halt: None }
    }

    /// Pursues a goal on worker threads. `receive` gets what they send, until it breaks.
    pub fn pursue_on_workers<G: Goal>(
        &mut self,
        new_goal: impl Fn(SyncSender<Batch>) -> G + Sync,
        frontier: Frontier,
        observer: &dyn Observer,
        mut receive: impl FnMut(&Batch) -> ControlFlow<()>,
    ) -> Result<Ending, Error> {
        monitor::save_now(self.settings, observer, || frontier.clone())?;
        let (settings, confined) = (self.settings, frontier.confine(self.givens));
        let givens = confined.as_ref().unwrap_or(self.givens);
        let mut monitor = Monitor::new(settings, self.meter.started, frontier.fraction_done());
        let queue = &WorkQueue::new(frontier, self.plan.threads, self.walk.stats.nodes);
        let (interval, new_walk) = (monitor::interval(settings), self.walk.maker());
        let chooser = self.walk.chooser();
        // Whichever worker gets the first task takes over the engine that is already built.
        let spare = Mutex::new(Some(&mut *self.walk));
        // The channel closes when the last worker ends, so each keeps its sender until then.
        let work = |id, sender: SyncSender<Batch>| {
            let _guard = OnPanic(|| queue.halt(Halt::Aborted));
            let (mut task, mut own) = (Some(queue.next_task(id)?), None);
            let walk = match spare.lock().ok().and_then(|mut spare| spare.take()) {
                Some(walk) => walk,
                None => own.insert(new_walk(chooser.boxed_clone())),
            };
            let meter = &mut self.meter.pooled(&queue.pool, walk.stats.nodes);
            let report_every = interval.map(|interval| interval / 2);
            let (mut worker, mut goal) =
                (Worker { id, queue, givens, meter, report_every }, new_goal(sender.clone()));
            while let Some(task) = task.take().or_else(|| queue.next_task(id)) {
                worker.work_on(task, &mut goal, walk, &mut || Ok(()));
            }
            own
        };
        let (sender, batches) = sync_channel(2 * self.plan.threads);
        let senders = std::iter::repeat_n(sender, self.plan.threads).enumerate();
        let jobs = senders.map(|(id, sender)| move || work(id, sender));
        let (walks, served) = run_beside(jobs, move |started| {
            let _guard = OnPanic(|| queue.halt(Halt::Aborted));
            started.map_err(Error::Thread)?;
            let served = loop {
                match batches.recv_timeout(interval.unwrap_or(Duration::MAX)) {
                    Ok(batch) if receive(&batch).is_break() => break Ok(Some(Halt::Satisfied)),
                    Err(RecvTimeoutError::Disconnected) => return Ok(None),
                    Ok(_) | Err(RecvTimeoutError::Timeout) => {}
                }
                if let Err(error) = monitor.tick(observer, || queue.snapshot()) {
                    break Err(error);
                }
            };
            queue.halt(Halt::Aborted);
            served
        });
        walks.into_iter().flatten().for_each(|mut walk| self.walk.stats.absorb(walk.sum_up()));
        finish(queue, observer, served?)
    }
}

fn finish(
    queue: &WorkQueue,
    observer: &dyn Observer,
    satisfied: Option<Halt>,
) -> Result<Ending, Error> {
    let frontier = queue.snapshot().0;
    let (found, halt) = (frontier.found.clone(), satisfied.or(queue.halted()));
    assert!(halt.is_some() || frontier.tasks.is_empty(), "a search ends only when no task is left");
    observer.save(frontier)?;
    Ok(Ending { found, halt })
}
