//! The tasks of one query, shared by its threads.
//!
//! Invariant: the finished count, the waiting tasks and the workers' latest reports always add up to the
//! whole query. A checkpoint is therefore a copy of the queue, and stops no thread.

use crate::model::Count;
use crate::runtime::frontier::{Frontier, Stages};
use crate::runtime::meter::{Halt, Pool};
use crate::runtime::task::Task;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

/// What a worker has found in its task, and what it has left.
#[derive(Clone, Default)]
pub(super) struct Report {
    pub found: Count,
    pub remaining: Option<Task>,
    /// The worker's nodes in all its tasks.
    pub nodes: u64,
}

struct State {
    finished: Count,
    queue: Vec<Task>,
    reports: Vec<Report>,
    waiting: usize,
    halt: Option<Halt>,
}

pub(super) struct WorkQueue {
    state: Mutex<State>,
    changed: Condvar,
    /// The waiting workers for whom the queue has nothing. Read without the lock.
    idle: AtomicUsize,
    stages: Option<Stages>,
    pub pool: Arc<Pool>,
}

impl WorkQueue {
    /// The query has had so many `nodes` before.
    pub fn new(Frontier { found, tasks, stages }: Frontier, workers: usize, nodes: u64) -> Self {
        let reports = vec![Report::default(); workers];
        let state = State { finished: found, queue: tasks, reports, waiting: 0, halt: None };
        Self {
            state: state.into(),
            changed: Condvar::new(),
            idle: 0.into(),
            stages,
            pool: Pool { nodes: nodes.into(), halted: false.into() }.into(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note_idle(&self, state: &State) {
        self.idle.store(state.waiting.saturating_sub(state.queue.len()), Relaxed);
    }

    pub fn has_idle_worker(&self) -> bool {
        self.idle.load(Relaxed) > 0
    }

    /// Waits for a task. Returns `None` once the query is over.
    pub fn next_task(&self, worker: usize) -> Option<Task> {
        let mut state = self.lock();
        while state.halt.is_none() {
            if let Some(task) = Task::pop_subtree(&mut state.queue) {
                state.reports[worker].remaining = Some(task.clone());
                self.note_idle(&state);
                if !state.queue.is_empty() {
                    self.changed.notify_one();
                }
                return Some(task);
            }
            if state.reports.iter().all(|report| report.remaining.is_none()) {
                self.changed.notify_all();
                break;
            }
            state.waiting += 1;
            self.note_idle(&state);
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.waiting -= 1;
        }
        None
    }

    /// Replaces a worker's report. `shared` is work that the report no longer covers.
    pub fn report(&self, worker: usize, mut report: Report, shared: Option<Task>) {
        let mut state = self.lock();
        if report.remaining.is_none() {
            state.finished += &std::mem::take(&mut report.found);
        }
        state.reports[worker] = report;
        if let Some(shared) = shared {
            state.queue.push(shared);
            self.note_idle(&state);
            self.changed.notify_one();
        }
    }

    /// Ends the query for every thread. The first reason stands.
    pub fn halt(&self, halt: Halt) {
        self.lock().halt.get_or_insert(halt);
        self.pool.halted.store(true, Relaxed);
        self.changed.notify_all();
    }

    pub fn halted(&self) -> Option<Halt> {
        self.lock().halt
    }

    /// The state of the whole query, and its nodes.
    pub fn snapshot(&self) -> (Frontier, u64) {
        let state = self.lock();
        let found =
            state.reports.iter().fold(state.finished.clone(), |sum, report| sum + &report.found);
        let running = state.reports.iter().filter_map(|report| report.remaining.as_ref());
        let tasks = state.queue.iter().chain(running).cloned().collect();
        (
            Frontier { found, tasks, stages: self.stages.clone() },
            state.reports.iter().map(|report| report.nodes).sum(),
        )
    }
}
