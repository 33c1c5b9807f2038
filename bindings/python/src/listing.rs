//! The iterator over solutions.
//!
//! The search runs on a thread of its own, when Python has run out of solutions. It then finds a
//! batch, of one at first and twice as many each time, so that few solutions cost little. Once large
//! batches come quickly, it finds the next while Python takes the last.

use crate::errors::Fault;
use crate::settings::Settings;
use crate::worker::{self, TICK};
use excover::{CancelToken, Solution, Solver};
use pyo3::prelude::*;
use pyo3::types::PyList;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

/// A batch ends once it has this many numbers, unless a single solution is longer.
const MOST_NUMBERS: usize = 1 << 14;

/// Batches of this many solutions are large.
const LARGE_BATCH: usize = 128;

#[derive(Default)]
struct State {
    /// Each solution's length, and then its options.
    numbers: Vec<u32>,
    /// How many more solutions the search may find before it waits.
    wanted: usize,
    has_ended: bool,
    fault: Option<Fault>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
    cancel: CancelToken,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn offer(&self, solution: &Solution<()>, sorted: &mut Vec<u32>) -> ControlFlow<()> {
        sorted.clear();
        sorted.extend(solution.options().iter().map(|option| option.index() as u32));
        sorted.sort_unstable();
        let mut state = self.lock();
        state.numbers.push(sorted.len() as u32);
        state.numbers.extend(&*sorted);
        state.wanted =
            if state.numbers.len() < MOST_NUMBERS { state.wanted.saturating_sub(1) } else { 0 };
        if state.wanted == 0 {
            self.changed.notify_all();
            drop(
                self.changed.wait_while(state, |it| it.wanted == 0 && !self.cancel.is_cancelled()),
            );
        }
        if self.cancel.is_cancelled() { Break(()) } else { Continue(()) }
    }
}

/// Tells Python that the search is over, also if it panics.
struct Ending(Arc<Shared>);

impl Drop for Ending {
    fn drop(&mut self) {
        let mut state = self.0.lock();
        state.has_ended = true;
        if std::thread::panicking() {
            state.fault = Some(Fault::Runtime(worker::BUG.into()));
        }
        self.0.changed.notify_all();
    }
}

type Start = Box<dyn FnOnce() + Send + Sync>;

#[pyclass(module = "excover._native")]
pub struct Listing {
    start: Option<Start>,
    /// The process that has the search's thread. A fork copies everything but threads.
    process: Option<u32>,
    shared: Arc<Shared>,
    ready: Vec<u32>,
    /// How many of those numbers Python has had.
    taken: usize,
    batch: usize,
    names: Py<PyAny>,
}

impl Listing {
    pub fn new(
        solver: Solver<()>,
        settings: &Settings,
        names: Py<PyAny>,
        limit: u64,
        distinct: bool,
    ) -> Self {
        let shared = Arc::<Shared>::default();
        let (solver, theirs) =
            (Mutex::new(settings.configure(solver, &shared.cancel)), shared.clone());
        let search = move || {
            let (ending, mut sorted, mut left) = (Ending(theirs), Vec::new(), limit);
            let mut solver = solver.into_inner().unwrap_or_else(PoisonError::into_inner);
            let offer = |solution: &Solution<()>| {
                left -= 1;
                ending.0.offer(solution, &mut sorted)?;
                if left > 0 { Continue(()) } else { Break(()) }
            };
            let result = match distinct && limit > 0 {
                true => solver.visit_distinct(offer),
                false => solver.visit_up_to(limit, offer),
            };
            ending.0.lock().fault = result.err().map(Fault::from);
        };
        Self {
            start: Some(Box::new(search)),
            process: None,
            shared,
            ready: Vec::new(),
            taken: 0,
            batch: 1,
            names,
        }
    }

    fn is_forked(&self) -> bool {
        self.process.is_some_and(|process| process != std::process::id())
    }

    fn stop(&self) {
        // The lock may have been copied while the search held it.
        if self.is_forked() {
            return;
        }
        self.shared.cancel.cancel();
        drop(self.shared.lock());
        self.shared.changed.notify_all();
    }

    /// Waits a moment for solutions. Tells whether more may come.
    fn fetch(&mut self) -> PyResult<bool> {
        if self.is_forked() {
            let cause = "this iterator's search stayed in the parent of a forked process; \
                         call solutions() again in the child";
            return Err(Fault::Runtime(cause.into()).into());
        }
        let mut state = self.shared.lock();
        let ask = |state: &mut State, batch: &mut usize| {
            (state.wanted, *batch) = (*batch, MOST_NUMBERS.min(2 * *batch));
            self.shared.changed.notify_all();
        };
        if state.wanted == 0 && state.numbers.is_empty() {
            ask(&mut state, &mut self.batch);
        }
        if let Some(start) = self.start.take() {
            self.process = Some(std::process::id());
            worker::spawn(start).inspect_err(|_| state.has_ended = true)?;
        }
        let is_busy = |state: &mut State| state.wanted > 0 && !state.has_ended;
        let waited = self.shared.changed.wait_timeout_while(state, TICK, is_busy);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner).0;
        self.ready.clear();
        self.taken = 0;
        std::mem::swap(&mut state.numbers, &mut self.ready);
        if state.wanted == 0 && self.batch >= LARGE_BATCH {
            ask(&mut state, &mut self.batch);
        }
        if !self.ready.is_empty() || !state.has_ended {
            return Ok(true);
        }
        let fault = state.fault.take();
        drop(state);
        fault.map_or(Ok(false), |fault| Err(fault.into()))
    }
}

#[pymethods]
impl Listing {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        loop {
            if let Some((&length, rest)) = self.ready[self.taken..].split_first() {
                let options = &rest[..length as usize];
                self.taken += 1 + options.len();
                let Ok(names) = self.names.bind(py).cast::<PyList>() else {
                    return PyList::new(py, options).map(Some);
                };
                let named = options.iter().map(|&at| names.get_item(at as usize));
                return PyList::new(py, named.collect::<PyResult<Vec<_>>>()?).map(Some);
            }
            if !py.detach(|| self.fetch())? {
                return Ok(None);
            }
            // Nobody may come back to this iterator, so its search must not run on.
            if let Err(signal) = py.check_signals() {
                self.stop();
                return Err(signal);
            }
        }
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.stop();
    }
}
