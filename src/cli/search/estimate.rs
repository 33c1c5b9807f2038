use crate::cli::failure::Outcome;
use crate::cli::output::OutputFlag;
use crate::cli::question::Question;
use crate::cli::search_flags::SearchFlags;
use crate::{Estimate, Spread};
use std::io::{self, Write};
use std::num::NonZeroUsize;

/// Without `--probes`, probing ends at whichever of these comes first.
const DEFAULT_PROBES: usize = 20_000;
const DEFAULT_NODES: u64 = 10_000_000;

/// Estimate the solutions, the nodes and time of a plain search, and the time of a count
#[derive(clap::Args)]
#[command(after_help = "Examples:
  excover estimate problem.dlx
  excover estimate problem.dlx --probes 1000000 --format json")]
pub struct Command {
    #[command(flatten)]
    question: Question,
    /// How many random paths to follow [default: 20000, or fewer if they are long]
    #[arg(long, value_name = "N")]
    probes: Option<NonZeroUsize>,
    /// How to print the estimate
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    search: SearchFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For people
    Text,
    /// One line of JSON
    Json,
}

impl Command {
    pub fn run(self) -> Outcome {
        let (_, solver) = self.question.load(&self.search)?;
        let mut output = self.output.open()?;
        let (solver, probes) = match self.probes {
            Some(probes) => (solver, probes.get()),
            None => (solver.max_nodes(DEFAULT_NODES), DEFAULT_PROBES),
        };
        let estimate = self.search.run(solver, |solver| solver.estimate(probes))?;
        match self.format {
            Format::Text => print(&estimate, &mut output)?,
            Format::Json => {
                writeln!(output, "{}", serde_json::to_string(&estimate).map_err(io::Error::from)?)?
            }
        }
        Ok(output.finish()?)
    }
}

fn print(estimate: &Estimate, output: &mut impl Write) -> io::Result<()> {
    let mut row = |name: &str, spread: Spread, show: fn(f64) -> String| {
        let [low, mean, high] = [spread.low(), spread.mean(), spread.high()].map(show);
        let range = match spread.low() == spread.high() && spread.high().is_finite() {
            _ if name == "solutions" && !estimate.is_reliable() => {
                format!("at a guess: {low} to {high} cannot be trusted")
            }
            true => "exact".into(),
            false => format!("{low} to {high}"),
        };
        writeln!(output, "{name:<10} {mean} ({range})")
    };
    row("nodes", estimate.nodes(), amount)?;
    row("solutions", estimate.solutions(), amount)?;
    row("time", estimate.seconds(), time)?;
    row("count", estimate.count_seconds(), time)
}

fn amount(value: f64) -> String {
    match value {
        ..1e9 => format!("{value:.0}"),
        ..f64::INFINITY => format!("{value:.2e}"),
        _ => "over 1e308".into(),
    }
}

fn time(seconds: f64) -> String {
    const YEAR: f64 = 365.25 * 86400.0;
    match seconds {
        ..1.0 => format!("{:.1} ms", seconds * 1000.0),
        ..120.0 => format!("{seconds:.1} s"),
        ..7200.0 => format!("{:.0} minutes", seconds / 60.0),
        ..172_800.0 => format!("{:.0} hours", seconds / 3600.0),
        _ if seconds < 2.0 * YEAR => format!("{:.0} days", seconds / 86400.0),
        _ => format!("{} years", amount(seconds / YEAR)),
    }
}
