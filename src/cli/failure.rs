//! The ways a command can end badly, and their exit codes.

use crate::StopReason;
use clap::error::{ContextKind, ErrorKind};
use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::num::{IntErrorKind, ParseIntError};

/// The exit codes that scripts rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done = 0,
    /// A solution was asked for and none exists, or one failed verification.
    NoSolution = 1,
    /// Bad input, bad usage, or a failed read or write.
    BadInput = 2,
    /// Stopped by `--timeout` or `--max-nodes`.
    Stopped = 3,
    Interrupted = 130,
}

/// Ends a command early.
#[derive(Debug)]
pub struct Failure {
    exit: Exit,
    message: Option<String>,
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub fn new(exit: Exit, message: impl Display) -> Self {
        Self { exit, message: Some(message.to_string()) }
    }

    pub fn bad_input(message: impl Display) -> Self {
        Self::new(Exit::BadInput, message)
    }

    /// Bad input or a failed read or write, at a named place such as a file.
    pub fn at(place: impl Display, cause: impl Display) -> Self {
        Self::bad_input(format_args!("{place}: {cause}"))
    }

    /// Whether a limit or Ctrl-C was the cause.
    pub fn is_stop(&self) -> bool {
        matches!(self.exit, Exit::Stopped | Exit::Interrupted)
    }

    pub fn and(self, more: impl Display) -> Self {
        Self { message: self.message.map(|message| format!("{message}; {more}")), ..self }
    }

    pub fn report(self) -> Exit {
        if let Some(message) = self.message {
            note(format_args!("excover: {message}"));
        }
        self.exit
    }
}

/// For errors from [`crate::cli::output::Output`], which already name their place.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            // Whoever reads our output has seen enough.
            io::ErrorKind::BrokenPipe => Exit::Done.into(),
            _ => Self::bad_input(error),
        }
    }
}

impl From<crate::Error> for Failure {
    fn from(error: crate::Error) -> Self {
        let exit = match &error {
            crate::Error::Stopped(stopped) => stopped.reason().into(),
            crate::Error::Undecided { .. } => Exit::Stopped,
            _ => Exit::BadInput,
        };
        Self::new(exit, error)
    }
}

/// For a command that has said why already.
impl From<Exit> for Failure {
    fn from(exit: Exit) -> Self {
        Self { exit, message: None }
    }
}

impl From<StopReason> for Exit {
    fn from(reason: StopReason) -> Self {
        if reason == StopReason::Cancelled { Self::Interrupted } else { Self::Stopped }
    }
}

/// Rewords the complaint about a 0, for which the standard library speaks of a "non-zero type".
pub fn in_plain_words(error: clap::Error) -> clap::Error {
    let cause = error.source().and_then(|cause| cause.downcast_ref::<ParseIntError>());
    match (cause.map(ParseIntError::kind), error.get(ContextKind::InvalidArg)) {
        (Some(IntErrorKind::Zero), Some(flag)) => clap::Error::raw(
            ErrorKind::ValueValidation,
            format!("invalid value '0' for '{flag}': it must be at least 1\n"),
        ),
        _ => error,
    }
}

pub fn warn(warning: impl Display) {
    note(format_args!("excover: warning: {warning}"));
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic when stderr is closed or full.
pub fn note(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
