//! Holds the command to its limits during steps that cannot look at them, such as waiting for
//! input or building the engine for a huge board.

use crate::cli::failure::Failure;
use crate::tiling::Settings;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);

/// How many ticks the job gets to stop by itself, and so to report its partial result.
const GRACE_TICKS: u32 = 8;

/// As much as the main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// Runs a job on a thread of its own, and abandons it soon after a limit is reached.
pub fn run<T: Send + 'static>(
    settings: &Settings,
    job: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let (sender, receiver) = mpsc::channel();
    let worker =
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || _ = sender.send(job()));
    let worker = worker.map_err(crate::Error::Thread)?;
    let mut overdue = 0;
    loop {
        match receiver.recv_timeout(TICK) {
            Ok(outcome) => return outcome,
            Err(RecvTimeoutError::Disconnected) => {
                std::panic::resume_unwind(worker.join().expect_err("it sent no outcome"))
            }
            Err(RecvTimeoutError::Timeout) => match settings.stop_reason() {
                Some(reason) if overdue == GRACE_TICKS => {
                    return Err(Failure::new(reason.into(), reason));
                }
                reason => overdue += u32::from(reason.is_some()),
            },
        }
    }
}
