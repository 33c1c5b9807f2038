//! Flags that several Sudoku commands share.

use crate::cli::interrupt;
use crate::sudoku::{Generator, Rules};
use clap::Args;
use std::time::Duration;

/// Parses how many of something the user wants.
pub fn positive(text: &str) -> Result<u64, String> {
    let number = text.parse().ok().filter(|&number| number > 0);
    number.ok_or_else(|| format!("expected a whole number from 1 to {}", u64::MAX))
}

#[derive(Args)]
#[command(next_help_heading = "Generation")]
pub struct GeneratorFlags {
    /// The same seed gives the same output [default: a new one for each run]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Threads to use; the output does not depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive)]
    threads: Option<u64>,
    /// Stop after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = crate::cli::values::seconds)]
    timeout: Option<Duration>,
}

impl GeneratorFlags {
    /// Starts the clock of the timeout.
    pub fn start(&self, rules: &Rules) -> Generator {
        interrupt::start_clock(self.timeout);
        let mut generator = Generator::new(rules.clone()).cancel_with(interrupt::token());
        if let Some(seed) = self.seed {
            generator = generator.seed(seed);
        }
        generator.threads(self.threads.map_or(0, |n| n.try_into().unwrap_or(usize::MAX)))
    }
}
