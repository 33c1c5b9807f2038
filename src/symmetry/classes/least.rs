//! Picks one solution of each class under a listed group, and remembers none of them.
//!
//! The orbits that meet one item are ranked. Each class has members that hold the first option of
//! the earliest orbit that the class uses, and only those are searched. The least of them is picked.

use crate::model::OptionId;
use crate::symmetry::automorphism::{Elements, Orbits};

pub(crate) struct Least<'g> {
    elements: &'g Elements,
    /// For each option in a ranked orbit, the rank.
    ranks: Vec<Option<usize>>,
    /// For such an option, the elements that take it to the first option of its orbit.
    to_first: Vec<Vec<&'g [OptionId]>>,
    own: Vec<OptionId>,
    image: Vec<OptionId>,
}

impl<'g> Least<'g> {
    /// For the solutions of orbital branching on `options`.
    pub fn new(elements: &'g Elements, orbits: &Orbits, options: &[OptionId]) -> Self {
        let count = elements.iter().next().map_or(0, <[_]>::len);
        let (mut ranks, mut to_first) = (vec![None; count], vec![Vec::new(); count]);
        for (rank, (first, _)) in orbits.among(options).into_iter().enumerate() {
            for option in orbits.of(first).into_iter().map(OptionId::index) {
                ranks[option] = Some(rank);
                to_first[option].extend(elements.iter().filter(|element| element[option] == first));
            }
        }
        Self { elements, ranks, to_first, own: Vec::new(), image: Vec::new() }
    }

    pub fn picks(&mut self, solution: &[OptionId]) -> bool {
        let Self { elements, ranks, to_first, own, image } = self;
        solution.clone_into(own);
        own.sort_unstable();
        let no_less = |element: &[OptionId]| {
            image.clear();
            image.extend(own.iter().map(|option| element[option.index()]));
            image.sort_unstable();
            *image >= *own
        };
        let rank = solution.iter().filter_map(|option| ranks[option.index()]).min();
        if rank.is_none() {
            return elements.iter().all(no_less);
        }
        let earliest = solution.iter().filter(|option| ranks[option.index()] == rank);
        earliest.flat_map(|option| &to_first[option.index()]).copied().all(no_less)
    }
}
