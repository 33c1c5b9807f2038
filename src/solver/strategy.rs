//! Which search methods a solver may use.

use serde::Serialize;
use std::fmt;

/// Which search methods a solver may use.
///
/// The default lets all of them take turns. One method alone serves the queries that go through
/// solutions one by one, such as [`first`](crate::Solver::first), and [`best`](crate::Solver::best).
/// A query refuses a method that cannot answer it.
///
/// ```
/// use excover::{Builder, Solver, Strategy};
///
/// // Thirty exams need more than 29 slots, which no backtracking would live to see.
/// let mut builder = Builder::new();
/// builder.primary(0..30);
/// builder.secondary(100..129);
/// for (exam, slot) in (0..30).flat_map(|exam| (100..129).map(move |slot| (exam, slot))) {
///     builder.option((), [exam, slot]);
/// }
/// let mut solver = Solver::new(&builder.build()?);
/// assert!(solver.first()?.is_none());
/// assert_eq!(solver.stats().strategy(), Strategy::Counting);
/// # Ok::<(), excover::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(into = "String")]
#[non_exhaustive]
pub enum Strategy {
    /// Depth-first search goes first. If that takes long, all methods take turns. With a heuristic,
    /// an engine or a rule of your own, it means [`DepthFirst`](Self::DepthFirst).
    #[default]
    Auto,
    /// Backtracking, with the solver's engine and heuristic.
    DepthFirst,
    /// Backtracking that starts again and again, with the options in a seeded order.
    Restarts,
    /// Conflict-driven learning, which remembers the cause of each dead end.
    Learning,
    /// Local search. It only finds solutions, so it goes on until you stop it or a limit does.
    LocalSearch,
    /// Looks for items that need more than the others can give. It only refutes, and otherwise
    /// ends with [`Error::Undecided`](crate::Error::Undecided).
    Counting,
    /// Looks for a colouring argument. It too only refutes.
    Coloring,
    /// Backtracking that skips symmetric branches. It finds at most one solution, and ends with
    /// [`Error::Undecided`](crate::Error::Undecided) if more are wanted or there is no symmetry.
    Symmetry,
    /// For [`best`](crate::Solver::best): the linear relaxation at every node, with no depth-first
    /// search beside it.
    BranchAndCut,
    /// For counting, sampling, diagrams and the one cheapest solution: joins tables along a narrow
    /// decomposition. It ends with [`Error::Undecided`](crate::Error::Undecided) if it finds none.
    Elimination,
}

impl Strategy {
    /// Every method that can look for solutions alone.
    pub const METHODS: &[Self] = &[
        Self::DepthFirst,
        Self::Restarts,
        Self::Coloring,
        Self::Counting,
        Self::LocalSearch,
        Self::Learning,
        Self::Symmetry,
    ];

    /// Every strategy that a user might ask for by name.
    pub const NAMED: &[Self] = &[
        Self::Auto,
        Self::DepthFirst,
        Self::Restarts,
        Self::Learning,
        Self::LocalSearch,
        Self::Counting,
        Self::Coloring,
        Self::Symmetry,
        Self::BranchAndCut,
        Self::Elimination,
    ];
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::DepthFirst => "depth-first",
            Self::Restarts => "restarts",
            Self::Learning => "learning",
            Self::LocalSearch => "local-search",
            Self::Counting => "counting",
            Self::Coloring => "coloring",
            Self::Symmetry => "symmetry",
            Self::Elimination => "elimination",
            Self::BranchAndCut => "branch-and-cut",
        })
    }
}

impl From<Strategy> for String {
    fn from(strategy: Strategy) -> Self {
        strategy.to_string()
    }
}
