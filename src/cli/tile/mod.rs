//! `excover tile`.

mod flags;
mod job;
mod pictures;

use crate::cli::failure::{Outcome, note};
use crate::cli::interrupt;
use crate::cli::long_run_flags::MemoFlags;
use crate::cli::output::{Output, OutputFlag};
use crate::cli::search_flags::SearchFlags;
use crate::tiling::Settings;
use flags::PuzzleFlags;
use job::Job;
use pictures::{Format, Pictures};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "Examples:
  excover tile --board 6x10 --pieces pentominoes --svg tiling.svg
  excover tile --board 3x3x3 --pieces soma --count --distinct
  excover tile --board 5x10 --pieces Y --copies any --all
  excover tile --board 6x10 --pieces pentominoes --challenge -o started.txt
  excover tile --board started.txt --pieces pentominoes
  excover tile --board 6x6 --pieces hexiamonds --random
  excover tile --board 7x7 --pieces Y --copies any --fewest-gaps
  excover tile --board calendar.txt --pieces pieces.txt --open Mar,14";

/// Tile a board with polyominoes, polycubes, polyhexes or polyiamonds
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    #[command(flatten)]
    puzzle: PuzzleFlags,
    /// Print every tiling, not only the first
    #[arg(long, group = "amount")]
    all: bool,
    /// Print at most N tilings
    #[arg(long, value_name = "N", group = "amount")]
    limit: Option<NonZeroU64>,
    /// Print the number of tilings alone
    #[arg(long, group = "amount", conflicts_with_all = ["svg", "format"])]
    count: bool,
    /// Take tilings as one if a rotation or reflection of the board turns one into the other
    #[arg(long)]
    distinct: bool,
    /// For --count --distinct: the number of all tilings, as a cluster has counted it from --dlx
    #[arg(long, value_name = "N", requires = "count", requires = "distinct")]
    total: Option<crate::Count>,
    /// Print a random tiling
    #[arg(long, conflicts_with_all = ["all", "count", "distinct", "dlx"])]
    random: bool,
    /// Print a started board with few pieces placed and exactly one completion
    #[arg(long, conflicts_with_all = ["all", "count", "distinct", "dlx"])]
    challenge: bool,
    /// Also draw the tilings as SVG
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
    /// Write the problem as DLX text, and do not solve it
    #[arg(long, conflicts_with_all = ["amount", "distinct", "svg", "format"])]
    dlx: bool,
    /// How to print a tiling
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
    pub fn run(mut self) -> Outcome {
        // An unwritable path should show before the search, not after it.
        let sheet = self.svg.as_deref().map(|path| Output::open(Some(path))).transpose()?;
        let sheet_is_stdout = self.svg.as_deref() == Some(Path::new("-"));
        let text = Some(self.output.open()?).filter(|_| !sheet_is_stdout);
        let mut pictures = Pictures::new(self.format, text, sheet);

        let is_random = self.random || self.challenge;
        if is_random {
            self.search = self.search.with_fresh_seed();
        }
        let settings = &settings(&self.search, self.memo);
        let outcome = Job { flags: &self, settings, pictures: &mut pictures }.run();
        if self.search.stats && is_random {
            let (seed, nodes) = (self.search.seed(), settings.nodes());
            note(format_args!("seed {seed}, {nodes} nodes in all searches"));
        }
        pictures.close(outcome)
    }

    /// How many tilings to print.
    fn wanted(&self) -> u64 {
        if self.all { u64::MAX } else { self.limit.map_or(1, u64::from) }
    }
}

fn settings(search: &SearchFlags, memo: MemoFlags) -> Settings {
    let mut settings = Settings::default().cancel_with(interrupt::token());
    if let Some(timeout) = search.start_clock() {
        settings = settings.timeout(timeout);
    }
    if let Some(nodes) = search.max_nodes {
        settings = settings.max_nodes(nodes);
    }
    let (search, watcher) = (search.clone(), search.clone());
    settings.solvers(move |solver| memo.apply(search.configure(solver))).watch(
        move |solver, query| {
            // The query keeps its outcome to itself.
            _ = watcher.run(solver, |solver| {
                query(solver);
                Ok(())
            });
        },
    )
}
