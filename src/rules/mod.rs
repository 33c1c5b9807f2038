//! State a puzzle by its rules, and have them compiled to exact cover.
//!
//! [`Rules`] holds variables over your own values, and rules about them. It implements
//! [`ExactCover`], so it can be solved and counted at once, and its
//! [`problem`](ExactCover::problem) suits every query of a [`Solver`](crate::Solver). Each
//! assignment of the variables that obeys the rules is exactly one solution.
//!
//! ```
//! use excover::ExactCover;
//! use excover::rules::Rules;
//!
//! let mut rules = Rules::new();
//! let [a, b, c] = ["a", "b", "c"].map(|name| rules.variable(name, 1..=9));
//! rules.all_different([a, b, c]);
//! rules.sum([a, b, c], 7..=7);
//! rules.relation([a, b], |values| values[0] > values[1]);
//! rules.any_of([c.is(2)]);
//! assert_eq!(rules.count()?, 1);
//! assert_eq!(rules.solve()?.unwrap()["a"], 4);
//! # Ok::<(), excover::Error>(())
//! ```

mod all_different;
mod automaton;
mod clause;
mod clues;
mod compile;
mod connected;
mod connectivity;
mod encoding;
mod item;
mod linear;
mod relation;
mod variable;

pub use clues::{Clue, WithClues};
pub use item::{Choice, Item, assignment};
pub use linear::Term;
pub use variable::{Condition, Variable};

use crate::{BuildError, Builder, ExactCover, NewOption, OptionId, Solution, limits};
use encoding::Encoding;
use std::collections::HashMap;
use std::fmt::{self, Debug, Display};
use std::hash::Hash;
use std::sync::atomic::{AtomicU32, Ordering};
use variable::Domain;

type Set<T> = indexmap::IndexSet<T, foldhash::fast::RandomState>;

/// What the name of a variable, or a value, must be.
pub trait Key: Clone + Eq + Hash + Debug {}

impl<T: Clone + Eq + Hash + Debug> Key for T {}

/// Variables, named by `N` and with values of type `V`, and the rules that they must obey.
///
/// A rule that is mistaken or too large is refused as it is added, and building the problem then
/// fails with its name. The [module's page](self) has an example.
#[derive(Clone)]
pub struct Rules<N, V> {
    /// Tells its variables and items from those of other rules.
    id: u32,
    names: Set<N>,
    /// The values of all variables. Domains and encodings know them by their places here.
    values: Set<V>,
    domains: Vec<Domain>,
    rules: Vec<Stated>,
    /// The first thing that was refused, and why.
    refusal: Option<(String, String)>,
}

#[derive(Clone)]
struct Stated {
    name: String,
    encoding: Encoding,
}

/// One rule of some [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    owner: u32,
    index: usize,
}

impl Rule {
    /// Its position among the rules, counted from 0.
    pub fn index(self) -> usize {
        self.index
    }
}

/// The rule that was just added.
#[derive(Debug)]
pub struct NewRule<'r> {
    id: Rule,
    name: Option<&'r mut String>,
}

impl NewRule<'_> {
    /// Gives it the name that explanations use. Otherwise it goes by its kind and its variables.
    pub fn named(mut self, name: impl Display) -> Self {
        self.name.iter_mut().for_each(|own| **own = name.to_string());
        self
    }

    /// Its id, for switching it on and off as a clue.
    pub fn id(&self) -> Rule {
        self.id
    }
}

impl<N, V> Default for Rules<N, V> {
    fn default() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let (names, values, domains, rules, refusal) = Default::default();
        Self { id: MADE.fetch_add(1, Ordering::Relaxed), names, values, domains, rules, refusal }
    }
}

impl<N: Key, V: Key> Rules<N, V> {
    /// No variables and no rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a variable that takes one of `values`. No other may have its name.
    pub fn variable(&mut self, name: N, values: impl IntoIterator<Item = V>) -> Variable {
        let (label, known) = (format!("{name:?}"), self.values.len());
        let mut values = values.into_iter();
        let own = values.by_ref().take(limits::VALUES);
        let own = own.map(|value| self.values.insert_full(value).0 as u32).collect();
        let reason = if values.next().is_some() {
            format!("has more than {} values, which is the limit", limits::VALUES)
        } else if self.names.insert(name) {
            self.domains.push(Domain::after(self.domains.last(), label, own));
            return Variable { owner: self.id, index: self.domains.len() as u32 - 1 };
        } else {
            "is declared twice".to_owned()
        };
        self.values.truncate(known);
        self.refusal.get_or_insert((format!("variable {label}"), reason));
        Variable { owner: self.id, index: u32::MAX }
    }

