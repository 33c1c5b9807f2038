//! The cheapest solutions, by branch and bound.

mod combinations;
mod component;
mod division;
mod finder;
mod optimize;
mod outcome;
mod proof;
mod ranking;
mod rounds;
mod saved;

pub use outcome::Best;

use super::Solver;
use super::error::Error;
use crate::model::{OptionId, Solution};
use crate::platform::Instant;
use crate::runtime::meter::Halt;
use crate::runtime::plan::Question;

/// Costs.
impl<C> Solver<C> {
    /// The `k` cheapest solutions, or all if there are fewer. Among equally cheap ones, any may come.
    ///
    /// ```
    /// let mut builder = excover::Builder::new();
    /// builder.primary(["out", "back"]);
    /// builder.option("single", ["out"]).cost(30);
    /// builder.option("single", ["back"]).cost(30);
    /// builder.option("return", ["out", "back"]).cost(50);
    /// let cheapest = excover::Solver::new(&builder.build()?).best(1)?.proven()?;
    /// assert_eq!(cheapest[0].cost(), 50);
    /// # Ok::<(), excover::Error>(())
    /// ```
    pub fn best(&mut self, k: usize) -> Result<Best<C>, Error> {
        self.best_with(k, |_, _| {})
    }

    /// Like [`best`](Self::best), but tells `on_better` each time that the cheapest solution so far
    /// has changed. It gets that solution and a proven lower bound, on the calling thread.
    ///
    /// ```
    /// let mut builder = excover::Builder::new();
    /// builder.primary(["out", "back"]);
    /// let singles = ["out", "back"].map(|way| builder.option("single", [way]).cost(30).id());
    /// builder.option("return", ["out", "back"]).cost(50);
    ///
    /// let mut costs = Vec::new();
    /// let best = excover::Solver::new(&builder.build()?)
    ///     .start_from(singles)
    ///     .best_with(1, |solution, _bound| costs.push(solution.cost()))?;
    /// assert_eq!((costs, best.bound(), best.gap()), (vec![60, 50], Some(50), Some(0.0)));
    /// # Ok::<(), excover::Error>(())
    /// ```
    pub fn best_with(
        &mut self,
        k: usize,
        mut on_better: impl FnMut(&Solution<C>, i128),
    ) -> Result<Best<C>, Error> {
        let source = self.source.clone();
        let solution = |options: &[OptionId]| Solution::new(&source, options);
        let mut report = |options: &[OptionId], bound| on_better(&solution(options), bound);
        let session = self.begin_proof(Question::Best(k))?;
        let (proof, started) = (self.search.settings.proof.take(), Instant::now());
        let end = self.ranked(k, &mut report);
        self.search.settings.proof = proof;
        let mut end = end?;
        if let Some(session) = session.filter(|_| end.halt.is_none()) {
            // With helpers, the statistics are those of the last of several searches.
            self.search.walk.iter_mut().for_each(|walk| walk.stats.elapsed = started.elapsed());
            end.halt = self.prove_cheapest(session, end.solutions.first().map(Vec::as_slice))?;
        }
        let solutions = end.solutions.into_iter().map(|options| solution(&options)).collect();
        match end.halt {
            None => Ok(Best::Proven(solutions)),
            Some(Halt::Limit(reason)) => {
                let stopped = self.search.stopped(reason, end.found.into());
                Ok(Best::Unproven { so_far: solutions, stopped, bound: end.bound })
            }
            Some(halt) => Err(self.search.failure(halt, end.found.into())),
        }
    }

    /// Gives [`best`](Self::best) a known solution to improve on, in place of any earlier one. An
    /// empty list withdraws it. If the options are no solution, `best` fails with
    /// [`Error::InvalidStart`]; if they only contradict the assumptions, it does without them.
    pub fn start_from(&mut self, options: impl IntoIterator<Item = OptionId>) -> &mut Self {
        self.search.settings.start = options.into_iter().collect();
        self
    }

    /// Has [`best`](Self::best) prefer, among equally cheap solutions, those that keep the most of
    /// these options. They need not be a solution any more. An empty list withdraws it.
    ///
    /// ```
    /// let mut builder = excover::Builder::new();
    /// builder.primary(["early", "late"]);
    /// let [_, bob_early, _, bob_late] = [("Ann", "early"), ("Bob", "early"), ("Ann", "late"), ("Bob", "late")]
    ///     .map(|(name, shift)| builder.option(name, [shift]).id());
    /// let mut solver = excover::Solver::new(&builder.build()?);
    /// let plan = solver.near([bob_early, bob_late]).forbid([bob_late]).best(1)?.proven()?;
    /// assert_eq!(plan[0].choices().collect::<Vec<_>>(), [&"Bob", &"Ann"]);
    /// # Ok::<(), excover::Error>(())
    /// ```
    pub fn near(&mut self, options: impl IntoIterator<Item = OptionId>) -> &mut Self {
        self.search.settings.near = options.into_iter().collect();
        self
    }

    /// Lets [`best`](Self::best) stop once the [gap](Best::gap) is at most this share, such as 0.01
    /// for one percent. The result is then [`Best::Unproven`], for the reason
    /// [`StopReason::Gap`](crate::StopReason). The default is 0, which asks for the proof.
    #[must_use]
    pub fn gap(mut self, share: f64) -> Self {
        self.search.settings.gap = share;
        self
    }
}
