mod near;

use super::printer::{Format, Printer, no_solution};
use super::proof::ProofFlag;
use crate::cli::failure::{Failure, Outcome, note, warn};
use crate::cli::input::Input;
use crate::cli::interrupt;
use crate::cli::long_run_flags::{CheckpointFlags, MemoryFlag};
use crate::cli::output::OutputFlag;
use crate::cli::progress::ProgressLine;
use crate::cli::question::Question;
use crate::cli::search_flags::SearchFlags;
use crate::format::Document;
use crate::{Best, Error, OptionId, StopReason};
use std::io;
use std::path::{Path, PathBuf};

/// All of them are held in memory.
const MOST_SOLUTIONS: usize = 1_000_000;

/// Print the cheapest solutions
#[derive(clap::Args)]
#[command(after_help = "Examples:
  printf 'a b\\na |2\\nb |2\\na b |3\\n' | excover best
  excover best roster.dlx --gap 1% --timeout 60 --keep-best --format json -o roster.json
  excover best roster.dlx --start roster.json
  excover best changed.dlx --near roster.txt")]
pub struct Command {
    #[command(flatten)]
    question: Question,
    /// How many solutions to print, cheapest first
    #[arg(short, value_name = "N", default_value = "1", value_parser = solution_count)]
    k: usize,
    /// Stop once the cost is provably this close to the least, such as 1%
    #[arg(long, value_name = "SHARE", value_parser = share)]
    gap: Option<f64>,
    /// At a limit, write the cheapest so far as a normal result; the exit code stays 3
    #[arg(long)]
    keep_best: bool,
    /// Improve on the first solution in PATH, which is as `--format json` prints it
    #[arg(long, value_name = "PATH")]
    start: Option<PathBuf>,
    /// Of the cheapest solutions, keep the most options of the one in PATH, which need not hold any more
    #[arg(long, value_name = "PATH")]
    near: Option<PathBuf>,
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
    #[command(flatten)]
    checkpoint: CheckpointFlags,
}

fn solution_count(text: &str) -> Result<usize, String> {
    let count = text.parse().ok().filter(|count| (1..=MOST_SOLUTIONS).contains(count));
    count.ok_or_else(|| format!("the number of solutions must be from 1 to {MOST_SOLUTIONS}"))
}

/// A bare number from 1 up is refused, since it might be meant as a percentage.
fn share(text: &str) -> Result<f64, &'static str> {
    let share = match text.strip_suffix('%') {
        Some(percent) => percent
            .trim()
            .parse()
            .ok()
            .filter(|it| (0.0..=100.0).contains(it))
            .map(|it: f64| it / 100.0),
        None => text.parse().ok().filter(|it| (0.0..1.0).contains(it)),
    };
    share.ok_or("expected a percentage such as 1%, or a share below 1 such as 0.01")
}

fn read_start(document: &Document, path: &Path) -> Outcome<Vec<OptionId>> {
    let Input { name, reader } = Input::open(Some(path))?;
    let start = document.read_solution(reader).map_err(|error| Failure::at(&name, error))?;
    start.ok_or_else(|| Failure::at(&name, "it is empty: there is no solution to start from"))
}

impl Command {
    pub fn run(self) -> Outcome {
        let (document, solver) = self.question.load(&self.search)?;
        if !document.has_costs() {
            warn("no option has a cost, so every solution is a cheapest one");
        }
        let start = self.start.as_deref().map(|path| read_start(&document, path)).transpose()?;
        let near = self.near.as_deref().map(|path| near::read_plan(&document, path)).transpose()?;
        let solver = self.proof.apply(solver)?;
        let mut output = self.output.open()?;
        let solver = self.checkpoint.apply(self.memory.apply(solver))?;
        if self.keep_best || output.is_file() {
            interrupt::wait_for_saving();
        }
        let line =
            ProgressLine::on_terminal().map(|line| line.with_cost_places(document.cost_places()));
        let best =
            self.search.run_showing(line, solver.gap(self.gap.unwrap_or(0.0)), |solver| {
                solver
                    .start_from(start.unwrap_or_default())
                    .near(near.unwrap_or_default())
                    .best(self.k)
            })?;
        let limit = match &best {
            Best::Proven(solutions) if solutions.is_empty() => return Err(no_solution()),
            Best::Unproven { stopped, bound, .. } if stopped.reason() != StopReason::Gap => {
                let bound = format!("no solution costs less than {}", document.cost(*bound));
                Some(Failure::from(Error::from(stopped.clone())).and(bound))
            }
            _ => None,
        };
        let mut printer = Printer::new(&document, self.format).with_costs_of(&best);
        match best.solutions() {
            [] => {}
            [cheapest, ..] if limit.is_some() && !self.keep_best && !output.is_file() => {
                note(
                    "excover: partial result: the cheapest so far, unproven; --keep-best writes it as a result",
                );
                // As for any note, a failed write to stderr has nowhere to be reported.
                let _ = printer.print(cheapest, &mut io::stderr());
            }
            solutions => {
                solutions.iter().try_for_each(|solution| printer.print(solution, &mut output))?;
                if limit.is_none() || self.keep_best {
                    output.finish()
                } else {
                    output.finish_partial()
                }?;
            }
        }
        limit.map_or(Ok(()), |limit| Err(self.checkpoint.explain(limit)))
    }
}
