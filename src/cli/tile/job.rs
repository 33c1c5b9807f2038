//! Asks the library what the flags ask for, and prints the answer.

use super::Command;
use super::pictures::Pictures;
use crate::Count;
use crate::cli::failure::{Exit, Failure, Outcome, note, warn};
use crate::format::write_dlx;
use crate::text::counted;
use crate::tiling::{Packing, Puzzle, Settings, Tiling, TilingError};
use std::fmt::Display;
use std::io::Write;
use std::ops::ControlFlow;
use std::time::Duration;

/// How long it looks for the reason why there is no tiling.
const ARGUMENT_TIME: Duration = Duration::from_secs(2);

pub struct Job<'j> {
    pub flags: &'j Command,
    pub settings: &'j Settings,
    pub pictures: &'j mut Pictures,
}

impl From<TilingError> for Failure {
    fn from(error: TilingError) -> Self {
        match error {
            TilingError::Stopped { reason, .. } => Self::new(reason.into(), reason),
            error => Self::bad_input(error),
        }
    }
}

impl Job<'_> {
    pub fn run(&mut self) -> Outcome {
        let Self { flags, settings, .. } = *self;
        let setup = flags.puzzle.statement()?.set_up(settings)?;
        setup.warnings().iter().for_each(warn);
        let mut puzzle = match (setup.puzzle(), setup.unchecked()) {
            (Ok(puzzle), _) => puzzle.clone(),
            (_, Some(puzzle)) if flags.dlx => puzzle.clone(),
            (Err(obstacle), _) => return self.no_tiling(obstacle),
        };
        if flags.puzzle.fewest_gaps {
            let Some(packing) = puzzle.fewest_gaps(settings)? else {
                return self.no_tiling("the pieces that must be placed do not fit together");
            };
            self.report(&packing)?;
            if self.is_listing() && flags.wanted() == 1 {
                return Ok(self.pictures.show(packing.tiling())?);
            }
            puzzle = puzzle.with_gaps(packing.gaps());
        }
        if flags.dlx {
            let problem = puzzle.problem_within(settings)?;
            return Ok(self.pictures.print(|out| write_dlx(&problem, out))?);
        }
        if flags.count {
            return self.count(&puzzle).and_then(|count| self.print_count(count));
        }
        let (first, wanted) = (flags.search.seed(), flags.wanted());
        if flags.challenge {
            // A long stride keeps the draws of neighbouring seeds apart.
            let seed = |n: u64| n.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(first);
            let made = (0..wanted).map_while(|n| puzzle.challenge(seed(n), settings).transpose());
            self.draw(wanted, made.map(|made| Ok(made?.start().clone())))?;
        } else if flags.random {
            self.draw(wanted, puzzle.randoms(first, wanted, settings))?;
        } else {
            self.list(&puzzle, wanted)?;
        }
        self.conclude(&puzzle)
    }

    fn is_listing(&self) -> bool {
        !(self.flags.dlx || self.flags.count || self.flags.challenge || self.flags.random)
    }

    fn no_tiling(&mut self, reason: impl Display) -> Outcome {
        note(format_args!("excover: no tiling: {reason}"));
        if self.flags.count { self.print_count(Count::ZERO) } else { Err(Exit::NoSolution.into()) }
    }

    fn print_count(&mut self, count: Count) -> Outcome {
        Ok(self.pictures.print(|out| writeln!(out, "{count}"))?)
    }

    /// Says how many gaps there are, and fails if that is not proven the fewest.
    fn report(&mut self, packing: &Packing) -> Outcome {
        let (gaps, bound) = (counted(packing.gaps(), "gap"), packing.bound());
        if self.flags.search.stats {
            let nodes = self.settings.nodes();
            note(format_args!("{nodes} nodes in the searches for the fewest gaps"));
        }
        let Some(reason) = packing.stop_reason() else {
            note(format_args!("excover: {gaps}, proven to be the fewest"));
            return Ok(());
        };
        if self.is_listing() {
            self.pictures.show(packing.tiling())?;
        }
        let partial = format!("a packing with {gaps}, and none has fewer than {bound}");
        Err(stopped_with(reason.into(), partial))
    }

    fn count(&self, puzzle: &Puzzle) -> Outcome<Count> {
        let Self { flags, settings, .. } = *self;
        let count = match &flags.total {
            Some(total) => puzzle.count_distinct_among(total, settings),
            None => puzzle.count_within(flags.distinct, settings),
        };
        count.map_err(|error| match &error {
            TilingError::Stopped { partial_count, .. } => {
                let kind = if flags.distinct { "distinct " } else { "" };
                let partial = format!("at least {partial_count} {kind}tilings");
                stopped_with(error, partial)
            }
            _ => error.into(),
        })
    }

    fn list(&mut self, puzzle: &Puzzle, wanted: u64) -> Outcome {
        let mut written = Ok(());
        let searched = puzzle.list(self.flags.distinct, wanted, self.settings, |tiling| {
            written = self.pictures.show(&tiling);
            let more = written.is_ok() && self.pictures.wants_more(wanted);
            if more { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written?;
        searched.map_err(|error| self.cut_short(error))
    }

    /// Prints independent draws.
    fn draw(
        &mut self,
        wanted: u64,
        mut draws: impl Iterator<Item = Result<Tiling, TilingError>>,
    ) -> Outcome {
        while self.pictures.wants_more(wanted)
            && let Some(tiling) = draws.next()
        {
            let tiling = tiling.map_err(|error| self.cut_short(error))?;
            self.pictures.show(&tiling)?;
        }
        Ok(())
    }

    fn cut_short(&self, error: TilingError) -> Failure {
        stopped_with(error, format!("{} tilings", self.pictures.shown))
    }

    fn conclude(&mut self, puzzle: &Puzzle) -> Outcome {
        if self.pictures.shown > 0 {
            return Ok(());
        }
        // The verdict stands even if a limit cuts the search for its reason short.
        let time =
            self.flags.search.time_left().map_or(ARGUMENT_TIME, |it| ARGUMENT_TIME.min(it / 2));
        let Ok(Some(refutation)) = puzzle.refutation(time, self.settings) else {
            return Err(Failure::new(Exit::NoSolution, "no tiling exists"));
        };
        self.pictures.draw_weights(refutation.weights())?;
        let message = format_args!("no tiling exists, as a colouring argument shows\n{refutation}");
        Err(Failure::new(Exit::NoSolution, message))
    }
}

/// The solver's own partial count would include symmetric tilings, or be that of one step.
fn stopped_with(error: TilingError, partial: String) -> Failure {
    let failure = Failure::from(error);
    if failure.is_stop() { failure.and(format_args!("partial result: {partial}")) } else { failure }
}
