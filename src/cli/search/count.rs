use super::distinct::DistinctFlags;
use crate::cli::failure::Outcome;
use crate::cli::long_run_flags::{CheckpointFlags, MemoFlags, SymmetryFlag};
use crate::cli::output::OutputFlag;
use crate::cli::question::Question;
use crate::cli::search_flags::SearchFlags;
use crate::{Error, Solver};
use std::io::Write;

/// Print the number of solutions
#[derive(clap::Args)]
#[command(after_help = "Examples:
  printf 'a b\\na\\nb\\na b\\n' | excover count
  excover count problem.dlx --checkpoint problem.checkpoint
  excover count problem.dlx --distinct
  excover count problem.dlx --by-option
  excover count problem.dlx --by-size")]
pub struct Command {
    #[command(flatten)]
    question: Question,
    /// Print a line for each option: the solutions that contain it, its position, and the option
    #[arg(long, conflicts_with_all = ["checkpoint", "distinct"])]
    by_option: bool,
    /// Print a line for each total cost: that cost, and the solutions that have it
    #[arg(long, conflicts_with_all = ["checkpoint", "distinct", "by_option"])]
    by_cost: bool,
    /// Print a line for each number of options: that number, and the solutions that have it
    #[arg(long, conflicts_with_all = ["checkpoint", "distinct", "by_option", "by_cost"])]
    by_size: bool,
    #[command(flatten)]
    distinct: DistinctFlags,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    memo: MemoFlags,
    #[command(flatten)]
    symmetry: SymmetryFlag,
    #[command(flatten)]
    checkpoint: CheckpointFlags,
}

impl Command {
    pub fn run(self) -> Outcome {
        let (document, solver) = self.question.load(&self.search)?;
        let mut output = self.output.open()?;
        let solver = self.checkpoint.apply(self.symmetry.apply(self.memo.apply(solver)))?;
        if self.by_option {
            let counts = self.search.run(solver, Solver::option_counts)?;
            for (option, count) in document.problem().options().map(|it| it.id()).zip(counts) {
                let position = document.position(option).unwrap_or_default();
                writeln!(output, "{count}\t{position}\t{}", document.spelling(option))?;
            }
            return output.conclude(Ok(()));
        } else if self.by_cost {
            for (cost, count) in self.search.run(solver, Solver::count_by_cost)? {
                writeln!(output, "{}\t{count}", document.cost(cost))?;
            }
            return output.conclude(Ok(()));
        } else if self.by_size {
            for (size, count) in self.search.run(solver, Solver::count_by_size)? {
                writeln!(output, "{size}\t{count}")?;
            }
            return output.conclude(Ok(()));
        }
        let counted = self.search.run(solver, |solver| {
            Ok(match self.distinct.group(solver)? {
                Some(group) => solver.count_distinct_under(&group),
                None => solver.count(),
            })
        })?;
        match &counted {
            Ok(count) => writeln!(output, "{count}")?,
            Err(Error::Stopped(stopped)) if output.is_file() => {
                writeln!(output, "at least {}", stopped.partial_count())?
            }
            Err(_) => {}
        }
        let counted = counted.map_err(|error| self.checkpoint.explain(error.into()));
        output.conclude(counted.map(drop))
    }
}
