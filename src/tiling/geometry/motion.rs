//! The 48 ways to turn and reflect the cubic lattice.

pub(crate) const AXES: [usize; 3] = [0, 1, 2];

/// A point of the cubic lattice, or a step from one cell to another.
pub(crate) type Point = [i32; 3];

/// Permutes the axes, then reverses some of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Motion {
    axes: [usize; 3],
    reversed: [bool; 3],
}

impl Motion {
    pub const IDENTITY: Self = Self { axes: AXES, reversed: [false; 3] };

    /// Swaps left and right.
    pub const MIRROR: Self = Self { axes: AXES, reversed: [false, false, true] };

    /// Swaps the last two axes.
    pub const TRANSPOSE: Self = Self { axes: [0, 2, 1], reversed: [false; 3] };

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

    /// The 12 that keep the plane in which the coordinates add up to 0, the identity first.
    pub fn of_diagonal_plane() -> impl Iterator<Item = Self> {
        Self::of_space().filter(|motion| motion.reversed == [motion.reversed[0]; 3])
    }

    /// Whether it keeps left-handed solids left-handed.
    pub fn is_rotation(self) -> bool {
        let reversals = self.reversed.into_iter().filter(|&reversed| reversed).count();
        self.permutes_evenly() == reversals.is_multiple_of(2)
    }

    pub fn permutes_evenly(self) -> bool {
        self.axes[1] == (self.axes[0] + 1) % 3
    }

    pub fn apply(self, point: Point) -> Point {
        AXES.map(|axis| point[self.axes[axis]] * if self.reversed[axis] { -1 } else { 1 })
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
        let point = [1, 2, 3];
        for first in Motion::of_space() {
            for next in Motion::of_space() {
                let stepwise = next.apply(first.apply(point));
                assert_eq!(first.then(next).apply(point), stepwise);
                let keeps_hand = first.is_rotation() == next.is_rotation();
                assert_eq!(first.then(next).is_rotation(), keeps_hand);
            }
        }
    }
}
