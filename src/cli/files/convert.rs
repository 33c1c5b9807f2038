//! `excover convert`

use super::destination::Destination;
use super::problem_file::{report, target_parser};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::output::OutputFlag;
use crate::cli::question::Question;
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
    question: Question,
    /// The format to write. Option k is variable k + 1 in cnf, xk in lp, and x(k+1) in opb
    #[arg(long, value_name = "FORMAT", value_parser = target_parser())]
    to: Target,
    #[command(flatten)]
    output: OutputFlag,
}

impl Command {
    pub fn run(self) -> Outcome {
        if self.question.has_givens() && self.to != Target::Opb {
            return Err(Failure::bad_input("--assume and --forbid need --to opb"));
        }
        let document = self.question.file.load()?;
        let solver = self.question.pose(&document, document.solver())?;
        let givens = Some(&solver.search.givens);
        Destination::fill(&self.output, |out| report(document.write_given(self.to, givens, out)))
    }
}
