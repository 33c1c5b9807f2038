//! The 48 ways to turn and reflect the cubic lattice.

use super::shape::{AXES, Cell};

/// Permutes the axes, then reverses some of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Motion {
    axes: [usize; 3],
    reversed: [bool; 3],
}

impl Motion {
    pub const IDENTITY: Self = Self { axes: AXES, reversed: [false; 3] };

    /// Swaps left and right.
    pub const MIRROR: Self = Self { axes: AXES, reversed: [false, false, true] };

    /// All 48, the identity first.
    pub fn of_space() -> impl Iterator<Item = Self> {
        [AXES, [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].into_iter().flat_map(|axes| {
            (0..8).map(move |bits| Self { axes, reversed: AXES.map(|axis| bits >> axis & 1 == 1) })
        })
    }

    /// The 8 that act within a layer, the identity first.
    pub fn of_plane() -> impl Iterator<Item = Self> {
        Self::of_space().filter(|motion| motion.axes[0] == 0 && !motion.reversed[0])
    }

    /// Whether it keeps left-handed shapes left-handed.
    pub fn is_rotation(self) -> bool {
        let [a, b, c] = self.axes;
        let swaps = [a > b, a > c, b > c].into_iter().chain(self.reversed);
        swaps.filter(|&swap| swap).count() % 2 == 0
    }

    pub fn permute(self, cell: Cell) -> Cell {
        self.axes.map(|axis| cell[axis])
    }

    /// Where a cell of a box goes, when the moved box is put back at the origin.
    pub fn apply(self, cell: Cell, size: Cell) -> Cell {
        let (cell, size) = (self.permute(cell), self.permute(size));
        AXES.map(|axis| if self.reversed[axis] { size[axis] - 1 - cell[axis] } else { cell[axis] })
    }

    /// This motion, followed by `next`.
    pub fn then(self, next: Self) -> Self {
        Self {
            axes: next.axes.map(|axis| self.axes[axis]),
            reversed: AXES.map(|axis| next.reversed[axis] != self.reversed[next.axes[axis]]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn composing_is_applying_one_after_the_other() {
        let (cell, size) = ([1, 2, 3], [10, 20, 30]);
        for first in Motion::of_space() {
            for next in Motion::of_space() {
                let stepwise = next.apply(first.apply(cell, size), first.permute(size));
                assert_eq!(first.then(next).apply(cell, size), stepwise);
                let keeps_hand = first.is_rotation() == next.is_rotation();
                assert_eq!(first.then(next).is_rotation(), keeps_hand);
            }
        }
    }
}
