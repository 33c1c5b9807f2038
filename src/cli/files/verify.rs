//! `excover verify`

use super::ProblemFile;
use super::destination::Destination;
use crate::cli::failure::{Exit, Failure, Outcome};
use crate::cli::input::Input;
use crate::cli::output::OutputFlag;
use crate::text::counted;
use std::io::Write;
use std::path::PathBuf;

/// Say whether each solution in a file is a cover, and why not
///
/// The exit code is 1 if any is not.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  excover verify problem.dlx solutions.jsonl
  excover solve problem.dlx --all --format json | excover verify problem.dlx")]
pub struct Command {
    #[command(flatten)]
    problem: ProblemFile,
    /// One solution a line, like {"options":[0,3,4]}; `-` or nothing for standard input
    #[arg(value_name = "SOLUTIONS")]
    solutions: Option<PathBuf>,
    #[command(flatten)]
    output: OutputFlag,
}

impl Command {
    pub fn run(self) -> Outcome {
        let is_stdin =
            |path: &Option<PathBuf>| path.as_ref().is_none_or(|it| it.as_os_str() == "-");
        if is_stdin(&self.problem.file) && is_stdin(&self.solutions) {
            return Err(Failure::bad_input("FILE and SOLUTIONS cannot both be standard input"));
        }
        let document = self.problem.load()?;
        let Input { name, reader } = Input::open(self.solutions.as_deref())?;
        let (mut total, mut invalid) = (0, 0);
        Destination::fill(&self.output, |output| {
            for verdict in document.verify(reader) {
                let verdict = verdict.map_err(|error| Failure::at(&name, error))?;
                total += 1;
                invalid += usize::from(verdict.fault().is_some());
                match verdict.fault() {
                    None => writeln!(output, "line {}: ok", verdict.line())?,
                    Some(fault) => writeln!(output, "line {}: invalid: {fault}", verdict.line())?,
                }
            }
            // Passing an empty file would hide that whatever should have written it failed.
            if total == 0 {
                return Err(Failure::at(&name, "it is empty: there is no solution to verify"));
            }
            Ok(())
        })?;
        if invalid == 0 {
            return Ok(());
        }
        let total = counted(total, "solution");
        Err(Failure::new(Exit::NoSolution, format_args!("{invalid} of {total} failed")))
    }
}
