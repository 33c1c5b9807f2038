//! Asks the library what the flags ask for, and prints the answer.

use super::flags::PuzzleFlags;
use super::pictures::Pictures;
use crate::Count;
use crate::cli::failure::{Exit, Failure, Outcome, note};
use crate::cli::search_flags::SearchFlags;
use crate::format::write_dlx;
use crate::tiling::{Packing, Puzzle, Settings, Tiling, TilingError};
use std::fmt::Display;
use std::io::Write;
use std::ops::ControlFlow;
use std::time::Duration;

/// How long it looks for the reason why there is no tiling.
const ARGUMENT_TIME: Duration = Duration::from_secs(2);

/// What to print, and how many of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Problem,
    Count,
    List(u64),
    Random(u64),
    Challenges(u64),
}

pub struct Job<'j> {
    pub flags: PuzzleFlags,
    pub goal: Goal,
    pub distinct: bool,
    /// The number of all tilings, if it is known.
    pub total: Option<Count>,
    pub search: &'j SearchFlags,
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
        let setup = self.flags.statement()?.set_up(self.settings)?;
        setup.warnings().iter().for_each(|it| note(format_args!("excover: warning: {it}")));
        let mut puzzle = match (setup.puzzle(), setup.unchecked()) {
            (Ok(puzzle), _) => puzzle.clone(),
            (_, Some(puzzle)) if self.goal == Goal::Problem => puzzle.clone(),
            (Err(obstacle), _) => return self.no_tiling(obstacle),
        };
        if self.flags.fewest_gaps {
            let Some(packing) = puzzle.fewest_gaps(self.settings)? else {
                return self.no_tiling("the pieces that must be placed do not fit together");
            };
            self.report(&packing)?;
            if self.goal == Goal::List(1) {
                self.pictures.show(packing.tiling())?;
                return Ok(Exit::Done);
            }
            puzzle = puzzle.with_gaps(packing.gaps());
        }
        match self.goal {
            Goal::Problem => {
                let problem = puzzle.problem_within(self.settings)?;
                self.pictures.print(|out| write_dlx(&problem, out))?;
                Ok(Exit::Done)
            }
            Goal::Count => self.count(&puzzle).and_then(|count| self.print_count(count)),
            Goal::List(wanted) => self.list(&puzzle, wanted),
            Goal::Random(wanted) => self.draw(
                &puzzle,
                wanted,
                puzzle.randoms(self.search.seed(), wanted, self.settings),
            ),
            Goal::Challenges(wanted) => {
                // A long stride keeps the draws of neighbouring seeds apart.
                let (first, settings) = (self.search.seed(), self.settings);
                let seed = |n: u64| n.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(first);
                let made =
                    (0..wanted).map_while(|n| puzzle.challenge(seed(n), settings).transpose());
                self.draw(&puzzle, wanted, made.map(|made| Ok(made?.start().clone())))
            }
        }
    }

    fn no_tiling(&mut self, reason: impl Display) -> Outcome {
        note(format_args!("excover: no tiling: {reason}"));
        if self.goal == Goal::Count { self.print_count(Count::ZERO) } else { Ok(Exit::NoSolution) }
    }

    fn print_count(&mut self, count: Count) -> Outcome {
        self.pictures.print(|out| writeln!(out, "{count}"))?;
        Ok(Exit::Done)
    }

    /// Says how many gaps there are, and fails if that is not proven the fewest.
    fn report(&mut self, packing: &Packing) -> Result<(), Failure> {
        let (gaps, bound) = (packing.gaps(), packing.bound());
        let gaps = format!("{gaps} gap{}", if gaps == 1 { "" } else { "s" });
        if self.search.wants_stats() {
            note(format_args!(
                "{} nodes in the searches for the fewest gaps",
                self.settings.nodes()
            ));
        }
        let Some(reason) = packing.stop_reason() else {
            note(format_args!("excover: {gaps}, proven to be the fewest"));
            return Ok(());
        };
        if matches!(self.goal, Goal::List(_)) {
            self.pictures.show(packing.tiling())?;
        }
        let partial = format!("a packing with {gaps}, and none has fewer than {bound}");
        Err(stopped_with(reason.into(), partial))
    }

    fn count(&self, puzzle: &Puzzle) -> Result<Count, Failure> {
        let settings = self.settings;
        let count = match &self.total {
            Some(total) => puzzle.count_distinct_among(total, settings),
            None => puzzle.count_within(self.distinct, settings),
        };
        count.map_err(|error| match &error {
            TilingError::Stopped { partial_count, .. } => {
                let kind = if self.distinct { "distinct " } else { "" };
                let partial = format!("at least {partial_count} {kind}tilings");
                stopped_with(error, partial)
            }
            _ => error.into(),
        })
    }

    fn list(&mut self, puzzle: &Puzzle, wanted: u64) -> Outcome {
        let mut written = Ok(());
        let searched = puzzle.list(self.distinct, wanted, self.settings, |tiling| {
            written = self.pictures.show(&tiling);
            let more = written.is_ok() && self.pictures.wants_more(wanted);
            if more { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written?;
        searched.map_err(|error| self.cut_short(error))?;
        self.conclude(puzzle)
    }

    /// Prints independent draws.
    fn draw(
        &mut self,
        puzzle: &Puzzle,
        wanted: u64,
        mut draws: impl Iterator<Item = Result<Tiling, TilingError>>,
    ) -> Outcome {
        while self.pictures.wants_more(wanted)
            && let Some(tiling) = draws.next()
        {
            let tiling = tiling.map_err(|error| self.cut_short(error))?;
            self.pictures.show(&tiling)?;
        }
        self.conclude(puzzle)
    }

    fn cut_short(&self, error: TilingError) -> Failure {
        stopped_with(error, format!("{} tilings", self.pictures.shown()))
    }

    fn conclude(&mut self, puzzle: &Puzzle) -> Outcome {
        if self.pictures.shown() > 0 {
            return Ok(Exit::Done);
        }
        // The verdict stands even if a limit cuts the search for its reason short.
        let time = self.search.time_left().map_or(ARGUMENT_TIME, |it| ARGUMENT_TIME.min(it / 2));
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
