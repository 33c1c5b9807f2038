//! `excover compare`.

mod folder;

use crate::cli::failure::{Exit, Failure, Outcome};
use crate::cli::files::ProblemFile;
use crate::cli::interrupt;
use crate::cli::output::{Output, OutputFlag};
use crate::cli::paths::{Use, claim};
use crate::cli::progress::ProgressLine;
use crate::cli::search_flags::{marked, preferred};
use crate::cli::values::{one_of, seconds};
use crate::compare::{self, Measure, Plot, Report, Run, SetupError, families};
use crate::heuristic::{Mrv, Named};
use crate::{Engine, Error};
use std::io::{self, Write};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

type Comparison = compare::Comparison<String, usize>;

const EXAMPLES: &str =
    "Each run counts all solutions depth-first, on one thread and with the memo off. The `preferred` \
heuristic takes part if some items' names start with #.

Examples:
  excover compare problem.dlx --svg chart.svg
  excover compare problems/ --seeds 10 --checkpoint runs.json --svg plots.svg
  excover compare a.dlx b.dlx --seeds 5 --heuristic mrv,dom-wdeg --format csv
  excover compare --family all --seeds 3 --by-instance
  excover tile --board 3x20 --pieces pentominoes --dlx | excover compare --find";

/// Compare the heuristics' nodes and times, over many problems and seeds
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    #[command(flatten)]
    file: ProblemFile,
    /// More problems. A folder, here or as FILE, stands for the files in it
    #[arg(value_name = "MORE")]
    more: Vec<PathBuf>,
    /// Built-in problems: `all`, a family (queens, langford, transversals, cubic, pentomino, sudoku,
    /// edges, words, nonogram), or one with a size and perhaps a seed, as in queens-12 or edges-6-3
    #[arg(long, value_name = "NAME,..", value_delimiter = ',')]
    family: Vec<String>,
    /// Consider only solutions with these options, by their positions in FILE from 0
    #[arg(long, value_name = "N,..", value_delimiter = ',', conflicts_with = "family")]
    assume: Vec<usize>,
    /// Consider only solutions without these options
    #[arg(long, value_name = "N,..", value_delimiter = ',', conflicts_with = "family")]
    forbid: Vec<usize>,
    /// Run each problem with this many seeds. All but the first shuffle its items and options
    #[arg(long, value_name = "N", default_value = "1")]
    seeds: NonZeroU32,
    /// The first seed
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// Stop each run after this long
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    timeout: Duration,
    /// Stop each run after this many nodes
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    /// Look for one solution in place of counting, with the other search methods too
    #[arg(long)]
    find: bool,
    /// Only these heuristics
    #[arg(long, value_name = "NAME,..", value_delimiter = ',')]
    heuristic: Vec<String>,
    /// These engines [default: each one for one problem with one seed, and otherwise auto]
    #[arg(long, value_name = "NAME,..", value_delimiter = ',', value_parser = one_of(Engine::NAMED.iter().map(|&it| (it, it))))]
    engine: Vec<Engine>,
    /// Keep the runs in this result file, and go on from it if it exists
    #[arg(long, value_name = "PATH")]
    checkpoint: Option<PathBuf>,
    /// Runs always use one thread
    #[arg(long, hide = true, value_parser = ["1"])]
    threads: Option<String>,
    /// The row that the ratios refer to [default: the first]
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    /// How to print the result. CSV and JSON have a row for each run [default: table, or the
    /// extension of --output]
    #[arg(long)]
    format: Option<Format>,
    /// Add tables of each heuristic's nodes and time on each problem
    #[arg(long)]
    by_instance: bool,
    /// Also draw a cactus plot, a performance profile and a scatter plot; for one problem with one
    /// seed, the times and the nodes at each depth
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
    /// Draw only these plots
    #[arg(long, value_name = "NAME,..", value_delimiter = ',', requires = "svg", value_parser = one_of(PLOTS))]
    plot: Vec<Plot>,
    /// What the plots show [default: time]
    #[arg(long, requires = "svg", value_parser = one_of(MEASURES))]
    measure: Option<Measure>,
    /// The row that the scatter plot sets against the baseline [default: the best of the others]
    #[arg(long, value_name = "NAME", requires = "svg")]
    versus: Option<String>,
    /// The heading of the drawing; an empty one leaves it out
    #[arg(long, value_name = "TEXT", requires = "svg")]
    title: Option<String>,
    #[command(flatten)]
    output: OutputFlag,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[value(alias = "text")]
    Table,
    Csv,
    Json,
}

const PLOTS: [(&str, Plot); 3] =
    [("cactus", Plot::Cactus), ("profile", Plot::Profile), ("scatter", Plot::Scatter)];
