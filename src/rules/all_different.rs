//! No two variables have the same value: one item for each value.

use super::encoding::{Encoding, Shape, Topic, admit};
use super::{Key, NewRule, Rules, Variable};
use indexmap::IndexMap;

impl<N: Key, V: Key> Rules<N, V> {
    /// No two of the variables have the same value.
    pub fn all_different(&mut self, variables: impl IntoIterator<Item = Variable>) -> NewRule<'_> {
        let variables: Vec<_> = variables.into_iter().collect();
        self.add("all_different", &variables, Self::encode_all_different)
    }

    fn encode_all_different(&self, variables: &[usize]) -> Result<Encoding, String> {
        admit(variables.iter().map(|&variable| self.size(variable)).sum())?;
        let mut takers = IndexMap::<u32, Vec<_>, foldhash::fast::RandomState>::default();
        for &variable in variables {
            for (place, &value) in self.domains[variable].values.iter().enumerate() {
                takers.entry(value).or_default().push((variable, place));
            }
        }
        let mut sorted = variables.to_vec();
        sorted.sort_unstable();
        if takers.len() < variables.len() || !sorted.is_sorted_by(|a, b| a < b) {
            return Ok(Encoding::impossible());
        }
        let mut encoding = Encoding { shape: Shape::AllDifferent(sorted), ..Encoding::default() };
        // With no value to spare, each must be taken, which lets the search branch on it.
        let is_tight = takers.len() == variables.len();
        for (value, takers) in takers {
            let item = match takers.len() {
                _ if is_tight => encoding.primary(1, Topic::Value(value)),
                1 => continue,
                _ => encoding.secondary(Topic::Value(value)),
            };
            takers.iter().for_each(|&(variable, at)| encoding.add_use(variable, at, item, 1));
        }
        Ok(encoding)
    }
}
