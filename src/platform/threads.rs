//! The one way in which the library runs threads.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

/// More threads than this only cost memory.
pub(crate) const MOST_THREADS: usize = 1024;

/// Wherever the library takes a number of threads, 0 means one for each core. A browser has one.
pub(crate) fn or_all_cores(threads: usize) -> usize {
    match threads {
        _ if cfg!(target_family = "wasm") => 1,
        0 => thread::available_parallelism().map_or(1, usize::from),
        _ => threads,
    }
}

/// Runs each job on a thread of its own, and `meanwhile` on the calling thread. Returns all their
/// results once they have ended, and passes on a panic.
///
/// If the system refuses a thread, that job and the later ones are dropped. `meanwhile` is told if
/// not even the first one runs.
pub(crate) fn run_beside<T: Send, U>(
    jobs: impl IntoIterator<Item = impl FnOnce() -> T + Send>,
    meanwhile: impl FnOnce(io::Result<()>) -> U,
) -> (Vec<T>, U) {
    thread::scope(|scope| {
        let (mut handles, mut refusal) = (Vec::new(), Ok(()));
        for job in jobs {
            match thread::Builder::new().spawn_scoped(scope, job) {
                Ok(handle) => handles.push(handle),
                Err(cause) => {
                    refusal = if handles.is_empty() { Err(cause) } else { Ok(()) };
                    break;
                }
            }
        }
        let own = meanwhile(refusal);
        let joined = handles.into_iter().map(|handle| handle.join());
        (joined.map(|job| job.unwrap_or_else(|p| std::panic::resume_unwind(p))).collect(), own)
    })
}

/// Runs each job on a thread of its own, or after another if the system refuses one. The results
/// come in no fixed order.
pub(crate) fn each<J: Send, T: Send>(jobs: Vec<J>, run: impl Fn(J) -> T + Sync) -> Vec<T> {
    if jobs.len() <= 1 {
        return jobs.into_iter().map(run).collect();
    }
    let (threads, jobs) = (jobs.len(), Mutex::new(jobs));
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).pop();
    let work = || std::iter::from_fn(next).map(&run).collect::<Vec<_>>();
    let (theirs, own) = run_beside((1..threads).map(|_| work), |_| work());
    theirs.into_iter().flatten().chain(own).collect()
}

/// `job(worker, 0)` to `job(worker, jobs - 1)`, in order. The calling thread uses `worker` itself,
/// and each other thread a clone.
pub(crate) fn map<W: Clone + Send, T: Send>(
    worker: &mut W,
    threads: usize,
    jobs: usize,
    job: impl Fn(&mut W, usize) -> T + Sync,
) -> Vec<T> {
    let threads = threads.min(jobs).min(MOST_THREADS);
    if threads <= 1 {
        return (0..jobs).map(|index| job(worker, index)).collect();
    }
    let next = AtomicUsize::new(0);
    let work = |worker: &mut W| {
        let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < jobs);
        std::iter::from_fn(claim).map(|index| (index, job(worker, index))).collect::<Vec<_>>()
    };
    let clones = vec![worker.clone(); threads - 1];
    let helpers = clones.into_iter().map(|mut clone| move || work(&mut clone));
    let (theirs, own) = run_beside(helpers, |_| work(worker));
    let mut results: Vec<Option<T>> = (0..jobs).map(|_| None).collect();
    for (index, result) in theirs.into_iter().flatten().chain(own) {
        results[index] = Some(result);
    }
    results.into_iter().flatten().collect()
}

/// Calls a function if its thread panics, so that no other thread waits for ever.
pub(crate) struct OnPanic<F: Fn()>(pub F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0();
        }
    }
}
