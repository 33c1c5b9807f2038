//! Solutions as an iterator, which resumes one search for each.

use super::visit::{Style, Visit, Visitor};
use crate::model::Solution;
use crate::runtime::goal::{Ending, pursue_to_end};
use crate::runtime::meter::Meter;
use crate::runtime::plan::Question;
use crate::runtime::portfolio::Portfolio;
use crate::runtime::task::Task;
use crate::solver::Solver;
use crate::solver::error::Error;
use std::ops::ControlFlow::Break;

/// Solutions, one by one.
impl<C> Solver<C> {
    /// The solutions, each found when it is asked for. If a limit is reached, an error is the last
    /// element. A timeout counts from the first request.
    pub fn solutions(&mut self) -> impl Iterator<Item = Result<Solution<C>, Error>> {
        let mut cursor = Cursor::Unstarted;
        std::iter::from_fn(move || cursor.advance(self).transpose())
    }
}

/// The owning form of [`Solver::solutions`].
pub struct IntoSolutions<C> {
    solver: Solver<C>,
    cursor: Cursor,
}

impl<C> IntoIterator for Solver<C> {
    type Item = Result<Solution<C>, Error>;
    type IntoIter = IntoSolutions<C>;

    fn into_iter(self) -> IntoSolutions<C> {
        IntoSolutions { solver: self, cursor: Cursor::Unstarted }
    }
}

impl<C> Iterator for IntoSolutions<C> {
    type Item = Result<Solution<C>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.cursor.advance(&mut self.solver).transpose()
    }
}

impl<C> std::fmt::Debug for IntoSolutions<C> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("IntoSolutions").field(&self.solver).finish()
    }
}

enum Cursor {
    Unstarted,
    Running(Box<(Meter, Style, Option<Portfolio<'static>>)>),
    Ended,
}

impl Cursor {
    fn advance<C>(&mut self, solver: &mut Solver<C>) -> Result<Option<Solution<C>>, Error> {
        let Solver { source, search } = solver;
        let mut running = match std::mem::replace(self, Self::Ended) {
            Self::Ended => return Ok(None),
            Self::Running(running) => running,
            Self::Unstarted => search.run(Question::All, |query| {
                query.walk.start(query.givens, Task::ROOT);
                let portfolio = query.finders().map(Portfolio::into_owned);
                let style = Style { replays: false, ..Style::of(&query.plan) };
                Box::new((query.meter.clone(), style, portfolio))
            })?,
        };
        let (Some(walk), (meter, style, portfolio)) = (&mut search.walk, &mut *running) else {
            return Ok(None);
        };
        let mut solution = None;
        let keep: Visitor<'_> = &mut |whole| {
            solution = Some(Solution::new(source, whole.added));
            Break(())
        };
        let mut visit = Visit::new(keep, *style, portfolio.as_ref());
        let halt = pursue_to_end(&mut visit, walk, meter).err();
        if !visit.has_help() {
            *portfolio = None;
        }
        let found = walk.sum_up().solutions.into();
        walk.stats.elapsed = meter.started.elapsed();
        search.conclude(Ending { found, halt })?;
        if solution.is_some() {
            *self = Self::Running(running);
        }
        Ok(solution)
    }
}
