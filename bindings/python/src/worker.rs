//! Runs a query on a thread of its own, so that Python's thread is free to notice Ctrl-C.

use crate::errors::Fault;
use excover::{CancelToken, Count, Progress};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

/// How long Python's thread waits before it looks for signals.
pub const TICK: Duration = Duration::from_millis(10);

/// The main thread's stack on Linux, which the library is tested with.
const STACK_BYTES: usize = 8 << 20;

pub const BUG: &str = "the search failed; this is a bug in excover";

/// The fields of the package's `Progress`.
pub struct Figures {
    pub fraction: f64,
    pub solutions: Count,
    pub nodes: u64,
    pub seconds: f64,
    pub cost: Option<i128>,
    pub bound: Option<i128>,
}

impl From<&Progress> for Figures {
    fn from(now: &Progress) -> Self {
        Self {
            fraction: now.fraction(),
            solutions: now.solutions().clone(),
            nodes: now.nodes(),
            seconds: now.elapsed().as_secs_f64(),
            cost: now.cost(),
            bound: now.bound(),
        }
    }
}

/// What a query tells while it runs.
pub enum News {
    Progress(Figures),
    /// A cheaper solution's options, its cost, and a lower bound.
    Better(Vec<usize>, i128, i128),
}

/// A query's end of the line to Python's thread.
#[derive(Clone)]
pub struct Line {
    pub cancel: CancelToken,
    /// `None` says that the result is ready.
    sender: Sender<Option<News>>,
}

impl Line {
    pub fn tell(&self, news: News) {
        // After Ctrl-C nobody listens.
        _ = self.sender.send(Some(news));
    }
}

/// Stops a query when its caller goes, for whatever reason.
struct CancelOnDrop(CancelToken);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

pub fn spawn(work: impl FnOnce() + Send + 'static) -> PyResult<()> {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?;
    Ok(())
}

/// An exception from a signal or from `hear` cancels the query. Only one that `saves` its state as
/// it stops is then waited for.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    saves: bool,
    query: impl FnOnce(&Line) -> Result<T, Fault> + Send + 'static,
    mut hear: impl FnMut(News) -> PyResult<()>,
) -> PyResult<T> {
    let (guard, (sender, mut news)) = (CancelOnDrop(CancelToken::new()), mpsc::channel());
    let (line, (deliver, result)) = (Line { cancel: guard.0.clone(), sender }, mpsc::channel());
    spawn(move || {
        _ = deliver.send(query(&line));
        _ = line.sender.send(None);
    })?;
    loop {
        let news = &mut news;
        let heard = match py.detach(move || news.recv_timeout(TICK)) {
            Ok(Some(news)) => hear(news),
            Err(RecvTimeoutError::Timeout) => Ok(()),
            Ok(None) | Err(RecvTimeoutError::Disconnected) => {
                return Ok(result.try_recv().map_err(|_| PyRuntimeError::new_err(BUG))??);
            }
        };
        if let Err(exception) = heard.and_then(|()| py.check_signals()) {
            drop(guard);
            if saves && let Ok(Err(fault @ Fault::System(_))) = py.detach(move || result.recv()) {
                return Err(fault.into());
            }
            return Err(exception);
        }
    }
}
