//! What a search for the cheapest solutions returns.

use crate::model::Solution;
use crate::solver::error::{Error, Stopped};
use crate::solver::progress::relative_gap;

/// The result of [`Solver::best`](crate::Solver::best): solutions, cheapest first.
#[derive(Clone, Debug)]
#[must_use]
pub enum Best<C> {
    /// No other solution is cheaper than the last of these.
    Proven(Vec<Solution<C>>),
    /// A limit or the [gap](crate::Solver::gap) ended the search. These are the cheapest so far, and
    /// cheaper ones may exist.
    #[non_exhaustive]
    Unproven {
        /// The solutions.
        so_far: Vec<Solution<C>>,
        /// The limit.
        stopped: Stopped,
        /// It is proven that no solution costs less than this.
        bound: i128,
    },
}

impl<C> Best<C> {
    /// The solutions, or the limit that left them unproven.
    pub fn proven(self) -> Result<Vec<Solution<C>>, Error> {
        match self {
            Self::Proven(solutions) => Ok(solutions),
            Self::Unproven { stopped, .. } => Err(stopped.into()),
        }
    }

    /// Whether the search ran to its end.
    pub fn is_proven(&self) -> bool {
        matches!(self, Self::Proven(_))
    }

    /// The solutions, proven or not, cheapest first.
    pub fn solutions(&self) -> &[Solution<C>] {
        let (Self::Proven(solutions) | Self::Unproven { so_far: solutions, .. }) = self;
        solutions
    }

    /// A cost that no solution undercuts, or `None` if a finished search returned no solution.
    pub fn bound(&self) -> Option<i128> {
        match self {
            Self::Proven(solutions) => solutions.first().map(Solution::cost),
            Self::Unproven { bound, .. } => Some(*bound),
        }
    }

    /// How far the first solution may be from the cheapest: its cost minus the bound, as a share of
    /// whichever of the two is further from 0. It is `None` without a solution.
    pub fn gap(&self) -> Option<f64> {
        Some(relative_gap(self.solutions().first()?.cost(), self.bound()?))
    }
}