    /// Adds `price` to the cost of each solution in which the condition holds. It may be negative.
    pub fn cost(&mut self, condition: Condition<V>, price: i64) {
        let added = self.resolve(&condition).and_then(|(variable, holds)| {
            let costs = &mut self.domains[variable].costs;
            let add = |(cost, holds): (&i64, bool)| cost.checked_add(if holds { price } else { 0 });
            let sums: Option<_> = costs.iter().zip(holds).map(add).collect();
            *costs = sums.ok_or("makes a value cost more than 64 bits can hold")?;
            Ok(())
        });
        if let Err(reason) = added {
            let name = self.default_name("cost", &[condition.variable]);
            self.refusal.get_or_insert((name, reason));
        }
    }

    /// The first refusal so far, which is then forgotten. What was refused has not been added.
    pub fn take_error(&mut self) -> Option<BuildError> {
        self.refusal.take().map(|(rule, reason)| BuildError::Rule { rule, reason })
    }

    /// The option of the [`problem`](ExactCover::problem) that gives a variable a value, for
    /// assuming or forbidding it.
    pub fn option(&self, variable: Variable, value: &V) -> Option<OptionId> {
        let index = self.index(variable).ok()?;
        let place = self.place(index, value)?;
        Some(OptionId::new(self.domains[index].first_option + place))
    }

    /// Lets a plain option be chosen only if a variable has a value. The rules must then be
    /// [added](Self::add_to) to that option's builder.
    pub fn require<I, C>(&mut self, option: &mut NewOption<'_, I, C>, variable: Variable, value: &V)
    where
        I: From<Item> + Eq + Hash + Debug,
    {
        match self.index(variable) {
            Ok(index) => {
                self.domains[index].is_shared = true;
                // No option of the variable has the colour of a value that it lacks.
                let color = self.place(index, value).unwrap_or(usize::MAX);
                option.color(self.variable_item(index, item::Role::Value).into(), color);
            }
            Err(reason) => _ = self.refusal.get_or_insert(("an option".to_owned(), reason)),
        }
    }

    /// Adds the variables and rules to a builder that may have items and options of its own.
    pub fn add_to<I, C>(self, builder: &mut Builder<I, C>)
    where
        I: From<Item> + Eq + Hash + Debug,
        C: From<Choice<N, V>>,
    {
        self.compile(builder, &[]);
    }

    fn default_name(&self, kind: &str, variables: &[Variable]) -> String {
        let label = |&it| self.index(it).map_or("?", |index| &*self.domains[index].label);
        let labels: Vec<_> = match variables {
            [first, second, _, _, _, .., last] => {
                vec![label(first), label(second), "...", label(last)]
            }
            few => few.iter().map(label).collect(),
        };
        format!("{kind}({})", labels.join(", "))
    }

    /// Adds a rule, or refuses it for the reason that `encode` gives.
    fn add(
        &mut self,
        kind: &str,
        variables: &[Variable],
        encode: impl FnOnce(&Self, &[usize]) -> Result<Encoding, String>,
    ) -> NewRule<'_> {
        let name = self.default_name(kind, variables);
        let indices: Result<Vec<_>, _> = variables.iter().map(|&it| self.index(it)).collect();
        let (index, name) = match indices.and_then(|indices| encode(self, &indices)) {
            Ok(encoding) => {
                self.rules.push(Stated { name, encoding });
                (self.rules.len() - 1, self.rules.last_mut().map(|rule| &mut rule.name))
            }
            Err(_) if self.refusal.is_some() => (usize::MAX, None),
            Err(reason) => (usize::MAX, Some(&mut self.refusal.insert((name, reason)).0)),
        };
        NewRule { id: Rule { owner: self.id, index }, name }
    }
}

impl<N: Key, V: Key> ExactCover for Rules<N, V> {
    type Item = Item;
    type Choice = Choice<N, V>;
    type Output = HashMap<N, V>;

    fn encode(&self, builder: &mut Builder<Item, Choice<N, V>>) {
        self.compile(builder, &[]);
    }

    fn decode(&self, solution: &Solution<Choice<N, V>>) -> HashMap<N, V> {
        assignment(solution)
    }
}

impl<N, V> Debug for Rules<N, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (variables, rules) = (self.domains.len(), self.rules.len());
        f.debug_struct("Rules").field("variables", &variables).field("rules", &rules).finish()
    }
}
