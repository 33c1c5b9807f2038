//! `excover sudoku puzzles`

use super::flags::{self, GeneratorFlags};
use super::printer::PrintFlags;
use super::typed::open_or_typed;
use super::variant::RuleFlags;
use crate::cli::failure::{Failure, Outcome, note};
use crate::cli::input::Input;
use crate::cli::values::one_of;
use crate::sudoku::{Difficulty, Grid, Pattern, Size, Symmetry};
use serde_json::json;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

/// Write N puzzles, each with exactly one solution
#[derive(clap::Args)]
#[command(after_help = "Examples:
  excover sudoku puzzles 1
  excover sudoku puzzles 3 --difficulty easy --givens 36..40
  excover sudoku puzzles 1 --killer --format svg -o killer.svg
  excover sudoku puzzles 6 --difficulty medium --symmetry rotate180 --format svg -o sheet.svg")]
pub struct Command {
    /// How many
    #[arg(value_name = "N", allow_negative_numbers = true, value_parser = flags::positive)]
    count: u64,
    /// What a person needs: singles; locked candidates and pairs; triples, fish and XY-wings; more
    /// [default: any]
    #[arg(long, value_parser = one_of([
        ("easy", Difficulty::Easy),
        ("medium", Difficulty::Medium),
        ("hard", Difficulty::Hard),
        ("expert", Difficulty::Expert),
    ]))]
    difficulty: Option<Difficulty>,
    /// The number of givens, or a range that includes both its ends [default: as few as needed]
    #[arg(long, value_name = "A..B", value_parser = givens)]
    givens: Option<RangeInclusive<usize>>,
    /// The cells that hold the givens: a file or text with `x` for a given and `.` for a blank
    #[arg(long, value_name = "FILE", conflicts_with_all = ["givens", "symmetry", "killer"])]
    pattern: Option<PathBuf>,
    /// Killer Sudokus, each with cages of its own
    #[arg(long, conflicts_with = "cages")]
    killer: bool,
    /// The symmetry of the givens' positions
    #[arg(long, default_value = "none", value_parser = one_of([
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

fn givens(text: &str) -> Result<RangeInclusive<usize>, String> {
    let ends = ["..=", "..", "-"].iter().find_map(|between| text.split_once(between));
    let (least, most) = ends.unwrap_or((text, text));
    let number = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    match number(least, 0).zip(number(most, Size::ALL[Size::ALL.len() - 1].cells())) {
        Some((least, most)) if least > most => Err(format!("{least} is more than {most}")),
        Some((least, most)) if !text.is_empty() => Ok(least..=most),
        _ => Err("expected a number or a range, such as 30..36".into()),
    }
}

fn read_pattern(argument: &Path) -> Outcome<Pattern> {
    let is_typed = |text: &str| {
        text.len() >= 16
            && text
                .chars()
                .all(|c| c.is_ascii_digit() || c.is_whitespace() || "xX*#._-".contains(c))
    };
    let Input { name, reader } = open_or_typed(Some(argument), is_typed)?;
    let place = format!("--pattern: {name}");
    // Far more than any pattern needs, and an end to an endless input.
    let text = crate::format::decode(reader.take(1 << 16)).map_err(|it| Failure::at(&place, it))?;
    text.parse().map_err(|error| Failure::at(&place, error))
}

impl Command {
    pub fn run(self) -> Outcome {
        let pattern = self.pattern.as_deref().map(read_pattern).transpose()?;
        let variant = self.rules.resolve_with(pattern.as_ref().map(Pattern::size))?;
        let rules = variant.rules(&variant.empty_grid())?;
        let mut generator = self.generator.start(&rules);
        if let Some(difficulty) = self.difficulty {
            generator = generator.difficulty(difficulty);
        }
        if let Some(givens) = self.givens.clone() {
            generator = generator.givens(givens);
        }
        if let Some(pattern) = pattern {
            generator = generator.pattern(pattern);
        }
        if self.killer {
            generator = generator.killer();
        }
        let start = || generator.symmetry(self.symmetry).puzzles(self.count);
        let spelled = |grid: &Grid| variant.spelled(grid.clone());
        let mut unproven = 0;
        self.print.print_all(self.count, start, |printer, puzzle| {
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
        if unproven > 0 && self.givens.is_none() && self.pattern.is_none() && !self.killer {
            let count = self.count;
            note(format_args!(
                "excover: {unproven} of {count} puzzles may have more givens than they need"
            ));
        }
        Ok(())
    }
}
