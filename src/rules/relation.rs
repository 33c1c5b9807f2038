//! Any relation on a few variables, in the smallest of three encodings: an option for each allowed
//! tuple, a clause for each forbidden one, or for two variables cliques of conflicts.

use super::encoding::{Encoding, Part, Topic, admit};
use super::{Key, NewRule, Rules, Set, Variable};
use crate::limits;
use crate::model::Lists;
use bitvec::prelude::{BitVec, bitvec};
use itertools::{Itertools, chain};

/// Cliques are sought among at most so many pairs of values.
const MOST_PAIRS: usize = 1 << 16;

/// The different variables of a relation.
struct Scope {
    variables: Vec<usize>,
    sizes: Vec<usize>,
    /// For each variable as it was listed, its position in `variables`.
    columns: Vec<usize>,
}

impl Scope {
    /// The number of all tuples, which may be cut.
    fn product(&self) -> usize {
        self.sizes.iter().fold(1, |product, &size| size.saturating_mul(product))
    }

    /// Visits all tuples of places, ascending.
    fn try_each(&self, mut visit: impl FnMut(&[u32]) -> Result<(), String>) -> Result<(), String> {
        let mut tuple = vec![0; self.sizes.len()];
        for _ in 0..self.product() {
            visit(&tuple)?;
            for (place, &size) in tuple.iter_mut().zip(&self.sizes).rev() {
                *place = (*place + 1) % size as u32;
                if *place > 0 {
                    break;
                }
            }
        }
        Ok(())
    }

    /// `allowed` are ascending tuples of places.
    fn encode(&self, allowed: &Lists<u32>) -> Result<Encoding, String> {
        let (width, forbidden) = (self.sizes.len(), self.product() - allowed.len());
        let table_entries = allowed.len() * (width + 1);
        let mut encoding = Encoding::default();
        if let [size] = self.sizes[..] {
            let mut holds = vec![false; size];
            allowed.values().iter().for_each(|&place| holds[place as usize] = true);
            encoding.add_clause(vec![(self.variables[0], holds)], Topic::Whole);
        } else if forbidden == 0 {
        } else if let Some(cliques) =
            self.cliques(allowed).filter(|it| it.uses.len() <= table_entries)
        {
            encoding = cliques;
        } else if forbidden.saturating_mul(2 * self.sizes.iter().sum::<usize>()) < table_entries {
            let mut allowed = allowed.iter().peekable();
            self.try_each(|tuple| {
                if allowed.next_if_eq(&tuple).is_none() {
                    let differs =
                        |at: usize| (0..self.sizes[at] as u32).map(|it| it != tuple[at]).collect();
                    let conditions =
                        (0..width).map(|at| (self.variables[at], differs(at))).collect();
                    encoding.add_clause(conditions, Topic::Number(encoding.items.len()));
                }
                Ok(())
            })?;
        } else {
            let item = Part::Item(encoding.primary(1, Topic::Whole));
            for tuple in allowed.iter() {
                let read = |(&variable, &place): (_, &u32)| Part::read(variable, place as usize);
                encoding.options.push(chain([item], self.variables.iter().zip(tuple).map(read)));
            }
        }
        Ok(encoding)
    }

    /// An item for each set of the second variable's values that some value of the first forbids.
    /// Those values use it, and so do all values of the first that forbid them. For an order, that
    /// is one item for each threshold.
    fn cliques(&self, allowed: &Lists<u32>) -> Option<Encoding> {
        let &[rows, columns] = &self.sizes[..] else { return None };
        (self.product() <= MOST_PAIRS && rows * rows <= MOST_PAIRS).then_some(())?;
        let mut conflicts = vec![bitvec![1; columns]; rows];
        allowed.iter().for_each(|pair| conflicts[pair[0] as usize].set(pair[1] as usize, false));
        let mut encoding = Encoding::default();
        let sets: Set<&BitVec> = conflicts.iter().filter(|set| set.any()).collect();
        for (number, set) in sets.into_iter().enumerate() {
            let item = encoding.secondary(Topic::Number(number));
            let forbidding = (0..rows).filter(|&row| set.iter_ones().all(|it| conflicts[row][it]));
            forbidding.for_each(|place| encoding.add_use(self.variables[0], place, item, 1));
            set.iter_ones().for_each(|place| encoding.add_use(self.variables[1], place, item, 1));
        }
        Some(encoding)
    }
}

impl<N: Key, V: Key> Rules<N, V> {
    /// `holds` is true of the variables' values. It is called at once, for each combination of them.
    pub fn relation(
        &mut self,
        variables: impl IntoIterator<Item = Variable>,
        mut holds: impl FnMut(&[V]) -> bool,
    ) -> NewRule<'_> {
        let variables: Vec<_> = variables.into_iter().collect();
        self.add("relation", &variables, |rules, variables| {
            let scope = rules.scope(variables);
            if scope.product() > limits::TUPLES {
                return Err(format!(
                    "is too large: its variables have more than {} combinations of values, which \
                     is the limit. State it in smaller parts, or as a sum or an automaton",
                    limits::TUPLES
                ));
            }
            let (mut allowed, mut values) = (Lists::default(), Vec::new());
            scope.try_each(|tuple| {
                values.clear();
                let listed = variables.iter().zip(&scope.columns);
                values.extend(listed.map(|(&it, &at)| rules.value(it, tuple[at] as usize).clone()));
                if holds(&values) {
                    allowed.push_slice(tuple);
                }
                admit(allowed.len() + allowed.values().len())
            })?;
            scope.encode(&allowed)
        })
    }

    /// The variables' values are one of the tuples.
    pub fn table(
        &mut self,
        variables: impl IntoIterator<Item = Variable>,
        tuples: impl IntoIterator<Item: IntoIterator<Item = V>>,
    ) -> NewRule<'_> {
        let variables: Vec<_> = variables.into_iter().collect();
        self.add("table", &variables, |rules, variables| {
            let (scope, width) = (rules.scope(variables), variables.len());
            let mut listed = Lists::default();
            for (number, tuple) in tuples.into_iter().enumerate() {
                admit((number + 1) * (width + 1))?;
                let values: Vec<_> = tuple.into_iter().take(width + 1).collect();
                if values.len() != width {
                    return Err(format!(
                        "has {width} variables, but tuple {number} has another length"
                    ));
                }
                let mut places = vec![None; scope.variables.len()];
                let agrees = (0..width).all(|at| {
                    let place = rules.place(variables[at], &values[at]).map(|place| place as u32);
                    place.is_some_and(|it| *places[scope.columns[at]].get_or_insert(it) == it)
                });
                if agrees {
                    listed.push(places.into_iter().flatten());
                }
            }
            let mut allowed = Lists::default();
            listed.iter().sorted_unstable().dedup().for_each(|tuple| allowed.push_slice(tuple));
            scope.encode(&allowed)
        })
    }

    fn scope(&self, listed: &[usize]) -> Scope {
        let mut variables = Set::default();
        let columns = listed.iter().map(|&variable| variables.insert_full(variable).0).collect();
        let sizes = variables.iter().map(|&variable| self.size(variable)).collect();
        Scope { variables: variables.into_iter().collect(), sizes, columns }
    }
}
