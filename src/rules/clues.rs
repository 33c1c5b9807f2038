//! Clues that are switched on and off in one solver, as an author of puzzles needs.

use super::{Choice, Item, Key, Rule, Rules};
use crate::{BuildError, Builder, Error, OptionId, Problem, Solver, Uniqueness};
use itertools::Itertools;

/// Something that a puzzle may tell its player: an option, which converts with `into`, or a whole
/// rule from [`Rules::with_clues`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clue {
    on: OptionId,
    off: Option<OptionId>,
}

impl Clue {
    /// The option to [assume](Solver::assume) so that the clue is given or withheld, if any.
    pub fn assumption(self, is_given: bool) -> Option<OptionId> {
        if is_given { Some(self.on) } else { self.off }
    }
}

impl From<OptionId> for Clue {
    fn from(option: OptionId) -> Self {
        Self { on: option, off: None }
    }
}

/// A problem, and the clues that switch some of its rules.
pub type WithClues<N, V> = (Problem<Item, Choice<N, V>>, Vec<Clue>);

impl<N: Key, V: Key> Rules<N, V> {
    /// The problem, with a clue for each of these rules. Use [`Solver::switch`] on all of them: a
    /// rule that is switched neither way may be on or off, which gives two solutions for one.
    pub fn with_clues(&self, clues: &[Rule]) -> Result<WithClues<N, V>, BuildError> {
        let mut builder = Builder::new();
        let is_own = |rule: &Rule| rule.owner == self.id && rule.index < self.rules.len();
        let own = clues.iter().copied().filter(is_own).map(Rule::index);
        let indices: Vec<_> = own.sorted_unstable().dedup().collect();
        let switches = self.compile(&mut builder, &indices);
        let problem = builder.build()?;
        let clue = |rule: &Rule| {
            let at = indices.binary_search(&rule.index).ok().filter(|_| is_own(rule));
            at.map(|at| Clue { on: switches[at][0], off: Some(switches[at][1]) }).ok_or_else(|| {
                BuildError::Rule { rule: "a clue".into(), reason: "is none of these rules".into() }
            })
        };
        Ok((problem, clues.iter().map(clue).collect::<Result<_, _>>()?))
    }
}

/// Clues.
impl<C> Solver<C> {
    /// Gives or withholds each clue. Like [`assume`](Self::assume), it replaces the assumptions.
    pub fn switch(&mut self, clues: impl IntoIterator<Item = (Clue, bool)>) -> &mut Self {
        self.assume(clues.into_iter().filter_map(|(clue, is_given)| clue.assumption(is_given)))
    }

    /// Withholds one clue after another, in this order, wherever the solution stays unique. None of
    /// the clues that it returns can be spared. Shuffle them first for a different puzzle.
    ///
    /// It is `None` unless all the clues together, with the solver's assumptions, have exactly one
    /// solution. A timeout applies to all its searches together, and a node limit to each.
    ///
    /// ```
    /// use excover::Solver;
    /// use excover::rules::Rules;
    ///
    /// let mut rules = Rules::new();
    /// let [a, b] = ["a", "b"].map(|name| rules.variable(name, 1..=9));
    /// let is_small = rules.any_of([a.is_in(1..=8)]).id();
    /// let total = rules.sum([a, b], 10..=10).id();
    /// let difference = rules.linear([(1, a), (-1, b)], 4..=4).id();
    /// let (problem, clues) = rules.with_clues(&[is_small, total, difference])?;
    /// let needed = Solver::new(&problem).minimal_clues(&clues)?;
    /// assert_eq!(needed.as_deref(), Some(&clues[1..]));
    /// # Ok::<(), excover::Error>(())
    /// ```
    pub fn minimal_clues(&mut self, clues: &[Clue]) -> Result<Option<Vec<Clue>>, Error> {
        self.in_several_searches(|solver, deadline| {
            let givens = solver.search.givens.clone();
            let mut is_given = vec![true; clues.len()];
            let prepare = |solver: &mut Self, is_given: &[bool]| {
                let switched = clues.iter().zip(is_given).filter_map(|(it, &is)| it.assumption(is));
                solver.assume(switched.chain(givens.assumed.iter().copied()));
                solver.forbid(givens.forbidden.iter().copied());
                deadline.apply(solver);
            };
            prepare(solver, &is_given);
            let Uniqueness::One(_) = solver.uniqueness()? else { return Ok(None) };
            for (at, clue) in clues.iter().enumerate() {
                is_given[at] = false;
                prepare(solver, &is_given);
                is_given[at] = if clue.off.is_some() || solver.search.matrix.has_helpers() {
                    solver.count_up_to(2)? > 1
                } else {
                    // Any other solution must lack this option.
                    solver.search.givens.forbidden.push(clue.on);
                    solver.find_first()?.is_some()
                };
            }
            Ok(Some(clues.iter().zip(is_given).filter(|it| it.1).map(|it| *it.0).collect()))
        })
    }
}
