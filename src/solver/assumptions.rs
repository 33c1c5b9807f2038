//! Which of a solver's assumptions conflict.

use super::Solver;
use super::error::Error;
use super::query::Search;
use crate::model::OptionId;
use crate::platform::Instant;
use crate::presolve::{Verdict, drop_needless};

/// Explaining.
impl<C> Solver<C> {
    /// `None` if there is a solution with all [assumed](Self::assume) options. Otherwise some of
    /// them, ascending, that no solution has together, and of which none can be spared. The list is
    /// empty if the problem has no solution even without assumptions.
    ///
    /// It takes several searches. A timeout applies to all of them together, and a node limit to each.
    ///
    /// ```
    /// let mut builder = excover::Builder::new();
    /// builder.primary(["ann", "bob", "cy"]);
    /// builder.secondary(["monday"]);
    /// let wishes = [("ann", true), ("bob", false), ("cy", true)].map(|(person, monday)| {
    ///     builder.option((), [person]);
    ///     builder.option((), [person].into_iter().chain(monday.then_some("monday"))).id()
    /// });
    /// let mut solver = excover::Solver::new(&builder.build()?);
    /// let conflict = solver.assume(wishes).conflicting_assumptions()?;
    /// assert_eq!(conflict, Some(vec![wishes[0], wishes[2]]));
    /// # Ok::<(), excover::Error>(())
    /// ```
    pub fn conflicting_assumptions(&mut self) -> Result<Option<Vec<OptionId>>, Error> {
        let (assumed, limits) =
            (self.search.givens.assumed.clone(), self.search.settings.limits.clone());
        let conflict = self.search.conflict_among(assumed.clone());
        (self.search.givens.assumed, self.search.settings.limits) = (assumed, limits);
        conflict
    }
}

impl Search {
    fn conflict_among(
        &mut self,
        mut options: Vec<OptionId>,
    ) -> Result<Option<Vec<OptionId>>, Error> {
        let (started, timeout) = (Instant::now(), self.settings.limits.timeout);
        let mut judge = |options: &[OptionId]| {
            self.givens.assumed = options.to_vec();
            self.settings.limits.timeout = timeout.map(|all| all.saturating_sub(started.elapsed()));
            Ok(if self.first()?.is_some() { Verdict::Possible } else { Verdict::Impossible })
        };
        options.sort_unstable();
        options.dedup();
        if judge(&options)? == Verdict::Possible {
            return Ok(None);
        }
        drop_needless::<_, Error>(&mut options, &mut Default::default(), judge)?;
        Ok(Some(options))
    }
}
