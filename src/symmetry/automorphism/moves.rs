//! A permutation, kept as the points that it moves.

use std::collections::BTreeSet;

/// The moved points with their images, ascending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Moves<T>(Vec<(T, T)>);

impl<T: Copy + Ord> Moves<T> {
    pub fn new(pairs: impl IntoIterator<Item = (T, T)>) -> Self {
        let mut pairs: Vec<_> = pairs.into_iter().filter(|(from, to)| from != to).collect();
        pairs.sort_unstable();
        Self(pairs)
    }

    pub fn cycle(points: &[T]) -> Self {
        Self::new(points.iter().copied().zip(points.iter().copied().cycle().skip(1)))
    }

    pub fn pairs(&self) -> &[(T, T)] {
        &self.0
    }

    pub fn image(&self, point: T) -> T {
        self.0.binary_search_by_key(&point, |&(from, _)| from).map_or(point, |at| self.0[at].1)
    }

    /// Whether the images are the moved points again, each once.
    pub fn is_permutation(&self) -> bool {
        let mut images: Vec<_> = self.0.iter().map(|&(_, to)| to).collect();
        images.sort_unstable();
        self.0.iter().map(|&(from, _)| from).eq(images)
    }

    /// The cycles of the moved points, each from its least.
    pub fn cycles(&self) -> Vec<Vec<T>> {
        let mut left: BTreeSet<_> = self.0.iter().map(|&(from, _)| from).collect();
        let mut cycles = Vec::new();
        while let Some(&start) = left.first() {
            let walk = std::iter::successors(Some(start), |&point| Some(self.image(point)));
            cycles.push(walk.take_while(|point| left.remove(point)).collect());
        }
        cycles
    }
}
