//! At least one condition holds: one item.

use super::encoding::{Encoding, Topic};
use super::{Condition, Key, NewRule, Rules};
use std::collections::BTreeMap;

impl<N: Key, V: Key> Rules<N, V> {
    /// At least one of the conditions holds. "If `a`, then `b`" is `any_of([!a, b])`.
    pub fn any_of(&mut self, conditions: impl IntoIterator<Item = Condition<V>>) -> NewRule<'_> {
        let conditions: Vec<_> = conditions.into_iter().collect();
        let variables: Vec<_> = conditions.iter().map(|condition| condition.variable).collect();
        self.add("any_of", &variables, |rules, _| {
            let mut merged = BTreeMap::new();
            for condition in &conditions {
                let (variable, holds) = rules.resolve(condition)?;
                let either: &mut Vec<_> = merged.entry(variable).or_insert_with(|| holds.clone());
                either.iter_mut().zip(holds).for_each(|(either, holds)| *either |= holds);
            }
            let mut encoding = Encoding::default();
            encoding.add_clause(merged.into_iter().collect(), Topic::Whole);
            Ok(encoding)
        })
    }
}

impl Encoding {
    /// Each of `conditions` is a different variable, with whether each of its values will do.
    pub(super) fn add_clause(&mut self, mut conditions: Vec<(usize, Vec<bool>)>, topic: Topic) {
        if conditions.iter().any(|(_, holds)| !holds.contains(&false)) {
            return;
        }
        conditions.retain(|(_, holds)| holds.contains(&true));
        // Where it can, the item takes the values that fail, since the search then drops them early.
        let (item, is_met) = match &conditions[..] {
            [] => (self.primary(1, topic), true),
            [(_, holds)] if holds.iter().filter(|&&it| it).count() == 1 => {
                (self.primary(1, topic), true)
            }
            [_] => (self.primary(0, topic), false),
            [_, _] => (self.secondary(topic), false),
            _ => (self.primary(1.., topic), true),
        };
        for (variable, holds) in conditions {
            let places = (0..holds.len()).filter(|&place| holds[place] == is_met);
            places.for_each(|place| self.add_use(variable, place, item, 1));
        }
    }
}
