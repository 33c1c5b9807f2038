//! One step of an explanation.

use super::Difficulty;
use crate::sudoku::Grid;
use serde::{Serialize, Serializer};
use std::fmt;

/// A way to place a digit or to remove candidates. A house is a row, column, box or other region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// A cell has one candidate.
    NakedSingle,
    /// A digit has one place in a house.
    HiddenSingle,
    /// A digit is in no set that makes a cage's sum and fits its cells.
    CageSum,
    /// A digit leaves nothing for the next cell up or down a thermometer.
    Thermometer,
    /// Like [`CageSum`](Self::CageSum), for the cells of a house outside the cages within it.
    Innies,
    /// A digit is consecutive to every candidate of a neighbour.
    NonConsecutive,
    /// A digit's places in one house all lie in a second, so it leaves the rest of the second.
    LockedCandidates,
    /// Two cells of a house have only two digits, which leave its other cells.
    NakedPair,
    /// Two digits have only two cells in a house, which other digits leave.
    HiddenPair,
    /// Like [`NakedPair`](Self::NakedPair), with three.
    NakedTriple,
    /// Like [`HiddenPair`](Self::HiddenPair), with three.
    HiddenTriple,
    /// In two rows a digit has only two columns, so it leaves the rest of them, or the other way
    /// round.
    XWing,
    /// Like [`XWing`](Self::XWing), with three.
    Swordfish,
    /// A cell `xy` sees cells `xz` and `yz`, so `z` leaves every cell that sees both of those.
    XyWing,
    /// A candidate forces singles that end in a contradiction.
    Contradiction,
    /// A candidate leads to a contradiction only after trying further cases.
    Search,
}

impl Technique {
    /// The difficulty of the puzzles that need it.
    pub fn difficulty(self) -> Difficulty {
        self.describe().1
    }

    fn describe(self) -> (&'static str, Difficulty) {
        use Difficulty::{Easy, Expert, Hard, Medium};
        match self {
            Self::NakedSingle => ("naked single", Easy),
            Self::HiddenSingle => ("hidden single", Easy),
            Self::CageSum => ("cage sum", Easy),
            Self::Thermometer => ("thermometer", Easy),
            Self::Innies => ("innies", Medium),
            Self::NonConsecutive => ("non-consecutive", Medium),
            Self::LockedCandidates => ("locked candidates", Medium),
            Self::NakedPair => ("naked pair", Medium),
            Self::HiddenPair => ("hidden pair", Medium),
            Self::NakedTriple => ("naked triple", Hard),
            Self::HiddenTriple => ("hidden triple", Hard),
            Self::XWing => ("X-wing", Hard),
            Self::Swordfish => ("swordfish", Hard),
            Self::XyWing => ("XY-wing", Hard),
            Self::Contradiction => ("contradiction", Expert),
            Self::Search => ("search", Expert),
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.describe().0)
    }
}

impl Serialize for Technique {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// One deduction. Rows, columns and digits are counted from 1.
///
/// It displays as its technique and its text, and serializes with the fields `technique`,
/// `difficulty`, `text`, `cells`, `placed` and `removed`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Step {
    pub(super) technique: Technique,
    pub(super) difficulty: Difficulty,
    pub(super) text: String,
    pub(super) cells: Vec<(usize, usize)>,
    pub(super) placed: Vec<(usize, usize, u8)>,
    pub(super) removed: Vec<(usize, usize, u8)>,
    #[serde(skip)]
    pub(super) before: Grid,
}

impl Step {
    /// The technique.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// That of its technique.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// The reasoning, in whole sentences.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The row and column of each cell that the reasoning rests on.
    pub fn cells(&self) -> &[(usize, usize)] {
        &self.cells
    }

    /// The row, column and digit that it places, if it places one. The candidates that this digit
    /// rules out go without saying, and are not [removed](Self::removed).
    pub fn placed(&self) -> &[(usize, usize, u8)] {
        &self.placed
    }

    /// The row, column and digit of each candidate that it removes.
    pub fn removed(&self) -> &[(usize, usize, u8)] {
        &self.removed
    }

    /// The digits so far, and the [candidates](Grid::candidates) of the other cells.
    pub fn before(&self) -> &Grid {
        &self.before
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.technique, self.text)
    }
}
