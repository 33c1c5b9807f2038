//! `excover compare`.

use crate::cli::failure::{Exit, Failure, Outcome};
use crate::cli::interrupt;
use crate::cli::output::{Output, OutputFlag};
use crate::cli::progress::ProgressLine;
use crate::cli::question::Question;
use crate::cli::search_flags::{preferred, seconds};
use crate::compare::{Comparison, Report};
use crate::heuristic::built_ins;
use crate::{Engine, Problem};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const EXAMPLES: &str =
    "Each run counts all solutions on one thread, with the memo off. The `preferred` \
heuristic takes part if some items' names start with #.

Examples:
  excover compare problem.dlx --svg chart.svg
  excover compare problem.dlx --find
  excover compare problem.dlx --timeout 10 --heuristic mrv,dom-wdeg --format json
  excover tile --board 3x20 --pieces pentominoes --dlx | excover compare";

/// Run every heuristic on every engine, and compare their nodes and times
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    #[command(flatten)]
    question: Question,
    /// Stop each run after this long, and estimate the rest
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    timeout: Duration,
    /// Stop each run after this many nodes, and estimate the rest
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    /// Look for one solution in place of counting, with the other search methods too
    #[arg(long)]
    find: bool,
    /// Only these heuristics
    #[arg(long, value_name = "NAME,..", value_delimiter = ',')]
    heuristic: Vec<String>,
    /// Only these engines
    #[arg(long, value_name = "NAME,..", value_delimiter = ',')]
    engine: Vec<String>,
    /// Seeds the random heuristic and the estimates
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// Runs always use one thread
    #[arg(long, hide = true, value_parser = ["1"])]
    threads: Option<String>,
    /// How to print the result
    #[arg(long, default_value = "table")]
    format: Format,
    /// Also draw the times, and the nodes at each depth
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
    /// The heading of the drawing
    #[arg(long, value_name = "TEXT", requires = "svg")]
    title: Option<String>,
    #[command(flatten)]
    output: OutputFlag,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    #[value(alias = "text")]
    Table,
    Json,
}

impl Command {
    pub fn run(self) -> Outcome {
        let document = self.question.file.load()?;
        let problem = document.problem();
        let [assumed, forbidden] = self.question.givens(&document)?;
        let comparison = self.comparison(problem)?.given(assumed, forbidden);
        // An unwritable path should show before the runs, not after them.
        let output = self.output.open()?;
        let chart = self.svg.as_deref().map(|path| Output::open(Some(path))).transpose()?;

        let (runs, line) = (comparison.runs(), ProgressLine::on_terminal());
        let all = runs.size_hint().0;
        let show =
            |done| line.iter().for_each(|line| line.set(format!("{done} of {all} runs done")));
        show(0);
        let report: Result<Report, _> =
            runs.zip(1..).inspect(|&(_, done)| show(done)).map(|(run, _)| run).collect();
        line.inspect(ProgressLine::clear);
        let report = report?;

        let (items, options) = (problem.items().len(), problem.options().len());
        let title = self.title.clone().unwrap_or(format!("{items} items, {options} options"));
        // Each is written even if the other fails.
        let drawn = chart.map_or(Ok(()), |mut chart| {
            report.write_svg(&title, &mut chart).and_then(|()| chart.finish())
        });
        let chart_is_stdout = self.svg.as_deref() == Some(Path::new("-"));
        let printed = if chart_is_stdout { Ok(()) } else { self.print(&report, output) };
        drawn.and(printed)?;
        if !report.counts_agree() {
            return Err(Failure::new(Exit::NoSolution, "the counts disagree"));
        }
        Ok(Exit::Done)
    }

    fn comparison<C>(&self, problem: &Problem<String, C>) -> Result<Comparison<C>, Failure> {
        let heuristics = built_ins(self.seed).into_iter().chain(preferred(problem)).collect();
        let heuristics = select("heuristic", &self.heuristic, heuristics, |h| h.name().into())?;
        let engines = select("engine", &self.engine, Engine::CONCRETE.into(), Engine::to_string)?;
        let comparison = Comparison::new(problem).heuristics(heuristics).engines(engines);
        let comparison = if self.find { comparison.finding_one() } else { comparison };
        let comparison = comparison.seed(self.seed).cancel_with(interrupt::token());
        Ok(comparison.timeout(self.timeout).max_nodes(self.max_nodes.unwrap_or(u64::MAX)))
    }

    fn print(&self, report: &Report, mut output: Output) -> io::Result<()> {
        match self.format {
            Format::Table => writeln!(output, "{report}")?,
            Format::Json => writeln!(output, "{}", serde_json::to_string(report)?)?,
        }
        output.finish()
    }
}

/// Those of `all` that are `wanted` by name; all of them if none is.
fn select<T>(
    flag: &str,
    wanted: &[String],
    mut all: Vec<T>,
    name: impl Fn(&T) -> String,
) -> Result<Vec<T>, Failure> {
    let names: Vec<_> = all.iter().map(&name).collect();
    if let Some(unknown) = wanted.iter().find(|wanted| !names.contains(wanted)) {
        let cause = format!("for this problem, choose from {}", names.join(", "));
        return Err(Failure::at(format_args!("--{flag} {unknown}"), cause));
    }
    all.retain(|one| wanted.is_empty() || wanted.contains(&name(one)));
    Ok(all)
}
