//! `excover sudoku grids`

use super::flags::{self, GeneratorFlags};
use super::printer::PrintFlags;
use super::variant::RuleFlags;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::values::one_of;
use crate::sudoku::Method;
use serde_json::json;

/// Write N distinct completed grids
#[derive(clap::Args)]
#[command(after_help = "Examples:
  excover sudoku grids 1000000 --first 2 --format spaced -o sudoku.txt
  excover sudoku grids 288 --size 4 --method search --seed 1")]
pub struct Command {
    /// How many
    #[arg(value_name = "N", allow_negative_numbers = true, value_parser = flags::positive)]
    count: u64,
    /// The digit in the top left cell of every grid
    #[arg(long, value_name = "DIGIT", allow_negative_numbers = true)]
    first: Option<String>,
    /// Shuffle base grids into unrelated ones, or search for one grid after another
    #[arg(long, default_value = "shuffle", value_parser = one_of([
        ("shuffle", Method::Shuffle),
        ("search", Method::Search),
    ]))]
    method: Method,
    #[command(flatten)]
    print: PrintFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    generator: GeneratorFlags,
}

impl Command {
    pub fn run(self) -> Outcome {
        let variant = self.rules.resolve()?;
        let empty = variant.empty_grid();
        let (rules, size) = (variant.rules(&empty)?, empty.size());
        let digit = |text: &str| {
            let spells = |&digit: &u8| empty.spell(digit).to_uppercase() == text.to_uppercase();
            let digits = || 1..=size.side() as u8;
            let digit = digits().find(spells).or(digits().find(|it| it.to_string() == text));
            let cause = format!("a {size} grid has no digit {text:?}");
            digit.ok_or_else(|| Failure::at("--first", cause))
        };
        let first = self.first.as_deref().map(digit).transpose()?;
        let generator = self.generator.start(&rules);
        let start = || generator.grids(self.count, self.method, first);
        self.print.print_all(self.count, start, |printer, grid| {
            let grid = variant.spelled(grid);
            if printer.wants_json {
                return printer.json(json!({ "grid": grid.to_string() }));
            }
            printer.writer.grid(&rules, &grid)
        })
    }
}
