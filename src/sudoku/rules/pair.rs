//! Rules that bind two cells.

use crate::sudoku::Size;
use crate::sudoku::digits::{self, Digits};

/// Two cells, of which each digit of one rules out some digits of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub kind: PairKind,
    pub cells: [usize; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PairKind {
    Knight,
    King,
    NonConsecutive,
    /// The second cell lies so many steps further up a thermometer.
    Rising(u8),
}

impl Pair {
    /// The other cell, and the digits that `digit` in `cell` rules out there. They may include
    /// some that the grid lacks.
    pub fn rules_out(&self, cell: usize, digit: u8) -> (usize, Digits) {
        let (is_first, only) = (cell == self.cells[0], digits::only(digit));
        let up_to = |digit: u8| Digits::MAX.checked_shl(digit.into()).map_or(Digits::MAX, |s| !s);
        let digits = match self.kind {
            PairKind::Knight | PairKind::King => only,
            PairKind::NonConsecutive => only << 1 | only >> 1,
            PairKind::Rising(steps) if is_first => up_to(digit + steps - 1),
            PairKind::Rising(steps) => !up_to(digit.saturating_sub(steps)),
        };
        (self.cells[usize::from(is_first)], digits)
    }

    /// Whether it follows from other pairs, and only helps the search.
    pub fn is_implied(&self) -> bool {
        matches!(self.kind, PairKind::Rising(2..))
    }

    /// What it demands, as a clause.
    pub fn describe(&self, size: Size) -> String {
        let [first, second] = self.cells.map(|cell| size.name(cell));
        match self.kind {
            PairKind::Knight => {
                format!("{first} and {second} are a knight's move apart and must differ")
            }
            PairKind::King => format!("{first} and {second} touch and must differ"),
            PairKind::NonConsecutive => format!("{first} and {second} must not be consecutive"),
            PairKind::Rising(1) => format!("a thermometer rises from {first} to {second}"),
            PairKind::Rising(steps) => {
                format!("a thermometer rises by at least {steps} from {first} to {second}")
            }
        }
    }
}
