//! A group of permutations of the options, by its generators.

use super::graph::Graph;
use super::moves::Moves;
use crate::model::{Count, OptionId};
use crate::presolve::DisjointSets;
use num_bigint::BigUint;

#[derive(Clone, Debug, Default)]
pub(crate) struct Automorphisms {
    pub generators: Vec<Moves<OptionId>>,
    /// The order is the product of these.
    factors: Vec<u32>,
    /// Whether the search ran to its end. If not, this is a subgroup.
    pub complete: bool,
}

impl Automorphisms {
    /// Spells out permutations of option vertices, and adds those that exchange copies.
    pub(super) fn new(
        graph: &Graph,
        generators: &[Vec<(u32, u32)>],
        indices: &[u32],
        complete: bool,
    ) -> Self {
        let members = |vertex: u32| graph.members[vertex as usize].iter().copied();
        let spell = |moves: &Vec<(u32, u32)>| {
            Moves::new(moves.iter().flat_map(|&(from, to)| members(from).zip(members(to))))
        };
        let mut generators: Vec<_> = generators.iter().map(spell).collect();
        let mut factors = indices.to_vec();
        for copies in graph.members.iter().filter(|copies| copies.len() > 1) {
            generators.push(Moves::cycle(&copies[..2]));
            generators.extend((copies.len() > 2).then(|| Moves::cycle(copies)));
            factors.extend(2..=copies.len() as u32);
        }
        Self { generators, factors, complete }
    }

    /// The group of a problem that has no other symmetry than the identity.
    pub fn trivial() -> Self {
        Self { complete: true, ..Self::default() }
    }

    pub fn order(&self) -> Count {
        Count::from_big(product(&self.factors))
    }

    /// The order, roughly. It may be infinite.
    pub fn size(&self) -> f64 {
        self.factors.iter().map(|&factor| f64::from(factor)).product()
    }

    pub fn orbits(&self) -> Orbits {
        Orbits::new(&self.generators)
    }
}

/// Multiplies by halves, which keeps the factorial of a million within seconds.
fn product(factors: &[u32]) -> BigUint {
    if factors.len() <= 16 {
        return factors.iter().copied().product();
    }
    let (low, high) = factors.split_at(factors.len() / 2);
    product(low) * product(high)
}

/// Which options a group turns into each other.
pub(crate) struct Orbits {
    /// The options that some generator moves, ascending, each with the least of its orbit.
    least: Vec<(OptionId, OptionId)>,
    /// The same pairs the other way round, ascending.
    members: Vec<(OptionId, OptionId)>,
}

impl Orbits {
    pub fn new<'g>(generators: impl IntoIterator<Item = &'g Moves<OptionId>> + Clone) -> Self {
        let pairs = || generators.clone().into_iter().flat_map(Moves::pairs);
        let mut moved: Vec<_> = pairs().map(|&(from, _)| from).collect();
        moved.sort_unstable();
        moved.dedup();
        let place = |option| moved.partition_point(|&other| other < option) as u32;
        let mut sets = DisjointSets::of_size(moved.len());
        pairs().for_each(|&(from, to)| _ = sets.unite(place(from), place(to)));
        let least: Vec<_> = (0..)
            .zip(&moved)
            .map(|(at, &option)| (option, moved[sets.find(at) as usize]))
            .collect();
        let mut members: Vec<_> = least.iter().map(|&(option, least)| (least, option)).collect();
        members.sort_unstable();
        Self { least, members }
    }

    /// The least option of an option's orbit.
    pub fn least(&self, option: OptionId) -> OptionId {
        let found = self.least.binary_search_by_key(&option, |&(option, _)| option);
        found.map_or(option, |at| self.least[at].1)
    }

    /// An option's orbit, ascending.
    pub fn of(&self, option: OptionId) -> Vec<OptionId> {
        let least = self.least(option);
        let start = self.members.partition_point(|&pair| pair <= (least, least));
        let others = self.members[start..].iter().take_while(|&&(first, _)| first == least);
        [least].into_iter().chain(others.map(|&(_, member)| member)).collect()
    }

    /// The first of `options` in each orbit, in their order, with how many of them that orbit has.
    pub fn among(&self, options: &[OptionId]) -> Vec<(OptionId, u64)> {
        let mut classes = indexmap::IndexMap::<_, _, foldhash::fast::FixedState>::default();
        for &option in options {
            classes.entry(self.least(option)).or_insert((option, 0)).1 += 1;
        }
        classes.into_values().collect()
    }
}
