use crate::Solver;
use crate::cli::failure::{Exit, Failure, Outcome};
use crate::cli::output::OutputFlag;
use crate::cli::question::Question;
use crate::cli::search_flags::SearchFlags;
use crate::format::Document;
use crate::symmetry::Permutation;
use itertools::Itertools;
use std::io::Write;

/// Print the order of the problem's symmetry group, and then a generator on each line
#[derive(clap::Args)]
#[command(after_help = "A generator is written as cycles of items, and of items with colours.
One that exchanges equal options is written as cycles of their positions.

Example:
  printf 'a b c\\na b\\nb c\\na\\nc\\n' | excover symmetry")]
pub struct Command {
    #[command(flatten)]
    question: Question,
    /// Exchange only options of equal cost
    #[arg(long)]
    costs: bool,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    search: SearchFlags,
}

impl Command {
    pub fn run(self) -> Outcome {
        let (document, solver) = self.question.load(&self.search)?;
        let mut output = self.output.open()?;
        let find = if self.costs { Solver::group_keeping_costs } else { Solver::group };
        let group = self.search.run(solver, find)?;
        writeln!(output, "{}", group.order())?;
        for generator in group.generators() {
            writeln!(output, "{}", cycles(&document, generator))?;
        }
        let cause = "the search gave up; the problem may have more symmetries than these";
        let done = group.is_complete().then_some(());
        output.conclude(done.ok_or_else(|| Failure::new(Exit::Stopped, cause)))
    }
}

fn cycles(document: &Document, generator: &Permutation) -> String {
    let items = generator.item_cycles(document.problem());
    if items.is_empty() {
        let position = |option| document.position(option).unwrap_or_default().to_string();
        return format!("options {}", written(generator.option_cycles(), position));
    }
    written(items, |(item, color)| match color {
        Some(color) => format!("{item}:{color}"),
        None => item.clone(),
    })
}

fn written<T>(cycles: Vec<Vec<T>>, name: impl Fn(T) -> String) -> String {
    let cycle = |cycle: Vec<T>| format!("({})", cycle.into_iter().map(&name).join(" "));
    cycles.into_iter().map(cycle).collect()
}
