//! How pieces may be placed.

use crate::tiling::geometry::motion::Motion;
use crate::tiling::geometry::shape::Shape;

/// How pieces may be placed. By default they may be rotated and flipped, and must fill the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) rotate: bool,
    pub(crate) flip: bool,
    pub(crate) gaps: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { rotate: true, flip: true, gaps: false }
    }
}

impl Rules {
    /// Whether pieces may be turned at all. If not, they stay as drawn, and are not flipped either.
    pub fn rotate(self, rotate: bool) -> Self {
        Self { rotate, ..self }
    }

    /// Whether pieces may be turned over on a flat board. In a board of several layers they take
    /// every rotation of space regardless, and are never mirrored.
    pub fn flip(self, flip: bool) -> Self {
        Self { flip, ..self }
    }

    /// Whether cells of the board may stay empty.
    pub fn gaps(self, gaps: bool) -> Self {
        Self { gaps, ..self }
    }

    /// The motions that a piece can make on a board, the identity first.
    pub(crate) fn motions(self, board: &Shape) -> Vec<Motion> {
        let mut motions = board.grid.motions(board.is_flat());
        motions.retain(|&motion| board.grid.is_rotation(motion) || (self.flip && board.is_flat()));
        motions.truncate(if self.rotate { usize::MAX } else { 1 });
        motions
    }
}
