//! The FILE argument of every command that reads a problem.

use crate::cli::failure::{Failure, Outcome, warn};
use crate::cli::input::Input;
use crate::cli::values::one_of;
use crate::format::{Document, Format, ReadOptions, Target, WriteError};
use clap::builder::TypedValueParser;
use std::path::{Path, PathBuf};

#[derive(clap::Args, Clone, Debug)]
pub struct ProblemFile {
    /// The problem, as DLX text, a 0/1 matrix, JSON or any format of --from; `-` or nothing for standard input
    #[arg(value_name = "FILE")]
    pub(super) file: Option<PathBuf>,
    /// The format of FILE, if its content leaves that open
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::ALL.iter().map(|&it| (it.name(), it))))]
    from: Option<Format>,
    /// The column of a matrix that holds the costs [default: one named `cost`]
    #[arg(long, value_name = "NAME")]
    cost_column: Option<String>,
}

pub(super) fn target_parser() -> impl TypedValueParser<Value = Target> {
    one_of(Target::ALL.iter().map(|&it| (it.name(), it)))
}

/// Prints a writer's warnings, or says how to get round its refusal.
pub(super) fn report(written: Result<Vec<String>, WriteError>) -> Outcome {
    let warnings = written.map_err(|error| match error {
        WriteError::Lossy(loss) => Failure::bad_input(format!("{loss}; --to json loses nothing")),
        other => other.into(),
    })?;
    warnings.iter().for_each(warn);
    Ok(())
}

impl ProblemFile {
    pub fn path(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Another file, to be read with the same flags.
    pub fn with_path(&self, path: PathBuf) -> Self {
        Self { file: Some(path), ..self.clone() }
    }

    /// Reads the problem, and prints its warnings.
    pub fn load(&self) -> Outcome<Document> {
        let Input { name, reader } = Input::open(self.path())?;
        let mut options = ReadOptions::new();
        if let Some(format) = self.from {
            options = options.format(format);
        }
        if let Some(column) = &self.cost_column {
            options = options.cost_column(column);
        }
        let document = options.read(reader).map_err(|error| {
            let fix = if error.is_ambiguous() { ": add --from dlx or --from matrix" } else { "" };
            Failure::at(&name, format_args!("{error}{fix}"))
        })?;
        for warning in document.warnings() {
            warn(format_args!("{name}: {warning}"));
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
