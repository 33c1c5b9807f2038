//! The same problem under other names, or in another order.

use super::problem::{Names, Options, Set};
use super::{AnyPruner, BuildError, Entry, ItemId, Matrix, OptionId, Problem};
use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

impl<I, C> Problem<I, C> {
    /// The same problem with other items and choices. Every id keeps its meaning, and the matrix is
    /// shared. It fails if two items get the same name.
    ///
    /// ```
    /// let mut builder = excover::Builder::new();
    /// builder.primary(['a', 'b']);
    /// builder.option("both", ['a', 'b']);
    /// let numbered = builder.build()?.map(|id, _| id.index(), |_, choice| choice.len())?;
    /// assert_eq!(numbered.options().next().unwrap().choice(), &4);
    /// assert!(numbered.map(|_, _| "same", |_, _| ()).is_err());
    /// # Ok::<(), excover::BuildError>(())
    /// ```
    pub fn map<J: Eq + Hash + Debug, D>(
        &self,
        mut item: impl FnMut(ItemId, &I) -> J,
        mut choice: impl FnMut(OptionId, &C) -> D,
    ) -> Result<Problem<J, D>, BuildError> {
        let mut items = Set::default();
        for (id, name) in self.items() {
            if let (slot, false) = items.insert_full(item(id, name)) {
                return Err(BuildError::DuplicateItem { item: format!("{:?}", items[slot]) });
            }
        }
        let choices = self.options().map(|option| choice(option.id(), option.choice())).collect();
        let options = Options { matrix: self.matrix().clone(), choices };
        Ok(Problem::new(in_order(items, self.names.colors.clone()), options, self.pruner.clone()))
    }

    /// Item `k` of the result is `items[k]`, and option `k` is `options[k]`. Both are permutations,
    /// and the primary items stay before the secondary ones.
    pub(crate) fn permuted(&self, items: &[ItemId], options: &[OptionId]) -> Self
    where
        I: Clone + Eq + Hash,
        C: Clone,
    {
        let names = items.iter().map(|&id| self.name(id).clone()).collect();
        let names = in_order(names, self.names.colors.clone());
        let choices = options.iter().map(|id| self.shared_options().choices[id.index()].clone());
        let matrix = self.matrix().permuted(items, options).into();
        let pruner =
            self.pruner().map(|it| <dyn AnyPruner>::and(None, it.renumbered(&[], options)));
        Problem::new(names, Options { matrix, choices: choices.collect() }, pruner)
    }
}

fn in_order<I>(items: Set<I>, colors: Set<String>) -> Names<I> {
    let ids: Vec<u32> = (0..items.len() as u32).collect();
    Names { items, id_of_slot: ids.clone(), slot_of_id: ids, colors }
}

impl Problem<u32, ()> {
    /// A matrix, with numbers for the names of its items and colours.
    pub(crate) fn nameless(matrix: &Arc<Matrix>) -> Self {
        let colors = matrix.colored().iter().map(|(_, color)| color.0 + 1).max().unwrap_or(0);
        let colors = (0..colors).map(|color| color.to_string()).collect();
        let options = Options { matrix: matrix.clone(), choices: vec![(); matrix.option_count()] };
        Self::new(in_order((0..matrix.item_count() as u32).collect(), colors), options, None)
    }
}

impl Matrix {
    /// See [`Problem::permuted`].
    pub fn permuted(&self, items: &[ItemId], options: &[OptionId]) -> Self {
        let mut numbers: Vec<_> = (0..self.entry_bound() as u32).map(Entry).collect();
        items.iter().zip(0..).for_each(|(item, number)| numbers[item.index()] = Entry(number));
        let renumbered = |item: ItemId| ItemId::new(numbers[item.index()].index());
        let colored = self.colored().iter().map(|&(item, color)| (renumbered(item), color));
        let rows = options.iter().map(|&id| self.row(id).iter().map(|it| numbers[it.index()]));
        let times = items.iter().filter_map(|it| self.multiplicities().get(it.index()).copied());
        let costs = options.iter().map(|&option| self.cost(option)).collect();
        let weights = options.iter().flat_map(|&option| self.weighted_row(option)).map(|it| it.1);
        Self::new(times.collect(), items.len(), colored.collect(), rows.collect(), costs)
            .with_weights(weights.take_while(|_| self.has_weights()).collect())
            .with_helpers(options.iter().map(|&option| self.is_helper(option)).collect())
    }
}
