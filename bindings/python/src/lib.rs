//! The native part of the Python package. It works with numbers; the package knows the names.

mod build;
mod check;
mod compare;
mod diagram;
mod errors;
mod listing;
mod problem;
mod queries;
mod rules;
mod settings;
mod sudoku;
mod tiling;
mod trace;
mod worker;

use pyo3::prelude::*;
use std::ffi::OsString;

/// Runs the `excover` command, and returns its exit code.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let exit = py.detach(|| excover::cli::run(arguments.into_iter()));
    // Nobody is left to tell if this fails.
    _ = std::io::Write::flush(&mut std::io::stdout());
    exit
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        build::Rows,
        check::{check, why_not},
        compare::{compare, family, plot},
        diagram::Diagram,
        listing::Listing,
        problem::{Core, in_units, read},
        rules::{Clue, Rules},
        run_command,
        sudoku::{Step, Sudoku, make_sudoku},
        tiling::{Tiling, ask_tilings},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const MOST_VALUES: usize = excover::limits::VALUES;

    #[pymodule_export]
    const MOST_TUPLES: usize = excover::limits::TUPLES;
}
