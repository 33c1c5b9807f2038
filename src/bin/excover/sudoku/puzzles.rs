//! `excover sudoku puzzles`

use super::flags::{self, GeneratorFlags, RuleFlags};
use super::printer::PrintFlags;
use crate::failure::{Outcome, note};
use excover::sudoku::{Difficulty, Grid, Symmetry};
use serde_json::json;

/// Write N puzzles, each with exactly one solution
#[derive(clap::Args)]
#[command(after_help = "Examples:
  excover sudoku puzzles 1
  excover sudoku puzzles 6 --difficulty medium --symmetry rotate180 --format svg -o sheet.svg")]
pub struct Command {
    /// How many
    #[arg(value_name = "N", allow_negative_numbers = true, value_parser = flags::positive)]
    count: u64,
    /// What a person needs: singles; locked candidates and pairs; triples, fish and XY-wings; more
    /// [default: any]
    #[arg(long, value_parser = flags::one_of(&[
        ("easy", Difficulty::Easy),
        ("medium", Difficulty::Medium),
        ("hard", Difficulty::Hard),
        ("expert", Difficulty::Expert),
    ]))]
    difficulty: Option<Difficulty>,
    /// The symmetry of the givens' positions
    #[arg(long, default_value = "none", value_parser = flags::one_of(&[
        ("none", Symmetry::None),
        ("rotate180", Symmetry::Rotate180),
        ("rotate90", Symmetry::Rotate90),
        ("mirror", Symmetry::Mirror),
        ("flip", Symmetry::Flip),
        ("transpose", Symmetry::Transpose),
    ]))]
    symmetry: Symmetry,
    #[command(flatten)]
    print: PrintFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    generator: GeneratorFlags,
}

impl Command {
    pub fn run(self) -> Outcome {
        let (rules, symbols) = self.rules.resolve()?.to_generate();
        let (mut generator, watch) = self.generator.start(&rules)?;
        if let Some(difficulty) = self.difficulty {
            generator = generator.difficulty(difficulty);
        }
        let start = || generator.symmetry(self.symmetry).puzzles(self.count);
        let spelled = |grid: &Grid| grid.clone().with_symbols(symbols);
        let mut unproven = 0;
        let exit = self.print.print_all(self.count, &watch, start, |printer, puzzle| {
            unproven += u64::from(!puzzle.is_minimal());
            if printer.wants_json {
                printer.json(json!({
                    "puzzle": spelled(puzzle.grid()).to_string(),
                    "solution": spelled(puzzle.solution()).to_string(),
                    "givens": puzzle.grid().givens(),
                    "difficulty": puzzle.difficulty().to_string(),
                    "minimal": puzzle.is_minimal(),
                }))
            } else {
                printer.writer.grid(&rules, &spelled(puzzle.grid()))
            }
        })?;
        if unproven > 0 {
            let count = self.count;
            note(format_args!(
                "excover: {unproven} of {count} puzzles may have more givens than they need"
            ));
        }
        Ok(exit)
    }
}
