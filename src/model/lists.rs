//! Many short lists in one allocation.

use std::ops::{Index, Range};

/// A sequence of lists, stored back to back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lists<T> {
    /// List `n` is `values[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<u32>,
    values: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { bounds: vec![0], values: Vec::new() }
    }
}

impl<T> Lists<T> {
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.values.extend(list);
        self.bounds.push(self.values.len() as u32);
    }

    pub fn clear(&mut self) {
        self.bounds.truncate(1);
        self.values.clear();
    }

    /// Appends a value to the newest list.
    pub fn extend_last(&mut self, value: T) {
        self.values.push(value);
        let last = self.len();
        self.bounds[last] += 1;
    }

    /// Where a list lies among [`Self::values`].
    #[inline]
    pub fn span(&self, list: usize) -> Range<usize> {
        self.bounds[list] as usize..self.bounds[list + 1] as usize
    }

    #[inline]
    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        self.bounds.windows(2).map(|span| &self.values[span[0] as usize..span[1] as usize])
    }
}

impl<T: Copy> Lists<T> {
    #[inline]
    pub fn push_slice(&mut self, list: &[T]) {
        self.values.extend_from_slice(list);
        self.bounds.push(self.values.len() as u32);
    }

    /// Sorts `(list, value)` pairs into `lists` lists, keeping their order within each.
    pub fn grouped(lists: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut bounds = vec![0u32; lists + 1];
        pairs.clone().for_each(|(list, _)| bounds[list + 1] += 1);
        for list in 0..lists {
            bounds[list + 1] += bounds[list];
        }
        let mut values = match pairs.clone().next() {
            Some((_, filler)) => vec![filler; bounds[lists] as usize],
            None => Vec::new(),
        };
        let mut next = bounds.clone();
        pairs.for_each(|(list, value)| {
            values[next[list] as usize] = value;
            next[list] += 1;
        });
        Self { bounds, values }
    }
}

impl Lists<u32> {
    /// For each number below `bound`, the lists that hold it.
    pub fn transposed(&self, bound: usize) -> Self {
        let pairs = (0..self.len())
            .flat_map(|list| self[list].iter().map(move |&value| (value as usize, list as u32)));
        Self::grouped(bound, pairs)
    }
}

impl<T, L: IntoIterator<Item = T>> FromIterator<L> for Lists<T> {
    fn from_iter<A: IntoIterator<Item = L>>(all: A) -> Self {
        let mut lists = Self::default();
        all.into_iter().for_each(|list| lists.push(list));
        lists
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.values[self.span(list)]
    }
}
