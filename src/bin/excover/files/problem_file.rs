//! The FILE argument of every command that reads a problem.

use super::destination::Destination;
use crate::failure::{Failure, note};
use crate::input::Input;
use excover::Problem;
use excover::format::{self, Document, Format, WriteError};
use std::path::PathBuf;

#[derive(clap::Args, Debug)]
pub struct ProblemFile {
    /// The problem, as DLX text, a 0/1 matrix or JSON; `-` or nothing for standard input
    #[arg(value_name = "FILE")]
    pub(super) file: Option<PathBuf>,
    /// The format of FILE, if its content leaves that open
    #[arg(long, value_name = "FORMAT")]
    from: Option<FormatName>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum FormatName {
    Dlx,
    Json,
    Matrix,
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
    /// Reads the problem, and prints its warnings.
    pub fn load(&self) -> Result<Document, Failure> {
        let Input { name, reader } = Input::open(self.file.as_deref())?;
        let document = match self.from {
            None => Document::read(reader),
            Some(FormatName::Dlx) => Document::read_as(reader, Format::Dlx),
            Some(FormatName::Json) => Document::read_as(reader, Format::Json),
            Some(FormatName::Matrix) => Document::read_as(reader, Format::Matrix),
        };
        let document = document.map_err(|error| {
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
