use super::distinct::DistinctFlags;
use super::printer::{Format, Printer, no_solution};
use super::proof::ProofFlag;
use crate::Solution;
use crate::cli::failure::Outcome;
use crate::cli::long_run_flags::MemoryFlag;
use crate::cli::output::OutputFlag;
use crate::cli::progress::ProgressLine;
use crate::cli::question::Question;
use crate::cli::search_flags::SearchFlags;
use std::num::NonZeroU64;
use std::ops::ControlFlow;

/// Print the first solution, or more
#[derive(clap::Args)]
#[command(after_help = "Examples:
  printf 'a b\\na\\nb\\na b\\n' | excover solve --all
  excover solve problem.dlx --limit 10 --format json -o solutions.jsonl
  excover solve problem.dlx --proof none.pbp")]
pub struct Command {
    #[command(flatten)]
    question: Question,
    /// Print every solution
    #[arg(long, conflicts_with = "limit", conflicts_with = "proof")]
    all: bool,
    /// Print one solution that differs from seed to seed; without --seed, from run to run
    #[arg(long, conflicts_with_all = ["all", "limit", "distinct", "trace", "proof"])]
    random: bool,
    /// Print up to N solutions
    #[arg(long, value_name = "N", conflicts_with = "proof")]
    limit: Option<NonZeroU64>,
    #[command(flatten)]
    distinct: DistinctFlags,
    /// Print the steps of a depth-first search in place of its solutions
    #[arg(long, conflicts_with_all = ["distinct", "proof"])]
    trace: bool,
    #[command(flatten)]
    proof: ProofFlag,
    /// How to print a solution
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    memory: MemoryFlag,
}

impl Command {
    pub fn run(mut self) -> Outcome {
        if self.random {
            self.search = self.search.with_fresh_seed();
        }
        let (document, solver) = self.question.load(&self.search)?;
        let solver = self.proof.apply(solver)?;
        let mut output = self.output.open()?;
        let limit = self.limit.map_or(if self.all { u64::MAX } else { 1 }, u64::from);
        if self.trace {
            let solver = self.search.configure(solver);
            let found = super::trace::print(&document, &solver, limit, self.format, &mut output);
            let found = output.conclude(found)?;
            return if found > 0 { Ok(()) } else { Err(no_solution()) };
        }
        let (mut printer, mut written) = (Printer::new(&document, self.format), Ok(()));
        // Solutions that scroll by are progress enough, and would tear the line.
        let line = ProgressLine::on_terminal().filter(|_| limit == 1 || !output.is_terminal());
        let searched = self.search.run_showing(line.clone(), self.memory.apply(solver), |solver| {
            let mut print = |solution: &Solution<usize>| {
                line.iter().filter(|_| limit == 1).for_each(ProgressLine::clear);
                written = printer.print(solution, &mut output);
                if written.is_ok() && printer.printed < limit {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            };
            if self.random {
                return solver.random_solution().map(|found| _ = found.as_ref().map(&mut print));
            }
            match self.distinct.group(solver)? {
                None if self.proof.is_set() => {
                    solver.first().map(|found| _ = found.as_ref().map(&mut print))
                }
                Some(group) => solver.visit_distinct_under(&group, print),
                None => solver.visit_up_to(limit, print),
            }
        });
        written?;
        output.conclude(searched.and_then(|()| printer.exit()))
    }
}