const MEASURES: [(&str, Measure); 2] = [("nodes", Measure::Nodes), ("time", Measure::Time)];

impl Command {
    pub fn run(self) -> Outcome {
        self.refuse_idle_flags()?;
        let files = self.files()?;
        let (comparison, title) = self.load(&files)?;
        let comparison = self.configure(comparison)?;
        // An unwritable path should show before the runs, not after them.
        let mut output = self.output.open()?;
        let chart = self.svg.as_deref().map(|path| Output::open(Some(path))).transpose()?;

        let (runs, failure) = match &self.checkpoint {
            Some(path) => {
                interrupt::wait_for_saving();
                make(comparison.resume(path).map_err(Failure::bad_input)?)
            }
            None => make(comparison.runs()),
        };
        let mut report: Report = runs.into_iter().collect();
        if let Some(failure) = failure {
            return self.keep_unfinished(report, failure, output);
        }
        if let Some(name) = &self.baseline {
            report = report.with_baseline(name).map_err(at("--baseline"))?;
        }

        // Each is written even if the other fails.
        let drawn = chart.map_or(Ok(()), |chart| self.draw(&report, title, chart));
        if !self.chart_takes_stdout() {
            self.print(&report, &mut output).and_then(|()| output.finish())?;
        }
        drawn?;
        if !report.counts_agree() {
            return Err(Failure::new(Exit::NoSolution, "the counts disagree"));
        }
        Ok(())
    }

    /// Prints the runs that were made before an interruption.
    fn keep_unfinished(&self, report: Report, failure: Failure, mut output: Output) -> Outcome {
        if !failure.is_stop() || report.runs().is_empty() {
            return Err(failure);
        }
        if !self.chart_takes_stdout() {
            // The baseline may not have run yet.
            let rebased =
                self.baseline.as_ref().and_then(|it| report.clone().with_baseline(it).ok());
            self.print(&rebased.unwrap_or(report), &mut output)?;
        }
        output.conclude(Err(match &self.checkpoint {
            Some(path) => {
                failure.and(format_args!("the same command goes on from {}", path.display()))
            }
            None => failure.and("with --checkpoint, a comparison can go on later"),
        }))
    }

    fn format(&self) -> Format {
        let extension = self.output.extension().and_then(|it| it.to_str());
        let implied = extension.and_then(|it| clap::ValueEnum::from_str(it, true).ok());
        self.format.or(implied).unwrap_or(Format::Table)
    }

    fn chart_takes_stdout(&self) -> bool {
        self.svg.as_deref() == Some(Path::new("-")) && self.output.path().is_none()
    }

    fn refuse_idle_flags(&self) -> Outcome {
        let has_scatter = self.plot.is_empty() || self.plot.contains(&Plot::Scatter);
        let (flag, cause) = if self.by_instance && self.format() != Format::Table {
            ("--by-instance", "it adds to the table; CSV and JSON have every run already")
        } else if self.chart_takes_stdout() && (self.by_instance || self.format.is_some()) {
            ("--svg -", "the drawing takes standard output, so the result needs --output")
        } else if self.versus.is_some() && !has_scatter {
            ("--versus", "it needs the scatter plot, which --plot leaves out")
        } else if self.checkpoint.as_deref() == Some(Path::new("-")) {
            ("--checkpoint -", "it must be a file")
        } else {
            return Ok(());
        };
        Err(Failure::at(flag, cause))
    }

    /// The files to read, none of which an output replaces.
    fn files(&self) -> Outcome<Vec<PathBuf>> {
        let first = self.file.path().or(self.family.is_empty().then_some(Path::new("-")));
        let named: Vec<_> =
            first.into_iter().chain(self.more.iter().map(PathBuf::as_path)).collect();
        let files = folder::problem_files(&named, self.checkpoint.as_deref())?;
        for file in &files {
            claim(if file == Path::new("-") { "/dev/stdin".as_ref() } else { file }, Use::Input)?;
        }
        self.checkpoint.iter().try_for_each(|path| claim(path, Use::Checkpoint))?;
        Ok(files)
    }

