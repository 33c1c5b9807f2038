//! Finds parts of a problem that share no item, and can therefore be solved apart.

use super::disjoint_sets::DisjointSets;
use crate::model::{ItemId, Matrix, OptionId};

/// Options that no item links to the others, with all their items. Both lists ascend.
#[derive(Clone, Debug, Default)]
pub(crate) struct Component {
    pub items: Vec<ItemId>,
    pub options: Vec<OptionId>,
}

impl Component {
    pub fn primaries(&self, matrix: &Matrix) -> &[ItemId] {
        &self.items[..self.items.partition_point(|item| item.index() < matrix.primary_count())]
    }
}

const UNSEEN: u32 = u32::MAX;

/// Working memory, so that each use takes time only for the options that it is given.
#[derive(Default)]
pub(crate) struct Splitter {
    /// For each item, its place in `seen`. All are unseen between uses.
    places: Vec<u32>,
    seen: Vec<ItemId>,
    sets: DisjointSets,
}

impl Splitter {
    /// The components of some ascending options, smallest first, if there are at least `fewest`.
    pub fn split(
        &mut self,
        matrix: &Matrix,
        options: &[OptionId],
        fewest: usize,
    ) -> Option<Vec<Component>> {
        self.places.resize(matrix.item_count(), UNSEEN);
        let mut unions = 0;
        for row in options.iter().map(|&option| matrix.row(option)) {
            let first = self.place(matrix.item(row[0]));
            for &entry in &row[1..] {
                let other = self.place(matrix.item(entry));
                unions += usize::from(self.sets.unite(first, other));
            }
        }
        let components = (self.seen.len() - unions >= fewest).then(|| self.list(matrix, options));
        self.seen.drain(..).for_each(|item| self.places[item.index()] = UNSEEN);
        self.sets.clear();
        components
    }

    #[inline]
    fn place(&mut self, item: ItemId) -> u32 {
        let place = &mut self.places[item.index()];
        if *place == UNSEEN {
            *place = self.sets.push();
            self.seen.push(item);
        }
        *place
    }

    fn list(&mut self, matrix: &Matrix, options: &[OptionId]) -> Vec<Component> {
        let (mut components, mut numbers) = (Vec::<Component>::new(), Vec::new());
        for (place, &item) in self.seen.iter().enumerate() {
            let root = self.sets.find(place as u32) as usize;
            numbers.push(if root == place { components.len() } else { numbers[root] });
            components.resize_with(components.len().max(numbers[place] + 1), Component::default);
            components[numbers[place]].items.push(item);
        }
        for &option in options {
            let place = self.places[matrix.item(matrix.row(option)[0]).index()];
            components[numbers[place as usize]].options.push(option);
        }
        components.iter_mut().for_each(|component| component.items.sort_unstable());
        components.sort_by_key(|component| component.options.len());
        components
    }
}
