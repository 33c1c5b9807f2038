use crate::Solver;
use crate::cli::failure::{Exit, Outcome};
use crate::cli::long_run_flags::{CheckpointFlags, MemoFlags, SymmetryFlag};
use crate::cli::output::OutputFlag;
use crate::cli::question::Question;
use crate::cli::search_flags::SearchFlags;
use std::io::Write;

/// Print the number of solutions
#[derive(clap::Args)]
#[command(after_help = "Examples:
  printf 'a b\\na\\nb\\na b\\n' | excover count
  excover count problem.dlx --checkpoint problem.checkpoint
  excover count problem.dlx --distinct
  excover count problem.dlx --by-option")]
pub struct Command {
    #[command(flatten)]
    question: Question,
    /// Print a line for each option: the solutions that contain it, its position, and the option
    #[arg(long, conflicts_with = "checkpoint")]
    by_option: bool,
    /// Count solutions as one if a symmetry of the problem turns one into the other
    #[arg(long, conflicts_with_all = ["checkpoint", "by_option"])]
    distinct: bool,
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
        let mut output = self.checkpoint.open_output(&self.output)?;
        let solver = self.checkpoint.apply(self.memo.apply(solver));
        let solver = self.symmetry.apply(solver);
        if self.by_option {
            let counts = self.search.run(solver, Solver::option_counts)?;
            for (option, count) in
                document.problem().options().map(|option| option.id()).zip(counts)
            {
                writeln!(
                    output,
                    "{count}\t{}\t{}",
                    document.position(option).unwrap_or_default(),
                    document.spelling(option)
                )?;
            }
        } else {
            let count = self
                .search
                .run(solver, if self.distinct { Solver::count_distinct } else { Solver::count })
                .map_err(|failure| self.checkpoint.explain(failure))?;
            writeln!(output, "{count}")?;
        }
        output.finish()?;
        Ok(Exit::Done)
    }
}
