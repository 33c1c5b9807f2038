//! The cages of Killer Sudoku.

use std::fmt;

/// Cells that hold different digits with a given sum. They need not touch.
///
/// It displays as `3=r1c1+r1c2`, which is also how it is read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cage {
    sum: u32,
    cells: Vec<(usize, usize)>,
}

impl Cage {
    /// A cage of cells, each given by its row and column, counted from 1.
    /// [`Rules::cages`](super::Rules::cages) checks it.
    pub fn new(sum: u32, cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_unstable();
        Self { sum, cells }
    }

    /// What its digits add up to.
    pub fn sum(&self) -> u32 {
        self.sum
    }

    /// The row and column of each cell, counted from 1, in reading order.
    pub fn cells(&self) -> &[(usize, usize)] {
        &self.cells
    }
}

impl fmt::Display for Cage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.sum, super::rule::joined(&self.cells))
    }
}
