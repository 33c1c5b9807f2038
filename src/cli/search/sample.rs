use super::printer::{Format, Printer};
use crate::cli::failure::Outcome;
use crate::cli::long_run_flags::MemoFlags;
use crate::cli::output::OutputFlag;
use crate::cli::question::Question;
use crate::cli::search_flags::SearchFlags;
use std::num::NonZeroUsize;
use std::ops::ControlFlow::{Break, Continue};

/// Print independent, uniformly random solutions
#[derive(clap::Args)]
#[command(after_help = "Example:
  printf 'a b\\na\\nb\\na b\\n' | excover sample -n 3 --seed 1")]
pub struct Command {
    #[command(flatten)]
    question: Question,
    /// How many solutions to draw; without --seed, each run draws others
    #[arg(short, value_name = "N", default_value = "1")]
    n: NonZeroUsize,
    /// How to print a solution
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    memo: MemoFlags,
}

impl Command {
    pub fn run(self) -> Outcome {
        let (document, solver) = self.question.load(&self.search)?;
        let mut output = self.output.open()?;
        let search = self.search.with_fresh_seed();
        let solver = self.memo.apply(solver);
        let (mut printer, mut written) = (Printer::new(&document, self.format), Ok(()));
        let drawn = search.run(solver, |solver| {
            solver.visit_samples(self.n.get(), |sample| {
                written = printer.print(sample, &mut output);
                if written.is_ok() { Continue(()) } else { Break(()) }
            })
        });
        written?;
        output.conclude(drawn.and_then(|()| printer.exit()))
    }
}
