//! `excover convert`

use super::ProblemFile;
use super::destination::Destination;
use super::problem_file::FormatName;
use crate::failure::{Exit, Outcome, note};
use crate::output::OutputFlag;

/// Write the same problem in another format
///
/// A conversion that would lose part of the problem says what, and is refused.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  excover convert matrix.csv --to dlx
  excover convert problem.dlx --to json -o problem.json")]
pub struct Command {
    #[command(flatten)]
    problem: ProblemFile,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: FormatName,
    #[command(flatten)]
    output: OutputFlag,
}

impl Command {
    pub fn run(self) -> Outcome {
        let document = self.problem.load()?;
        Destination::fill(&self.output, |output| self.to.write(document.problem(), output))?;
        if document.skipped() > 0 {
            note("excover: warning: skipped options are not written, so later positions shift");
        }
        Ok(Exit::Done)
    }
}
