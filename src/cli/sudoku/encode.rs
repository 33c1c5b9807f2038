//! `excover sudoku encode`

use super::feed::PuzzleArgs;
use crate::ExactCover;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::interrupt;
use crate::cli::output::OutputFlag;
use crate::format::write_dlx;
use crate::sudoku::{ReadError, Sudoku};

/// Write a puzzle as DLX text
///
/// Item `r2c3` is a cell. Items `r2#7`, `c2#7`, `b2#7` and `d2#7` are the digit 7 in row, column,
/// box and diagonal 2. Windows start with `w`, cages with `k`, and the cells whose sum follows from
/// the cages with `i`. Items that start with `p` keep apart the digits of two cells.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  excover sudoku encode 1.....2..3.....4 | excover solve")]
pub struct Command {
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl Command {
    pub fn run(self) -> Outcome {
        let (mut feed, cancel) = (self.puzzle.open()?, interrupt::token());
        let mut entries = Vec::new();
        while entries.len() < 2 && feed.next_batch(&mut entries, &cancel) {}
        if cancel.is_cancelled() {
            return Err(super::stopped("nothing"));
        }
        let mut entries = entries.into_iter();
        let failure = |error| Failure::at(&feed.name, error);
        let (_, puzzle) = entries.next().unwrap_or(Err(ReadError::NoPuzzle)).map_err(failure)?;
        if let Some((line, _)) = entries.next().transpose().map_err(failure)? {
            let cause = format!("line {line}: a DLX file holds one puzzle, but here is another");
            return Err(Failure::at(&feed.name, cause));
        }
        let rules = feed.variant.rules(&puzzle)?;
        let problem = Sudoku::new(&rules, &puzzle)?.problem().map_err(Failure::bad_input)?;
        let mut output = self.output.open()?;
        write_dlx(&problem, &mut output)?;
        Ok(output.finish()?)
    }
}
