//! A smaller problem with the same solutions.

use crate::presolve::{Deductions, Fate, Uncoverable, needed_items};
use crate::runtime::budget::Budget;
use crate::{Builder, OptionId, Problem, Solution};
use std::fmt::Debug;
use std::hash::Hash;

/// What [`simplify`] leaves of a problem, and the way back.
#[derive(Debug)]
pub struct Simplified<I, C> {
    original: Problem<I, C>,
    problem: Problem<I, OptionId>,
    forced: Vec<OptionId>,
    is_complete: bool,
}

/// Takes out forced options, impossible options and redundant items, without searching.
///
/// The result has exactly as many solutions. Its work is bounded by a constant plus a multiple of
/// the problem's size, and the same problem always gives the same result.
///
/// ```
/// use excover::{Builder, Solver, analysis};
///
/// let mut builder = Builder::new();
/// builder.primary(['a', 'b', 'c']);
/// builder.option("forced", ['a', 'b']);
/// builder.option("impossible", ['b', 'c']);
/// builder.option("this", ['c']);
/// builder.option("that", ['c']);
/// let problem = builder.build()?;
///
/// let simplified = analysis::simplify(&problem);
/// assert_eq!(simplified.problem().options().len(), 2);
/// let solution = Solver::new(simplified.problem()).first()?.unwrap();
/// let solution = simplified.restore(&solution);
/// assert_eq!(solution.choices().collect::<Vec<_>>(), [&"forced", &"this"]);
/// # Ok::<(), excover::Error>(())
/// ```
pub fn simplify<I: Clone + Eq + Hash + Debug, C>(problem: &Problem<I, C>) -> Simplified<I, C> {
    let matrix = problem.matrix();
    let budget = || Budget::for_entries(matrix.rows().values().len());
    let mut builder = Builder::new();
    let (forced, is_complete) = match Deductions::new(matrix, &mut budget()) {
        Err(Uncoverable(item)) => {
            builder.primary([problem.name(item).clone()]);
            (Vec::new(), true)
        }
        Ok(known) => {
            let mut budget = budget();
            let needed = needed_items(&known, &mut budget);
            let items = problem.items().map(|(id, _)| id).filter(|id| needed[id.index()]);
            let [forced, open] =
                [Fate::Forced, Fate::Open].map(|it| Vec::from_iter(known.options(it)));
            builder.copy(problem, items.map(|id| (id, known.bounds(id))), open.iter().copied());
            if let Some(pruner) = problem.pruner() {
                builder.pruner(pruner.renumbered(&forced, &open));
            }
            (forced, known.is_complete && !budget.is_spent())
        }
    };
    let smaller = builder.build().expect("what is left of a valid problem is valid");
    Simplified { original: problem.clone(), problem: smaller, forced, is_complete }
}

impl<I, C> Simplified<I, C> {
    /// The smaller problem. The choice of each option is its id in the original.
    ///
    /// It has no items if everything was forced, and one item without options if the original
    /// proved to have no solution.
    pub fn problem(&self) -> &Problem<I, OptionId> {
        &self.problem
    }

    /// The options of the original that were taken out because every solution has them, ascending.
    pub fn forced(&self) -> &[OptionId] {
        &self.forced
    }

    /// What the forced options add to the cost of every solution.
    pub fn forced_cost(&self) -> i128 {
        self.original.matrix().total_cost(&self.forced)
    }

    /// `false` if the bound on work ended the simplification early. The result is right either way.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The solution of the original problem that a solution of the smaller one stands for.
    pub fn restore(&self, solution: &Solution<OptionId>) -> Solution<C> {
        let options: Vec<_> = self.forced.iter().chain(solution.choices()).copied().collect();
        Solution::new(self.original.shared_options(), &options)
    }
}
