//! Writes a result so that Ctrl-C leaves neither half a file nor a temporary one.

use crate::CancelToken;
use crate::cli::failure::{Exit, Failure, Outcome};
use crate::cli::interrupt;
use crate::cli::output::{Output, OutputFlag};
use std::io::{self, Write};

/// An [`Output`] whose writes fail after Ctrl-C.
pub struct Destination {
    output: Output,
    interrupt: CancelToken,
}

impl Destination {
    /// Opens the output, has `write` fill it, and finishes it.
    pub fn fill(flag: &OutputFlag, write: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let mut destination = Self { interrupt: interrupt::token(), output: flag.open()? };
        let written = write(&mut destination);
        if destination.interrupt.is_cancelled() {
            return Err(Failure::new(Exit::Interrupted, "interrupted"));
        }
        written?;
        Ok(destination.output.finish()?)
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.interrupt.is_cancelled() {
            return Err(io::Error::other("interrupted"));
        }
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
