//! How many threads to run.

/// Wherever the library takes a number of threads, 0 means one for each core.
pub(crate) fn or_all_cores(threads: usize) -> usize {
    if threads == 0 { std::thread::available_parallelism().map_or(1, usize::from) } else { threads }
}
