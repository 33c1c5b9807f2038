//! Variables, and conditions on them.

use super::{Key, Rules, Set};
use itertools::Itertools;
use std::ops::Not;
use std::sync::Arc;

/// A variable of some [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variable {
    pub(super) owner: u32,
    pub(super) index: u32,
}

impl Variable {
    /// Its position among the variables, counted from 0.
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The condition that it has this value. That never holds for a value that it cannot take.
    pub fn is<V>(self, value: V) -> Condition<V> {
        self.is_in([value])
    }

    /// The condition that it has one of these values.
    pub fn is_in<V>(self, values: impl IntoIterator<Item = V>) -> Condition<V> {
        Condition { variable: self, values: values.into_iter().collect(), is_negated: false }
    }
}

/// A statement about one [`Variable`]. `!condition` is its opposite.
#[derive(Clone, Debug)]
pub struct Condition<V> {
    pub(super) variable: Variable,
    values: Vec<V>,
    is_negated: bool,
}

impl<V> Not for Condition<V> {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }
}

/// The values of a variable. A *place* is a position among them.
#[derive(Clone)]
pub(super) struct Domain {
    pub label: Arc<str>,
    /// Positions in `Rules::values`.
    pub values: Set<u32>,
    pub costs: Vec<i64>,
    /// How many values the earlier variables have.
    pub first_option: usize,
    /// Whether a plain option reads it.
    pub is_shared: bool,
}

impl Domain {
    pub fn after(last: Option<&Self>, label: String, values: Set<u32>) -> Self {
        let first_option = last.map_or(0, |last| last.first_option + last.values.len());
        let costs = vec![0; values.len()];
        Self { label: label.into(), values, costs, first_option, is_shared: false }
    }
}

impl<N: Key, V: Key> Rules<N, V> {
    pub(super) fn index(&self, variable: Variable) -> Result<usize, String> {
        let is_own = variable.owner == self.id && variable.index() < self.domains.len();
        Ok(is_own.then_some(variable.index()).ok_or("uses a variable that these rules lack")?)
    }

    pub(super) fn size(&self, variable: usize) -> usize {
        self.domains[variable].values.len()
    }

    pub(super) fn value(&self, variable: usize, place: usize) -> &V {
        &self.values[self.domains[variable].values[place] as usize]
    }

    pub(super) fn place(&self, variable: usize, value: &V) -> Option<usize> {
        self.domains[variable].values.get_index_of(&(self.values.get_index_of(value)? as u32))
    }

    /// The places of the values that a condition lists, ascending, and whether it is negated.
    pub(super) fn listed(&self, variable: usize, condition: &Condition<V>) -> (Vec<usize>, bool) {
        let places = condition.values.iter().filter_map(|value| self.place(variable, value));
        (places.sorted_unstable().dedup().collect(), condition.is_negated)
    }

    /// A condition's variable, and for each of its values whether the condition holds.
    pub(super) fn resolve(&self, condition: &Condition<V>) -> Result<(usize, Vec<bool>), String> {
        let variable = self.index(condition.variable)?;
        let (places, is_negated) = self.listed(variable, condition);
        let mut holds = vec![is_negated; self.size(variable)];
        places.into_iter().for_each(|place| holds[place] = !is_negated);
        Ok((variable, holds))
    }
}
