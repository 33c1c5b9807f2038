//! Writes a heuristic, and compares it with the built-in ones over the built-in families.
//!
//! `cargo run --release --example heuristic -- plots.svg` also draws the plots.

use excover::Problem;
use excover::compare::{Comparison, families};
use excover::heuristic::{Candidate, Consult, Heuristic};
use std::time::Duration;

/// Among the items with the fewest options, takes the one whose options are longest on average:
/// they rule out the most.
#[derive(Clone)]
struct LongestOptions {
    /// For each item, in sixteenths.
    mean_length: Vec<u64>,
}

impl LongestOptions {
    fn new<I, C>(problem: &Problem<I, C>) -> Self {
        let mean_length = |item| {
            let lengths: Vec<_> = problem.options_of(item).map(|it| it.items().len()).collect();
            (16 * lengths.iter().sum::<usize>() / lengths.len().max(1)) as u64
        };
        Self { mean_length: problem.items().map(|(id, _)| mean_length(id)).collect() }
    }
}

impl Heuristic for LongestOptions {
    fn score(&mut self, candidate: &Candidate) -> u64 {
        u64::MAX - self.mean_length[candidate.item().index()]
    }

    fn consult(&self) -> Consult {
        Consult::OnTies
    }

    fn allows_endgame(&self) -> bool {
        true
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let report = Comparison::of(families::all())
        .also_with("longest-options", LongestOptions::new)
        .seeds(3)
        .timeout(Duration::from_millis(500))
        .run()?
        .with_baseline("mrv")?;
    println!("{report}");
    if let Some(path) = std::env::args_os().nth(1) {
        std::fs::write(path, report.figure().versus("longest-options")?.to_string())?;
    }
    Ok(())
}
