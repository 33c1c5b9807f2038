//! Symmetries of a puzzle's givens.

use crate::sudoku::Size;
use smallvec::SmallVec;

/// Cells that are given, or left blank, together.
pub type Orbit = SmallVec<[usize; 4]>;

/// A movement of the grid that leaves the positions of the givens as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Givens stand anywhere.
    #[default]
    None,
    /// A half turn, as in most newspapers.
    Rotate180,
    /// A quarter turn.
    Rotate90,
    /// Exchanging left and right.
    Mirror,
    /// Exchanging top and bottom.
    Flip,
    /// Exchanging rows and columns.
    Transpose,
}

impl Symmetry {
    pub(super) fn orbits(self, size: Size) -> Vec<Orbit> {
        let orbit = |start: usize| {
            let next = |&cell: &usize| Some(self.image(size, cell)).filter(|&cell| cell != start);
            let orbit = std::iter::successors(Some(start), next);
            let orbit: Orbit = orbit.filter(|&cell| size.has_cell(cell)).collect();
            orbit.iter().all(|&cell| cell >= start).then_some(orbit)
        };
        size.positions().filter_map(orbit).collect()
    }

    fn image(self, size: Size, cell: usize) -> usize {
        let (side, last) = (size.width(), size.width() - 1);
        let (row, column) = (cell / side, cell % side);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotate180 => (last - row, last - column),
            Self::Rotate90 => (column, last - row),
            Self::Mirror => (row, last - column),
            Self::Flip => (last - row, column),
            Self::Transpose => (column, row),
        };
        row * side + column
    }
}
