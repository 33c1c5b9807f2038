//! The trait that turns a puzzle into a problem and a solution into an answer.

use crate::model::{BuildError, Builder, Count, Problem, Solution};
use crate::solver::{Error, Solver};
use std::fmt::Debug;
use std::hash::Hash;

/// A puzzle that can be stated as an exact cover.
///
/// Write [`encode`](Self::encode) and [`decode`](Self::decode); the other methods come with the
/// trait. For settings, make a [`Solver`] for [`problem`](Self::problem). The [crate's front
/// page](crate) has an example.
pub trait ExactCover {
    /// Names a constraint.
    type Item: Eq + Hash + Debug;
    /// What one option means.
    type Choice;
    /// What a whole solution means.
    type Output;

    /// Declares the items and adds the options.
    fn encode(&self, builder: &mut Builder<Self::Item, Self::Choice>);

    /// Turns the chosen options into an answer.
    fn decode(&self, solution: &Solution<Self::Choice>) -> Self::Output;

    /// Encodes and checks the puzzle.
    fn problem(&self) -> Result<Problem<Self::Item, Self::Choice>, BuildError> {
        let mut builder = Builder::new();
        self.encode(&mut builder);
        builder.build()
    }

    /// The first answer, if there is one.
    fn solve(&self) -> Result<Option<Self::Output>, Error> {
        Ok(Solver::new(&self.problem()?).first()?.map(|solution| self.decode(&solution)))
    }

    /// Every answer, each found when it is asked for.
    fn solutions(&self) -> Result<impl Iterator<Item = Self::Output>, Error> {
        let mut solutions = Solver::new(&self.problem()?).into_iter();
        // Without limits, a search can only fail as it starts.
        let first = solutions.next().transpose()?;
        Ok(first.into_iter().chain(solutions.flatten()).map(|solution| self.decode(&solution)))
    }

    /// The number of answers.
    fn count(&self) -> Result<Count, Error> {
        Solver::new(&self.problem()?).count()
    }
}
