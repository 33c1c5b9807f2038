//! The commands that study or rewrite a problem file, and the file argument that others share.

mod check;
mod convert;
mod destination;
mod problem_file;
mod simplify;
mod verify;

pub use problem_file::ProblemFile;

use crate::cli::failure::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Command),
    Simplify(simplify::Command),
    Verify(verify::Command),
    Convert(convert::Command),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Check(command) => command.run(),
            Self::Simplify(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Convert(command) => command.run(),
        }
    }
}
