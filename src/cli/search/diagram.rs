use crate::Solver;
use crate::cli::failure::{Outcome, note};
use crate::cli::long_run_flags::MemoryFlag;
use crate::cli::output::OutputFlag;
use crate::cli::question::Question;
use crate::cli::search_flags::SearchFlags;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Lines of `id: (~variable?without:with)`, as Knuth's programs write them
    Knuth,
    /// What Graphillion's `load` reads; always ordered
    Graphillion,
    /// A drawing for Graphviz
    Dot,
}

/// Write all solutions as a zero-suppressed decision diagram (ZDD)
#[derive(clap::Args)]
#[command(after_help = "Variable k + 1 is the option at position k.

Examples:
  printf 'a b\\na\\nb\\na b\\n' | excover diagram
  excover diagram problem.dlx --format graphillion -o solutions.zdd
  excover diagram problem.dlx -o solutions.dot")]
pub struct Command {
    #[command(flatten)]
    question: Question,
    /// How to write it [default: dot for a PATH that ends in .dot or .gv, or else knuth]
    #[arg(long)]
    format: Option<Format>,
    /// Have the variables ascend along every path, which can take many more nodes
    #[arg(long)]
    ordered: bool,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    memory: MemoryFlag,
}

impl Command {
    pub fn run(self) -> Outcome {
        let (document, solver) = self.question.load(&self.search)?;
        let mut output = self.output.open()?;
        let drawing =
            self.output.extension().is_some_and(|ending| ending == "dot" || ending == "gv");
        let format = self.format.unwrap_or(if drawing { Format::Dot } else { Format::Knuth });
        let ordered = self.ordered || format == Format::Graphillion;
        let build = if ordered { Solver::ordered_diagram } else { Solver::diagram };
        let solver = self.memory.apply(solver);
        let diagram = self.search.run(solver, build)?;
        let variable = |option| document.position(option).unwrap_or_default() + 1;
        match format {
            Format::Knuth => diagram.write_knuth(&mut output, variable),
            Format::Graphillion => diagram.write_graphillion(&mut output, variable),
            Format::Dot => diagram.write_dot(&mut output, |option| document.spelling(option)),
        }?;
        output.finish()?;
        let (count, nodes) = (diagram.count(), diagram.node_count());
        note(format_args!("excover: {count} solutions in {nodes} nodes"));
        Ok(())
    }
}
