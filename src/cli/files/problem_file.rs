//! The FILE argument of every command that reads a problem.

use super::destination::Destination;
use crate::Problem;
use crate::cli::failure::{Exit, Failure, note};
use crate::cli::input::Input;
use crate::format::{self, Document, Format, ReadOptions, WriteError};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// Reading always gets this long, so that a tiny limit still lets a small search start and report.
const LEAST_TIME: Duration = Duration::from_millis(500);

#[derive(clap::Args, Clone, Debug)]
pub struct ProblemFile {
    /// The problem, as DLX text, a 0/1 matrix, JSON or any format of --from; `-` or nothing for standard input
    #[arg(value_name = "FILE")]
    pub(super) file: Option<PathBuf>,
    /// The format of FILE, if its content leaves that open
    #[arg(long, value_name = "FORMAT")]
    from: Option<InputFormat>,
    /// The column of a matrix that holds the costs [default: one named `cost`]
    #[arg(long, value_name = "NAME")]
    cost_column: Option<String>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum InputFormat {
    /// Knuth's DLX text
    Dlx,
    /// A problem as JSON
    Json,
    /// Rows of zeros and ones
    Matrix,
    /// A list or dictionary of options that name their items, as Python or R prints it
    Lists,
    /// OR-Library set partitioning
    Orlib,
    /// Matrix Market, with a row for each option
    Mtx,
    /// `p ec N`, then a line `s ITEM...` for each option
    Ec,
}

impl From<InputFormat> for Format {
    fn from(name: InputFormat) -> Self {
        match name {
            InputFormat::Dlx => Self::Dlx,
            InputFormat::Json => Self::Json,
            InputFormat::Matrix => Self::Matrix,
            InputFormat::Lists => Self::Lists,
            InputFormat::Orlib => Self::OrLibrary,
            InputFormat::Mtx => Self::MatrixMarket,
            InputFormat::Ec => Self::Ec,
        }
    }
}

/// A format that can be written.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum FormatName {
    /// Knuth's DLX text
    Dlx,
    /// JSON, which holds any problem
    Json,
    /// Comma-separated zeros and ones
    Matrix,
    /// DIMACS, for SAT solvers: variable k + 1 is option k
    Cnf,
    /// CPLEX LP, for integer programming: xk is option k
    Lp,
}

impl FormatName {
    pub(super) fn write<C>(
        self,
        problem: &Problem<String, C>,
        output: &mut Destination,
    ) -> Result<(), Failure> {
        let written = match self {
            Self::Dlx => format::write_dlx(problem, output),
            Self::Json => format::write_json(problem, output),
            Self::Matrix => format::write_matrix(problem, output),
            Self::Cnf => format::write_cnf(problem, output),
            Self::Lp => format::write_lp(problem, output),
        };
        written.map_err(|error| match error {
            WriteError::Lossy(loss) => {
                Failure::bad_input(format!("{loss}; --to json loses nothing"))
            }
            other => other.into(),
        })
    }
}

impl ProblemFile {
    /// Like [`Self::load`], but gives up after `limit`, even on a pipe that sends nothing.
    pub fn load_within(&self, limit: Option<Duration>) -> Result<Document, Failure> {
        let Some(limit) = limit else { return self.load() };
        let (file, (sender, receiver)) = (self.clone(), mpsc::channel());
        if std::thread::Builder::new().spawn(move || drop(sender.send(file.load()))).is_err() {
            return self.load();
        }
        receiver.recv_timeout(limit.max(LEAST_TIME)).map_err(|error| match error {
            RecvTimeoutError::Timeout => {
                Failure::new(Exit::Stopped, "stopped at the time limit, while reading the problem")
            }
            RecvTimeoutError::Disconnected => Failure::bad_input("reading the problem failed"),
        })?
    }

    /// Reads the problem, and prints its warnings.
    pub fn load(&self) -> Result<Document, Failure> {
        let Input { name, reader } = Input::open(self.file.as_deref())?;
        let mut options = ReadOptions::new();
        if let Some(format) = self.from {
            options = options.format(format.into());
        }
        if let Some(column) = &self.cost_column {
            options = options.cost_column(column);
        }
        let document = options.read(reader).map_err(|error| {
            let fix = if error.is_ambiguous() { ": add --from dlx or --from matrix" } else { "" };
            Failure::at(&name, format_args!("{error}{fix}"))
        })?;
        for warning in document.warnings() {
            note(format_args!("excover: warning: {name}: {warning}"));
        }
        Ok(document)
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Io(error) => error.into(),
            refusal => Self::bad_input(refusal),
        }
    }
}
