//! `excover check`

mod json;

use super::ProblemFile;
use super::destination::Destination;
use crate::analysis::check;
use crate::cli::failure::Outcome;
use crate::cli::output::OutputFlag;
use crate::cli::values::seconds;
use std::io::Write;
use std::time::Duration;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

/// How much of each list is shown without `--all`.
const SHOWN: usize = 20;

/// Say whether a problem has a solution, why not, and what looks wrong in it
///
/// If there is no solution, it names a small set of items that cannot be covered together, and gives
/// a counting or colouring argument if there is one. It also lists items without enough options,
/// duplicate options, options that are in no solution, and independent components. The exit code is
/// 0 whatever it finds.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  excover check problem.dlx
  excover check problem.dlx --timeout 60 --all")]
pub struct Command {
    #[command(flatten)]
    problem: ProblemFile,
    /// Search for at most this long; the report says what was left unfinished
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// Show whole lists, not only the first 20 of each
    #[arg(long)]
    all: bool,
    /// How to print the report
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    output: OutputFlag,
}

impl Command {
    pub fn run(self) -> Outcome {
        let document = self.problem.load()?;
        let report = check(document.problem(), self.timeout);
        let shown = if self.all { usize::MAX } else { SHOWN };
        let text = report.describe(document.problem(), &document);
        let text = text.shown(shown, " (see --all)").timeout_is_called("--timeout");
        Destination::fill(&self.output, |output| match self.format {
            Format::Text => Ok(write!(output, "{text}")?),
            Format::Json => Ok(writeln!(output, "{}", json::to_json(&document, &report))?),
        })
    }
}
