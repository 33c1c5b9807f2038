//! Why a Sudoku request fails.

use super::{Difficulty, Size};

/// A Sudoku request that cannot be met.
#[derive(thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the culprits that each variant describes")]
pub enum SudokuError {
    /// There is no Sudoku of that size.
    #[error("the size must be from 4 to 25")]
    UnknownSize,
    /// There is no Sudoku with such boxes.
    #[error("a box needs from 4 to 25 cells")]
    UnknownBoxes,
    /// Rules, letters, givens or a layout are malformed or do not fit each other, or the search for
    /// a puzzle with such givens gave up.
    #[error("{cause}")]
    #[non_exhaustive]
    Invalid { cause: String },
    /// A digit is outside the grid's range.
    #[error("a {size} grid has no digit {digit}")]
    #[non_exhaustive]
    UnknownDigit { digit: u8, size: Size },
    /// A grid and its rules differ in size.
    #[error("the puzzle is {puzzle}, but the rules are for {rules}")]
    #[non_exhaustive]
    WrongSize { puzzle: Size, rules: Size },
    /// More grids were asked for than exist.
    #[error("only {exist} such grids exist{}", if *exist == 0 { ": the rules contradict each other" } else { "" })]
    #[non_exhaustive]
    TooFewGrids { exist: u64 },
    /// More grids were asked for than one run can make.
    #[error("one run makes at most {limit} grids")]
    #[non_exhaustive]
    TooManyGrids { limit: u64 },
    /// The search for completed grids used up its nodes.
    #[error("gave up looking for completed grids; these rules may allow few or none")]
    NoGridFound,
    /// Every puzzle that was tried had another difficulty.
    #[error("gave up after {tries} puzzles in a row that were not {difficulty}")]
    #[non_exhaustive]
    NoPuzzleFound { difficulty: Difficulty, tries: usize },
    /// A puzzle cannot be explained, since it has no solution.
    #[error("the puzzle has no solution{}", reason.as_ref().map_or(String::new(), |it| format!(": {it}")))]
    #[non_exhaustive]
    Unsolvable { reason: Option<String> },
    /// A puzzle cannot be explained, since it has several solutions.
    #[error("the puzzle has several solutions, so no steps lead to one")]
    Ambiguous,
    /// A [`Generator`](super::Generator)'s token was cancelled.
    #[error("cancelled")]
    Cancelled,
    /// The search was stopped, or could not start.
    #[error(transparent)]
    Search(#[from] crate::Error),
}

impl SudokuError {
    pub(super) fn invalid(cause: impl Into<String>) -> Self {
        Self::Invalid { cause: cause.into() }
    }
}

crate::readable::debug_as_display!(SudokuError);
