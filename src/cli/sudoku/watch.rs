//! Ends a whole command at its timeout or on Ctrl-C.

use crate::CancelToken;
use crate::cli::failure::{Exit, Failure};
use crate::cli::interrupt;
use std::thread;
use std::time::{Duration, Instant};

/// The timeout cancels the token of Ctrl-C, so one check stops a loop for either.
pub struct Watch {
    token: CancelToken,
    started: Instant,
    timeout: Option<Duration>,
}

impl Watch {
    pub fn start(timeout: Option<Duration>) -> Result<Self, Failure> {
        let watch = Self { token: interrupt::token(), started: Instant::now(), timeout };
        if let Some(timeout) = timeout {
            let token = watch.token();
            thread::Builder::new().spawn(move || {
                thread::sleep(timeout);
                token.cancel();
            })?;
        }
        Ok(watch)
    }

    pub fn token(&self) -> CancelToken {
        self.token.clone()
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn is_over(&self) -> bool {
        self.token.is_cancelled()
    }

    /// The ending of a command that [is over](Self::is_over), and got as far as `progress`.
    pub fn failure(&self, progress: impl std::fmt::Display) -> Failure {
        let (exit, reason) = if self.timeout.is_some_and(|timeout| self.elapsed() >= timeout) {
            (Exit::Stopped, "stopped by the timeout")
        } else {
            (Exit::Interrupted, "interrupted")
        };
        Failure::new(exit, format_args!("{reason}; partial result: {progress}"))
    }
}
