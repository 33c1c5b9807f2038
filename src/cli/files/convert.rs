//! `excover convert`

use super::ProblemFile;
use super::destination::Destination;
use super::problem_file::FormatName;
use crate::cli::failure::{Exit, Outcome, note};
use crate::cli::output::OutputFlag;
use crate::format::{Document, knuth_warnings};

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
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: FormatName,
    #[command(flatten)]
    output: OutputFlag,
}

impl Command {
    pub fn run(self) -> Outcome {
        let document = self.problem.load()?;
        Destination::fill(&self.output, |output| match self.to {
            FormatName::Cnf => Ok(document.write_cnf(output)?),
            FormatName::Lp => Ok(document.write_lp(output)?),
            other => other.write(document.problem(), output),
        })?;
        for warning in self.warnings(&document) {
            note(format_args!("excover: warning: {warning}"));
        }
        Ok(Exit::Done)
    }

    fn warnings(&self, document: &Document) -> Vec<String> {
        let mut options = document.problem().options();
        let mut warnings = match self.to {
            FormatName::Cnf if options.any(|option| option.cost() != 0) => {
                return vec!["CNF has no costs, so they are left out; --to lp keeps them".into()];
            }
            FormatName::Cnf | FormatName::Lp => return Vec::new(),
            FormatName::Dlx => knuth_warnings(document.problem()),
            FormatName::Json | FormatName::Matrix => Vec::new(),
        };
        if document.skipped() > 0 {
            warnings.push("skipped options are not written, so later positions shift".into());
        }
        if options.any(|option| document.label(option.id()).is_some()) {
            warnings.push("the options' labels are not written".into());
        }
        warnings
    }
}
