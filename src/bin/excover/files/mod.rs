//! The commands that study or rewrite a problem file, and the file argument that others share.

mod convert;
mod problem_file;

pub use problem_file::ProblemFile;

use crate::failure::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    Convert(convert::Command),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Convert(command) => command.run(),
        }
    }
}
