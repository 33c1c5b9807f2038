//! `excover tile`.

mod names;
mod pictures;

use crate::failure::{Exit, Failure, Outcome, note};
use crate::output::{Output, OutputFlag};
use crate::search_flags::SearchFlags;
use excover::format::write_dlx;
use excover::tiling::{Distinct, Piece, Puzzle, Rules, Shape, TilingError, parse_copies};
use excover::{Count, Error, ExactCover, Multiplicity, Solver};
use pictures::{Format, Pictures};
use std::io::Write;
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

const EXAMPLES: &str = "Examples:
  excover tile --board 6x10 --pieces pentominoes --svg tiling.svg
  excover tile --board 3x3x3 --pieces soma --count --distinct
  excover tile --board 5x10 --pieces Y --copies any --all
  excover tile --board board.txt --pieces pieces.txt --gaps";

/// Tile a board with polyominoes or polycubes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    /// ROWSxCOLUMNS, LAYERSxROWSxCOLUMNS, or a file drawn with `#` and `.`
    #[arg(long, value_name = "SIZE|FILE")]
    board: PathBuf,
    /// pentominoes, tetrominoes, N-ominoes, one-sided-SET, soma, pentomino letters such as LNUY or
    /// L2Y3, or a file of drawings
    #[arg(long, value_name = "SET|LETTERS|FILE")]
    pieces: PathBuf,
    /// Use each piece N times, A to B times, or any number of times
    #[arg(long, value_name = "N|A..B|any", default_value = "1", value_parser = parse_copies)]
    copies: Multiplicity,
    /// Do not turn pieces over on a flat board
    #[arg(long)]
    no_flip: bool,
    /// Let cells of the board stay empty
    #[arg(long)]
    gaps: bool,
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
}

impl Command {
    pub fn run(self) -> Outcome {
        let board = names::board(&self.board)?;
        let set = names::pieces(&self.pieces)?;
        let pieces: Vec<_> = set.pieces.into_iter().map(|piece| self.multiplied(piece)).collect();
        if self.no_flip && board.cells().any(|[layer, ..]| layer > 0) {
            note("excover: warning: --no-flip has no effect on a board with several layers");
        }
        let rules = Rules::default().flip(!self.no_flip && !set.one_sided).gaps(self.gaps);
        match Puzzle::new(&board, &pieces, rules) {
            Ok(puzzle) if self.dlx => self.write_problem(&puzzle),
            Ok(puzzle) if self.count => self.print_count(|| self.count(&puzzle)),
            Ok(puzzle) => self.draw(&board, &puzzle),
            Err(mismatch @ TilingError::AreaMismatch { .. }) => {
                note(format_args!("excover: no tiling: {mismatch}"));
                if self.count { self.print_count(|| Ok(Count::ZERO)) } else { Ok(Exit::NoSolution) }
            }
            Err(error) => Err(Failure::bad_input(error)),
        }
    }

    fn multiplied(&self, piece: Piece) -> Piece {
        let (own, factor) = (piece.copies(), self.copies);
        piece.with_copies(
            own.min().saturating_mul(factor.min())..=own.max().saturating_mul(factor.max()),
        )
    }

    fn write_problem(&self, puzzle: &Puzzle) -> Outcome {
        let problem = puzzle.problem().map_err(Error::from)?;
        let mut output = self.output.open()?;
        write_dlx(&problem, &mut output)?;
        output.finish()?;
        Ok(Exit::Done)
    }

    fn print_count(&self, count: impl FnOnce() -> Result<Count, Failure>) -> Outcome {
        // An unwritable path should show before the search, not after it.
        let mut output = self.output.open()?;
        writeln!(output, "{}", count()?)?;
        output.finish()?;
        Ok(Exit::Done)
    }

    fn count(&self, puzzle: &Puzzle) -> Result<Count, Failure> {
        if !self.distinct {
            let problem = puzzle.problem().map_err(Error::from)?;
            return self.search.run(Solver::new(&problem), |solver| solver.count());
        }
        // It takes several searches, which share the time.
        let start = Instant::now();
        let counted = puzzle.count_distinct_with(|solver| {
            let counted = self.search.run(solver, |solver| {
                if let Some(timeout) = self.search.timeout() {
                    *solver = solver.clone().timeout(timeout.saturating_sub(start.elapsed()));
                }
                Ok(solver.count())
            });
            counted.expect("the query keeps its error to itself")
        });
        counted.map_err(|unfinished| {
            let partial = format!("at least {} distinct tilings", unfinished.partial_count());
            stopped_with(unfinished.into_cause(), partial)
        })
    }

    fn draw(&self, board: &Shape, puzzle: &Puzzle) -> Outcome {
        let sheet = self.svg.as_deref().map(|path| Output::open(Some(path))).transpose()?;
        let sheet_is_stdout = self.svg.as_deref() == Some(Path::new("-"));
        let text = Some(self.output.open()?).filter(|_| !sheet_is_stdout);
        let mut pictures = Pictures::new(board, self.format, text, sheet);

        let distinct = self.distinct.then(|| Distinct::new(puzzle));
        let solver = match &distinct {
            Some(distinct) => distinct.solver(),
            None => puzzle.problem().map(|problem| Solver::new(&problem)),
        };
        let wanted = if self.all { u64::MAX } else { self.limit.map_or(1, u64::from) };
        let mut written = Ok(());
        let searched = self.search.run(solver.map_err(Error::from)?, |solver| {
            Ok(solver.visit(|solution| {
                let tiling = match &distinct {
                    Some(distinct) => distinct.decode(solution),
                    None => Some(puzzle.decode(solution)),
                };
                written = tiling.map_or(Ok(()), |tiling| pictures.show(tiling));
                let more = written.is_ok() && pictures.shown() < wanted && pictures.has_room();
                if more { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            }))
        })?;
        written?;
        searched.map_err(|error| stopped_with(error, format!("{} tilings", pictures.shown())))?;
        if pictures.shown() == 0 {
            return Err(Failure::new(Exit::NoSolution, "no tiling exists"));
        }
        pictures.finish()?;
        Ok(Exit::Done)
    }
}

/// The solver's own partial count would include symmetric tilings, or be that of one step.
fn stopped_with(error: Error, partial: String) -> Failure {
    let Error::Stopped(stopped) = error else { return error.into() };
    let reason = stopped.reason();
    Failure::new(reason.into(), format_args!("{reason}; partial result: {partial}"))
}
