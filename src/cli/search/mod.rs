//! The commands that search a problem file.

mod best;
mod count;
mod diagram;
mod distinct;
mod estimate;
mod printer;
mod proof;
mod sample;
mod solve;
mod symmetry;
mod trace;

use crate::cli::failure::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Command),
    Count(count::Command),
    Best(best::Command),
    Sample(sample::Command),
    Estimate(estimate::Command),
    Symmetry(symmetry::Command),
    Diagram(diagram::Command),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Solve(command) => command.run(),
            Self::Count(command) => command.run(),
            Self::Best(command) => command.run(),
            Self::Sample(command) => command.run(),
            Self::Estimate(command) => command.run(),
            Self::Symmetry(command) => command.run(),
            Self::Diagram(command) => command.run(),
        }
    }
}
