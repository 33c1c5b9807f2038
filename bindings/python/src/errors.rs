//! The library's errors as Python's exceptions.

use excover::sudoku::SudokuError;
use excover::tiling::TilingError;
use excover::{Count, Error, StopReason};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};
use std::fmt::Display;

pyo3::import_exception!(excover._errors, LimitReached);

/// Why a query gave no result. Unlike an exception, it can be made on any thread.
pub enum Fault {
    /// With the solutions that were counted until then.
    Limit(StopReason, Option<Count>),
    Runtime(String),
    System(String),
    Mistake(String),
}

pub fn mistake(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// A message of the library, with Python's keywords in place of the command's flags.
pub fn in_keywords(message: impl Display) -> String {
    let flags = [
        ("--from ", "format="),
        ("--cost-column ", "cost_column="),
        ("--cost-column", "cost_column="),
        ("--boxes ", "boxes="),
        ("--jigsaw", "jigsaw="),
        ("--cages", "cages="),
        ("--letters", "rows of numbers"),
        ("--symbols", "rows of numbers"),
    ];
    flags.iter().fold(message.to_string(), |text, (flag, keyword)| text.replace(flag, keyword))
}

/// Python refuses to read long decimal numbers, so a count travels as bytes.
pub fn integer<'py>(py: Python<'py>, count: &Count) -> PyResult<Bound<'py, PyAny>> {
    let bytes = PyBytes::new(py, &count.to_le_bytes());
    py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))
}

pub fn reason_name(reason: StopReason) -> &'static str {
    match reason {
        StopReason::Timeout => "timeout",
        StopReason::MaxNodes => "max_nodes",
        StopReason::Memory => "memory",
        StopReason::Gap => "gap",
        _ => "cancelled",
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Limit(reason, count) => {
                Python::attach(|py| match count.map(|count| integer(py, &count)).transpose() {
                    Ok(count) => {
                        LimitReached::new_err((reason_name(reason), count.map(Bound::unbind)))
                    }
                    Err(error) => error,
                })
            }
            Fault::Runtime(message) => pyo3::exceptions::PyRuntimeError::new_err(message),
            Fault::System(message) => PyOSError::new_err(message),
            Fault::Mistake(message) => mistake(message),
        }
    }
}

impl Fault {
    pub fn mistake(message: impl Display) -> Self {
        Self::Mistake(message.to_string())
    }

    /// For a query whose partial result is no count.
    pub fn without_count(self) -> Self {
        if let Self::Limit(reason, _) = self { Self::Limit(reason, None) } else { self }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Stopped(it) => Self::Limit(it.reason(), Some(it.partial_count().clone())),
            Error::InvalidStart => Self::Mistake("start= breaks assume= or forbid=".into()),
            Error::Undecided { .. } => Self::Runtime(error.to_string()),
            Error::Thread(_) | Error::Checkpoint { .. } | Error::Proof { .. } => {
                Self::System(error.to_string())
            }
            _ => Self::Mistake(error.to_string()),
        }
    }
}

impl From<SudokuError> for Fault {
    fn from(error: SudokuError) -> Self {
        match error {
            SudokuError::Search(error) => error.into(),
            _ => Self::Mistake(error.to_string()),
        }
    }
}

impl From<TilingError> for Fault {
    fn from(error: TilingError) -> Self {
        match error {
            TilingError::Stopped { reason, partial_count, .. } => {
                Self::Limit(reason, Some(partial_count))
            }
            TilingError::Search(error) => (*error).into(),
            _ => Self::Mistake(error.to_string()),
        }
    }
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        Self::System(error.to_string())
    }
}