    /// A comparison of the problems, and words that describe them.
    fn load(&self, files: &[PathBuf]) -> Outcome<(Comparison, String)> {
        let (mut problems, mut givens) = (Vec::new(), [Vec::new(), Vec::new()]);
        if files.len() > 1 && !(self.assume.is_empty() && self.forbid.is_empty()) {
            let cause = "their positions refer to one file, so compare only that one";
            return Err(Failure::at("--assume and --forbid", cause));
        }
        for path in files {
            let document = self.file.with_path(path.clone()).load()?;
            let options = |flag: &str, positions: &[usize]| -> Result<Vec<_>, _> {
                let option =
                    |&at: &usize| document.option_at(at).map_err(|why| Failure::at(flag, why));
                positions.iter().map(option).collect()
            };
            givens = [options("--assume", &self.assume)?, options("--forbid", &self.forbid)?];
            let name = if path == Path::new("-") { Path::new("standard input") } else { path };
            problems.push((name.display().to_string(), document.problem().clone()));
        }
        for name in &self.family {
            let mut new = families::select(name).map_err(at("--family"))?;
            new.retain(|(name, _)| problems.iter().all(|(known, _)| known != name));
            problems.extend(new);
        }

        let mut title = match &problems[..] {
            [(_, only)] => {
                format!("{} items, {} options", only.items().len(), only.options().len())
            }
            many => format!("{} problems", many.len()),
        };
        if self.seeds.get() > 1 {
            title += &format!(", {} seeds", self.seeds);
        }
        let has_preferred = problems.iter().any(|(_, problem)| preferred(problem).is_some());
        let [assumed, forbidden] = givens;
        let mut comparison = Comparison::of(problems).given(assumed, forbidden);
        if has_preferred {
            comparison.marked = marked;
            let fewest = || Named::new("mrv", Mrv);
            comparison =
                comparison.also_with("preferred", move |it| preferred(it).unwrap_or_else(fewest));
        }
        Ok((comparison, title))
    }

    fn configure(&self, mut comparison: Comparison) -> Outcome<Comparison> {
        if !self.heuristic.is_empty() {
            comparison = comparison.only(&self.heuristic).map_err(at("--heuristic"))?;
        }
        if !self.engine.is_empty() {
            comparison = comparison.engines(self.engine.iter().copied());
        }
        let comparison = if self.find { comparison.finding_one() } else { comparison };
        let comparison = comparison.seed(self.seed).seeds(self.seeds.get() as usize);
        for (flag, name) in [("--baseline", &self.baseline), ("--versus", &self.versus)] {
            name.iter().try_for_each(|name| comparison.check_name(name)).map_err(at(flag))?;
        }
        let comparison = comparison.timeout(self.timeout).cancel_with(interrupt::token());
        Ok(comparison.max_nodes(self.max_nodes.unwrap_or(u64::MAX)))
    }

    fn print(&self, report: &Report, output: &mut Output) -> io::Result<()> {
        match self.format() {
            Format::Table if self.by_instance => {
                let [nodes, times] =
                    [Measure::Nodes, Measure::Time].map(|it| report.by_instance(it));
                writeln!(output, "Nodes:\n{nodes}\nTime:\n{times}\n{report}")
            }
            Format::Table => writeln!(output, "{report}"),
            Format::Csv => report.write_csv(output),
            Format::Json => writeln!(output, "{}", serde_json::to_string(report)?),
        }
    }

    fn draw(&self, report: &Report, title: String, mut chart: Output) -> Outcome {
        let mut figure = report.figure().title(self.title.clone().unwrap_or(title));
        if !self.plot.is_empty() {
            figure = figure.plots(self.plot.iter().copied());
        }
        if let Some(measure) = self.measure {
            figure = figure.measure(measure);
        }
        if let Some(name) = &self.versus {
            figure = figure.versus(name).map_err(at("--versus"))?;
        }
        Ok(write!(chart, "{figure}").and_then(|()| chart.finish())?)
    }
}

/// Makes the runs with a progress line, until they end or something ends them.
fn make(
    mut runs: impl ExactSizeIterator<Item = Result<Run, Error>>,
) -> (Vec<Run>, Option<Failure>) {
    let (all, line, token) = (runs.len(), ProgressLine::on_terminal(), interrupt::token());
    let mut made: Vec<Run> = Vec::new();
    let failure = loop {
        if let Some(line) = &line {
            let latest =
                made.last().map(|run| format!(" | {}, seed {}", run.instance(), run.seed()));
            line.set(format!("{} of {all} runs done{}", made.len(), latest.unwrap_or_default()));
        }
        match runs.next() {
            None => break None,
            Some(Ok(run)) => made.push(run),
            Some(Err(Error::Stopped(_))) if token.is_cancelled() => {}
            Some(Err(error)) => break Some(error.into()),
        }
        if token.is_cancelled() {
            let message = format_args!("interrupted after {} of {all} runs", made.len());
            break Some(Failure::new(Exit::Interrupted, message));
        }
    };
    line.inspect(ProgressLine::clear);
    (made, failure)
}

fn at(flag: &'static str) -> impl Fn(SetupError) -> Failure {
    move |error| Failure::at(flag, error)
}
