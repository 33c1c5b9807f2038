//! Which of a solver's assumptions conflict.

use super::Solver;
use super::error::Error;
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
        self.in_several_searches(|solver, deadline| {
            let mut options = solver.search.givens.assumed.clone();
            let kept = solver.search.kept.clone();
            kept.expect(&options, &solver.search.givens.forbidden);
            let mut judge = |options: &[OptionId]| {
                deadline.apply(solver.assume(options.iter().copied()));
                Ok(if solver.find_first()?.is_some() {
                    Verdict::Possible
                } else {
                    Verdict::Impossible
                })
            };
            options.sort_unstable();
            options.dedup();
            if judge(&options)? == Verdict::Possible {
                return Ok(None);
            }
            if let Some(core) = kept.take_core() {
                options.retain(|option| core.contains(option));
            }
            drop_needless::<_, Error>(&mut options, &mut Default::default(), judge)?;
            Ok(Some(options))
        })
    }

    /// Runs a query that changes the givens and shares one timeout among its searches.
    pub(crate) fn in_several_searches<T>(
        &mut self,
        run: impl FnOnce(&mut Self, SharedTimeout) -> T,
    ) -> T {
        let (givens, timeout) = (self.search.givens.clone(), self.search.settings.limits.timeout);
        let result = run(self, SharedTimeout { started: Instant::now(), timeout });
        (self.search.givens, self.search.settings.limits.timeout) = (givens, timeout);
        result
    }
}

#[derive(Clone, Copy)]
pub(crate) struct SharedTimeout {
    started: Instant,
    timeout: Option<std::time::Duration>,
}

impl SharedTimeout {
    pub fn has_passed(self) -> bool {
        self.timeout.is_some_and(|all| self.started.elapsed() >= all)
    }

    /// Gives the next search the time that is left.
    pub fn apply<C>(self, solver: &mut Solver<C>) {
        let left = self.timeout.map(|all| all.saturating_sub(self.started.elapsed()));
        solver.search.settings.limits.timeout = left;
    }
}
