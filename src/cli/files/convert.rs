//! `excover convert`

use super::ProblemFile;
use super::destination::Destination;
use super::problem_file::{report, target_parser};
use crate::cli::failure::{Exit, Outcome};
use crate::cli::output::OutputFlag;
use crate::format::Target;

/// Write the same problem in another format
///
/// A conversion that would lose part of the problem says what, and is refused. Only CNF leaves
/// out the costs, with a warning.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  excover convert matrix.csv --to dlx
  excover convert problem.dlx --to json -o problem.json
  excover convert problem.dlx --to cnf | cadical")]
pub struct Command {
    #[command(flatten)]
    problem: ProblemFile,
    /// The format to write. Option k is variable k + 1 in cnf, xk in lp, and x(k+1) in opb
    #[arg(long, value_name = "FORMAT", value_parser = target_parser())]
    to: Target,
    #[command(flatten)]
    output: OutputFlag,
}

impl Command {
    pub fn run(self) -> Outcome {
        let document = self.problem.load()?;
        Destination::fill(&self.output, |output| report(document.write(self.to, output)))?;
        Ok(Exit::Done)
    }
}
