//! The flags that every searching command takes.

use crate::cli::failure::{Outcome, note, warn};
use crate::cli::interrupt;
use crate::cli::progress::ProgressLine;
use crate::cli::values::{name_of, seconds};
use crate::format::Document;
use crate::heuristic::{self, Named, Preferred};
use crate::{Engine, ItemId, Problem, Settings, Solver, Strategy};
use clap::Args;
use clap::builder::PossibleValuesParser;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

const PREFERRED: &str = "preferred";

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// The data structure to search on
    #[arg(long, default_value = "auto", value_parser = name_of(Engine::NAMED))]
    engine: String,
    /// How to choose the item to branch on; `preferred` takes items whose names start with # first.
    /// Naming a heuristic or an engine runs that depth-first search alone [default: adaptive]
    #[arg(long, value_name = "NAME", value_parser = heuristic_parser())]
    heuristic: Option<String>,
    /// Use this method alone
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = name_of(Strategy::NAMED))]
    strategy: String,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Makes everything random repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Stop after this many nodes, with exit code 3
    #[arg(long, value_name = "N")]
    pub max_nodes: Option<u64>,
    /// Print nodes, dead ends and time to stderr
    #[arg(long)]
    pub stats: bool,
    /// Set once `preferred` has been applied, or has been reported as having no effect.
    #[arg(skip)]
    preference_settled: OnceLock<()>,
    /// When the time limit began to run, if that was before the search.
    #[arg(skip)]
    started: OnceLock<Instant>,
}

fn heuristic_parser() -> PossibleValuesParser {
    let built_in = heuristic::built_ins(0).into_iter().map(|named| named.name().to_owned());
    PossibleValuesParser::new(built_in.chain([PREFERRED.to_owned()]))
}

/// The items whose names start with `#`.
pub fn marked<C>(problem: &Problem<String, C>) -> Vec<ItemId> {
    problem.items().filter(|(_, name)| name.starts_with('#')).map(|(id, _)| id).collect()
}

/// The `preferred` heuristic for a problem, if it has any [`marked`] items.
pub fn preferred<C>(problem: &Problem<String, C>) -> Option<Named> {
    let marked = marked(problem);
    (!marked.is_empty()).then(|| Named::new(PREFERRED, Preferred::new(marked)))
}

impl SearchFlags {
    pub fn threads(&self) -> usize {
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from)
    }

    /// Draws a seed if none was given, for commands whose output should differ from run to run.
    pub fn with_fresh_seed(self) -> Self {
        Self { seed: self.seed.or_else(|| Some(RandomState::new().hash_one(0))), ..self }
    }

    /// Starts the time limit now, so that all later work shares it, and returns it.
    pub fn start_clock(&self) -> Option<Duration> {
        self.started.get_or_init(Instant::now);
        interrupt::start_clock(self.timeout);
        self.timeout
    }

    pub fn time_left(&self) -> Option<Duration> {
        let spent = self.started.get().map(Instant::elapsed).unwrap_or_default();
        self.timeout.map(|timeout| timeout.saturating_sub(spent))
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    /// A solver for a problem from a file, whose names the `preferred` heuristic needs.
    pub fn solver_for(&self, document: &Document) -> Solver<usize> {
        let is_preferred = self.heuristic.as_deref() == Some(PREFERRED);
        let preferred = is_preferred.then(|| preferred(document.problem())).flatten();
        let Some(preferred) = preferred else { return document.solver() };
        self.preference_settled.get_or_init(|| ());
        document.solver().heuristic(preferred)
    }

    /// Applies the flags, and has Ctrl-C stop the solver.
    pub fn configure<C>(&self, solver: Solver<C>) -> Solver<C> {
        let is_preferred = self.heuristic.as_deref() == Some(PREFERRED);
        if is_preferred {
            let warning = "no item's name starts with #, so none is preferred";
            self.preference_settled.get_or_init(|| warn(warning));
        }
        let settings = Settings {
            engine: Some(self.engine.clone()),
            heuristic: self.heuristic.clone().filter(|_| !is_preferred),
            strategy: Some(self.strategy.clone()),
            threads: Some(self.threads()),
            seed: Some(self.seed()),
            timeout: self.time_left().map(|time| time.as_secs_f64()),
            max_nodes: self.max_nodes,
            ..Settings::default()
        };
        let solver = solver.settings(&settings).expect("the parser has checked each value");
        solver.cancel_with(interrupt::token())
    }

    /// Runs one long query, with a progress line on a terminal, and statistics if they are wanted.
    pub fn run<C, T>(
        &self,
        solver: Solver<C>,
        query: impl FnOnce(&mut Solver<C>) -> Result<T, crate::Error>,
    ) -> Outcome<T> {
        self.run_showing(ProgressLine::on_terminal(), solver, query)
    }

    pub fn run_showing<C, T>(
        &self,
        line: Option<ProgressLine>,
        solver: Solver<C>,
        query: impl FnOnce(&mut Solver<C>) -> Result<T, crate::Error>,
    ) -> Outcome<T> {
        let mut solver = self.configure(solver);
        if let Some(line) = line.clone() {
            solver = solver.on_progress(move |progress| line.show(progress));
        }
        let result = query(&mut solver);
        line.inspect(ProgressLine::clear);
        if self.stats {
            note(solver.stats());
        }
        Ok(result?)
    }
}
