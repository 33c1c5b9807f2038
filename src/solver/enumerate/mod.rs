//! The queries that go through solutions one by one.

mod change;
mod iterate;
mod log;
mod replay;
mod visit;

pub use change::Change;
pub use iterate::IntoSolutions;

use super::Solver;
use super::error::Error;
use crate::model::Solution;
use crate::runtime::plan::Question;
use crate::tuning::schedule::MOST_WALKED;
use std::ops::ControlFlow::{self, Break, Continue};

/// Whether a problem has no solution, exactly one, or more.
#[derive(Clone, Debug)]
pub enum Uniqueness<C> {
    /// No solution.
    None,
    /// The only solution.
    One(Solution<C>),
    /// Two of several solutions.
    Many(Solution<C>, Solution<C>),
}

fn question(limit: u64) -> Question {
    if limit <= MOST_WALKED as u64 { Question::Few } else { Question::All }
}

/// Solutions, one by one.
impl<C> Solver<C> {
    /// The first solution, if there is one.
    pub fn first(&mut self) -> Result<Option<Solution<C>>, Error> {
        match self.begin_proof(Question::Few)? {
            Some(session) => self.first_with(session),
            None => self.find_first(),
        }
    }

    /// The same as a step of another query, which a proof would not describe.
    pub(crate) fn find_first(&mut self) -> Result<Option<Solution<C>>, Error> {
        let mut first = None;
        self.search.visit(Question::Few, &mut |whole| {
            first = Some(Solution::new(&self.source, whole.added));
            Break(())
        })?;
        Ok(first)
    }

    /// Whether there is no solution, exactly one, or more.
    pub fn uniqueness(&mut self) -> Result<Uniqueness<C>, Error> {
        let (mut first, mut second) = (None, None);
        self.visit_up_to(2, |solution| {
            second = first.replace(solution.clone());
            Continue(())
        })?;
        Ok(match (second, first) {
            (Some(earlier), Some(later)) => Uniqueness::Many(earlier, later),
            (_, only) => only.map_or(Uniqueness::None, Uniqueness::One),
        })
    }

    /// The number of solutions, or `limit` if there are at least that many.
    pub fn count_up_to(&mut self, limit: u64) -> Result<u64, Error> {
        let mut count = 0;
        if limit > 0 {
            self.search.visit(question(limit), &mut |_| {
                count += 1;
                if count < limit { Continue(()) } else { Break(()) }
            })?;
        }
        Ok(count)
    }

    /// Shows each solution to `visitor`, until it breaks. Nothing is allocated for a solution, and
    /// the visitor always runs on the calling thread. Unless the [`memo`](Self::memo) is off, the
    /// solutions of small subproblems that repeat are replayed from a cache of a few MiB.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// # let mut builder = excover::Builder::new();
    /// # builder.primary(['a']);
    /// # builder.option(1, ['a']);
    /// # builder.option(2, ['a']);
    /// # let mut solver = excover::Solver::new(&builder.build()?);
    /// let mut sum = 0;
    /// solver.visit(|solution| {
    ///     sum += solution.choices().sum::<i32>();
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(sum, 3);
    /// # Ok::<(), excover::Error>(())
    /// ```
    pub fn visit(
        &mut self,
        visitor: impl FnMut(&Solution<C>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.visit_up_to(u64::MAX, visitor)
    }

    /// Like [`visit`](Self::visit), for at most `limit` solutions. If those are few, the other
    /// [methods](crate::Strategy) join in sooner.
    pub fn visit_up_to(
        &mut self,
        limit: u64,
        mut visitor: impl FnMut(&Solution<C>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (mut solution, mut left) = (Solution::new(&self.source, &[]), limit);
        if limit == 0 {
            return Ok(());
        }
        self.search.visit(question(limit), &mut |change| {
            solution.overwrite(change.kept, change.added);
            left -= 1;
            visitor(&solution)?;
            if left > 0 { Continue(()) } else { Break(()) }
        })
    }

    /// Like [`visit`](Self::visit), but shows only how each solution differs from the one before.
    ///
    /// Neighbouring solutions share most of their options, so this is the fastest way to keep a
    /// board or a sum up to date. On several [`threads`](Self::threads), each solution comes whole.
    ///
    /// ```
    /// use excover::{Builder, Solver};
    /// use std::ops::ControlFlow;
    ///
    /// let (mut builder, letters) = (Builder::new(), [(0, 'a'), (1, 'n'), (1, 't')]);
    /// builder.primary([0, 1]);
    /// for (place, _) in letters {
    ///     builder.option((), [place]);
    /// }
    /// let (mut word, mut words) = ([' '; 2], Vec::new());
    /// Solver::new(&builder.build()?).visit_changes(|change| {
    ///     for option in change.added() {
    ///         let (place, letter) = letters[option.index()];
    ///         word[place] = letter;
    ///     }
    ///     words.push(String::from_iter(word));
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(words, ["an", "at"]);
    /// # Ok::<(), excover::Error>(())
    /// ```
    pub fn visit_changes(
        &mut self,
        mut visitor: impl FnMut(Change<'_>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.search.visit(Question::All, &mut visitor)
    }
}
