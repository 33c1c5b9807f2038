//! Every element of a small group.

use super::moves::Moves;
use crate::model::OptionId;
use crate::presolve::DisjointSets;

/// The image of each option.
pub(crate) type Element = Box<[OptionId]>;

#[derive(Debug)]
pub(crate) struct Elements {
    /// The identity comes first.
    all: indexmap::IndexSet<Element, foldhash::fast::FixedState>,
    generators: Vec<Element>,
}

impl Elements {
    /// The products of the generators, unless there are more than `most`.
    pub fn list(generators: &[&Moves<OptionId>], options: usize, most: usize) -> Option<Self> {
        let identity: Element = (0..options).map(OptionId::new).collect();
        let in_full = |moves: &&Moves<_>| identity.iter().map(|&o| moves.image(o)).collect();
        let generators: Vec<Element> = generators.iter().map(in_full).collect();
        let (mut all, mut done) = (indexmap::IndexSet::from_iter([identity]), 0);
        while done < all.len() {
            for generator in &generators {
                all.insert(then(&all[done], generator));
            }
            done += 1;
            if all.len() > most {
                return None;
            }
        }
        Some(Self { all, generators })
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[OptionId]> {
        self.all.iter().map(|element| &**element)
    }

    /// One element of each conjugacy class, with the size of the class. The identity comes first.
    pub fn conjugacy_classes(&self) -> Vec<(&[OptionId], u64)> {
        let mut classes = DisjointSets::of_size(self.all.len());
        for (index, element) in self.all.iter().enumerate() {
            for generator in &self.generators {
                let mut conjugate = element.clone();
                for (from, to) in generator.iter().zip(element) {
                    conjugate[from.index()] = generator[to.index()];
                }
                let other = self.all.get_index_of(&conjugate).expect("a group is closed");
                classes.unite(index as u32, other as u32);
            }
        }
        let mut sizes = indexmap::IndexMap::<_, _, foldhash::fast::FixedState>::default();
        for (index, element) in self.iter().enumerate() {
            sizes.entry(classes.find(index as u32)).or_insert((element, 0)).1 += 1;
        }
        sizes.into_values().collect()
    }
}

pub(super) fn then(first: &[OptionId], second: &[OptionId]) -> Element {
    first.iter().map(|option| second[option.index()]).collect()
}
