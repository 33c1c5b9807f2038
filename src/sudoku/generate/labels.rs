//! Permutations of the digits.

use super::Rng;
use crate::sudoku::Size;
use rand::seq::SliceRandom;

/// The new digit for each old one. It has room for any five bits, so a look-up needs no check.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Labels([u8; 32]);

impl Labels {
    /// Random labels that turn 1 into `first`, if it is given.
    pub fn random(size: Size, first: Option<u8>, rng: &mut Rng) -> Self {
        let mut labels: [u8; 32] = std::array::from_fn(|digit| digit as u8);
        labels.swap(1, first.map_or(1, usize::from));
        labels[1 + usize::from(first.is_some())..=size.side()].shuffle(rng);
        Self(labels)
    }

    /// The labels that turn `row` into 1, 2, 3 and so on.
    pub fn sorting(row: &[u8]) -> Self {
        let mut labels = [0; 32];
        for (new, &old) in (1..).zip(row) {
            labels[usize::from(old)] = new;
        }
        Self(labels)
    }

    /// What 1, 2, 3 and so on become.
    pub fn row(&self, size: Size) -> &[u8] {
        &self.0[1..=size.side()]
    }

    pub fn apply(&self, cells: &mut [u8]) {
        for cell in cells {
            *cell = self.0[usize::from(*cell & 31)];
        }
    }
}
