//! Finds the smallest of many changing numbers without reading them all.

const FAN_OUT: usize = 64;

/// Numbers, with the minimum of every 64 of them, of every 64 of those, and so on.
///
/// A change only marks its block. The minima are brought up to date when they are asked for, so
/// a run of forced moves pays nothing for them.
pub(super) struct MinTree {
    values: Vec<i32>,
    /// `minima[0]` covers `values`, and the last level has one entry.
    minima: Vec<Vec<i32>>,
    is_stale: Vec<bool>,
    stale: Vec<usize>,
}

impl MinTree {
    pub fn new(values: Vec<i32>) -> Self {
        let blocks = values.len().div_ceil(FAN_OUT).max(1);
        let sizes = std::iter::successors(Some(blocks), |&n| (n > 1).then(|| n.div_ceil(FAN_OUT)));
        let minima = sizes.map(|size| vec![i32::MAX; size]).collect();
        Self { values, minima, is_stale: vec![true; blocks], stale: (0..blocks).collect() }
    }

    /// Changes a value, and returns the new one.
    #[inline]
    pub fn add(&mut self, index: usize, change: i32) -> i32 {
        if !self.is_stale[index / FAN_OUT] {
            self.is_stale[index / FAN_OUT] = true;
            self.stale.push(index / FAN_OUT);
        }
        self.values[index] += change;
        self.values[index]
    }

    pub fn get(&self, index: usize) -> i32 {
        self.values[index]
    }

    /// The leftmost smallest value and its index, unless it exceeds `limit`.
    pub fn min(&mut self, limit: i32) -> Option<(usize, i32)> {
        self.refresh();
        let min = self.minima[self.minima.len() - 1][0];
        let mut index = 0;
        for level in (0..self.minima.len()).rev().take_while(|_| min <= limit) {
            index = index * FAN_OUT + self.children(level, index).iter().position(|&v| v == min)?;
        }
        (min <= limit).then_some((index, min))
    }

    /// Visits the values up to `limit`, from the left. Nothing may have changed since [`Self::min`].
    pub fn for_each_up_to(&self, limit: i32, mut visit: impl FnMut(usize, i32)) {
        self.descend(self.minima.len() - 1, 0, limit, &mut visit);
    }

    fn descend(&self, level: usize, block: usize, limit: i32, visit: &mut impl FnMut(usize, i32)) {
        for (index, &value) in (block * FAN_OUT..).zip(self.children(level, block)) {
            match level.checked_sub(1) {
                _ if value > limit => {}
                Some(below) => self.descend(below, index, limit, visit),
                None => visit(index, value),
            }
        }
    }

    /// The numbers that `minima[level][block]` is the minimum of.
    fn children(&self, level: usize, block: usize) -> &[i32] {
        let below = level.checked_sub(1).map_or(&self.values, |below| &self.minima[below]);
        &below[block * FAN_OUT..below.len().min((block + 1) * FAN_OUT)]
    }

    fn refresh(&mut self) {
        while let Some(mut block) = self.stale.pop() {
            self.is_stale[block] = false;
            for level in 0..self.minima.len() {
                let min = self.children(level, block).iter().copied().fold(i32::MAX, i32::min);
                if std::mem::replace(&mut self.minima[level][block], min) == min {
                    break;
                }
                block /= FAN_OUT;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn agrees_with_a_scan_over_three_levels() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut values: Vec<i32> = (0..5000).map(|_| rng.random_range(0..900)).collect();
        let mut tree = MinTree::new(values.clone());
        for _ in 0..300 {
            let (leftmost, &min) = values.iter().enumerate().min_by_key(|(_, v)| **v).unwrap();
            assert_eq!(tree.min(i32::MAX), Some((leftmost, min)));
            assert_eq!(tree.min(min - 1), None);
            let mut small = Vec::new();
            tree.for_each_up_to(min + 3, |index, _| small.push(index));
            assert_eq!(small, (0..5000).filter(|&i| values[i] <= min + 3).collect::<Vec<_>>());
            for (index, change) in [(leftmost, 50), (rng.random_range(0..5000), -200)] {
                values[index] += change;
                tree.add(index, change);
            }
        }
    }
}
