//! Asks the library what the flags ask for, and prints the answer.

use super::flags::PuzzleFlags;
use super::pictures::Pictures;
use crate::cli::failure::{Exit, Failure, Outcome, note};
use crate::cli::search_flags::SearchFlags;
use crate::format::write_dlx;
use crate::tiling::{Choice, Distinct, Packing, Puzzle, Settings, Tiling, TilingError};
use crate::{Count, Error, ExactCover, Solver};
use std::fmt::Display;
use std::io::Write;
use std::ops::ControlFlow;
use std::time::Duration;

/// A warning lists no more pieces than this.
const MOST_NAMES: usize = 8;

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

pub struct Job {
    pub flags: PuzzleFlags,
    pub goal: Goal,
    pub distinct: bool,
    /// The number of all tilings, if it is known.
    pub total: Option<Count>,
    pub search: SearchFlags,
    pub settings: Settings,
    pub pictures: Pictures,
}

impl From<TilingError> for Failure {
    fn from(error: TilingError) -> Self {
        match error {
            TilingError::Stopped { reason, .. } => Self::new(reason.into(), reason),
            error => Self::bad_input(error),
        }
    }
}

impl Job {
    pub fn run(&self) -> Outcome {
        let (board, pieces, rules) = self.flags.load()?;
        let mut puzzle = match Puzzle::on_within(&board, &pieces, rules, &self.settings) {
            Err(mismatch @ TilingError::AreaMismatch { .. }) => return self.no_tiling(mismatch),
            Err(misplaced @ TilingError::Misplaced { .. }) => {
                return Err(Failure::at(self.flags.board.display(), misplaced));
            }
            puzzle => puzzle?,
        };
        match puzzle.obstacle() {
            Some(obstacle) if self.goal != Goal::Problem => return self.no_tiling(obstacle),
            _ => warn_of_misfits(&puzzle),
        }
        if self.flags.fewest_gaps {
            let Some(packing) = puzzle.fewest_gaps(&self.settings)? else {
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
                let problem = puzzle.problem_within(&self.settings)?;
                self.pictures.print(|out| write_dlx(&problem, out))?;
                Ok(Exit::Done)
            }
            Goal::Count => self.print_count(self.count(&puzzle)?),
            Goal::List(wanted) => self.list(&puzzle, wanted),
            Goal::Random(wanted) => {
                self.draw(&puzzle, wanted, |seed| puzzle.random(seed, &self.settings))
            }
            Goal::Challenges(wanted) => self.draw(&puzzle, wanted, |seed| {
                Ok(puzzle
                    .challenge(seed, &self.settings)?
                    .map(|challenge| challenge.start().clone()))
            }),
        }
    }

    fn no_tiling(&self, reason: impl Display) -> Outcome {
        note(format_args!("excover: no tiling: {reason}"));
        if self.goal == Goal::Count { self.print_count(Count::ZERO) } else { Ok(Exit::NoSolution) }
    }

    fn print_count(&self, count: Count) -> Outcome {
        self.pictures.print(|out| writeln!(out, "{count}"))?;
        Ok(Exit::Done)
    }

    /// Says how many gaps there are, and fails if that is not proven the fewest.
    fn report(&self, packing: &Packing) -> Result<(), Failure> {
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

    /// Runs a query with the progress line and the statistics that the flags ask for.
    fn watched<T>(
        &self,
        solver: Solver<Choice>,
        query: impl FnOnce(&mut Solver<Choice>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let outcome = self.search.run(solver, |solver| Ok(query(solver)));
        outcome.expect("the query keeps its error to itself")
    }

    fn solver(&self, puzzle: &Puzzle) -> Result<Solver<Choice>, TilingError> {
        Ok(self.settings.apply(Solver::new(&puzzle.problem_within(&self.settings)?)))
    }

    fn count(&self, puzzle: &Puzzle) -> Result<Count, Failure> {
        let count = |solver| self.watched(solver, Solver::count);
        if !self.distinct {
            return Ok(count(self.solver(puzzle)?)?);
        }
        let classes = match &self.total {
            Some(total) => puzzle.count_distinct_among(total, &self.settings, count),
            None => puzzle.count_distinct_within(&self.settings, count),
        };
        classes.map_err(|error| match &error {
            TilingError::Stopped { partial_count, .. } => {
                let partial = format!("at least {partial_count} distinct tilings");
                stopped_with(error, partial)
            }
            _ => error.into(),
        })
    }

    fn list(&self, puzzle: &Puzzle, wanted: u64) -> Outcome {
        let distinct =
            self.distinct.then(|| Distinct::within(puzzle, &self.settings)).transpose()?;
        let solver = match &distinct {
            Some(distinct) => distinct.solver_within(&self.settings)?,
            None => self.solver(puzzle)?,
        };
        if wanted == 1 && distinct.is_none() {
            let first =
                self.watched(solver, Solver::first).map_err(|error| self.cut_short(error))?;
            first.map(|solution| self.pictures.show(&puzzle.decode(&solution))).transpose()?;
            return self.conclude(puzzle);
        }
        let mut written = Ok(());
        let searched = self.watched(solver, |solver| {
            let most = if distinct.is_some() { u64::MAX } else { wanted };
            solver.visit_up_to(most, |solution| {
                let tiling = match &distinct {
                    Some(distinct) => distinct.decode(solution),
                    None => Some(puzzle.decode(solution)),
                };
                written = tiling.map_or(Ok(()), |tiling| self.pictures.show(&tiling));
                let more = written.is_ok() && self.pictures.wants_more(wanted);
                if more { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        });
        written?;
        searched.map_err(|error| self.cut_short(error))?;
        self.conclude(puzzle)
    }

    /// Prints independent draws.
    fn draw(
        &self,
        puzzle: &Puzzle,
        wanted: u64,
        draw: impl Fn(u64) -> Result<Option<Tiling>, TilingError>,
    ) -> Outcome {
        let mut seed = self.search.seed();
        while self.pictures.wants_more(wanted) {
            let Some(tiling) = draw(seed).map_err(|error| self.cut_short(error))? else { break };
            self.pictures.show(&tiling)?;
            // A long stride keeps the draws of neighbouring seeds apart.
            seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
        }
        self.conclude(puzzle)
    }

    fn cut_short(&self, error: impl Into<TilingError>) -> Failure {
        stopped_with(error.into(), format!("{} tilings", self.pictures.shown()))
    }

    fn conclude(&self, puzzle: &Puzzle) -> Outcome {
        if self.pictures.shown() > 0 {
            return Ok(Exit::Done);
        }
        // The verdict stands even if a limit cuts the search for its reason short.
        let time = self.search.time_left().map_or(ARGUMENT_TIME, |it| ARGUMENT_TIME.min(it / 2));
        let Ok(Some(refutation)) = puzzle.refutation(time, &self.settings) else {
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

fn warn_of_misfits(puzzle: &Puzzle) {
    let names = puzzle.misfits();
    let listed = names[..names.len().min(MOST_NAMES)].join(", ");
    let subject = match names.len() {
        0 => return,
        1 => format!("piece {listed} fits"),
        2..=MOST_NAMES => format!("pieces {listed} fit"),
        all => format!("pieces {listed} and {} more fit", all - MOST_NAMES),
    };
    note(format_args!("excover: warning: {subject} nowhere on the board"));
}
