//! The commands that spread a count over many machines.

mod folder;
mod merge;
mod split;
mod work;

use crate::cli::failure::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    Split(split::Command),
    Work(work::Command),
    Merge(merge::Command),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Split(command) => command.run(),
            Self::Work(command) => command.run(),
            Self::Merge(command) => command.run(),
        }
    }
}
