//! Runs jobs on several threads and keeps their order.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// More threads than this only cost memory.
pub(super) const MAX_THREADS: usize = 512;

/// `job(worker, 0)` to `job(worker, jobs - 1)`. The calling thread uses `worker` itself, and each
/// other thread a clone.
pub(super) fn map<W: Clone + Send, T: Send>(
    worker: &mut W,
    threads: usize,
    jobs: usize,
    job: impl Fn(&mut W, usize) -> T + Sync,
) -> Vec<T> {
    let threads = threads.min(jobs).min(MAX_THREADS);
    if threads <= 1 {
        return (0..jobs).map(|index| job(worker, index)).collect();
    }
    let next = AtomicUsize::new(0);
    let work = |worker: &mut W| {
        let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < jobs);
        std::iter::from_fn(claim).map(|index| (index, job(worker, index))).collect::<Vec<_>>()
    };
    let mut results: Vec<Option<T>> = (0..jobs).map(|_| None).collect();
    let mut store = |done: Vec<(usize, T)>| {
        done.into_iter().for_each(|(index, result)| results[index] = Some(result));
    };
    thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let spawn =
            |mut worker| thread::Builder::new().spawn_scoped(scope, move || work(&mut worker));
        let helpers: Vec<_> = (1..threads).map_while(|_| spawn(worker.clone()).ok()).collect();
        store(work(worker));
        for helper in helpers {
            store(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
    });
    results.into_iter().flatten().collect()
}
