//! Why a puzzle cannot be set up or answered.

use crate::{Count, StopReason};
use std::io;

/// Why a board, a piece or a puzzle cannot be set up, or a question about it has no answer.
#[derive(thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum TilingError {
    /// No choice of pieces has the area that the board needs, so there is no tiling.
    #[error("the board has {board} cells, but {reason}")]
    #[non_exhaustive]
    AreaMismatch { board: usize, reason: String },
    /// A shape has no cells.
    #[error("a shape needs at least one cell")]
    EmptyShape,
    /// A number of copies is malformed, or an empty range.
    #[error("{text:?} is not a number of copies: write 3, a range such as 0..2, or any")]
    #[non_exhaustive]
    Copies { text: String },
    /// A line of a file cannot be understood. Lines count from 1.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Syntax { line: usize, cause: String },
    /// A file holds no drawing.
    #[error("nothing is drawn here: use # for a cell and . for an empty place")]
    NoDrawing,
    /// Something exceeds a limit.
    #[error("too many {what}: the limit is {limit}")]
    #[non_exhaustive]
    TooLarge { what: &'static str, limit: usize },
    /// A name, or a list of cells, means nothing on this grid.
    #[error("{cause}")]
    #[non_exhaustive]
    Grid { cause: String },
    /// A piece on a started board has the wrong shape or place, or is there too often.
    #[error("{cause}")]
    #[non_exhaustive]
    Misplaced { piece: String, cause: String },
    /// No cell has the label that should stay open.
    #[error("no cell is labelled {label:?}: {hint}")]
    #[non_exhaustive]
    UnknownLabel { label: String, hint: String },
    /// A limit of the [`Settings`](super::Settings) ended the work. If that was a count, the
    /// result is at least `partial_count`.
    #[error("{reason}")]
    #[non_exhaustive]
    Stopped { reason: StopReason, partial_count: Count },
    /// The board or the pieces of a [`Statement`](super::Statement) cannot be read.
    #[error("{part}: {cause}")]
    #[non_exhaustive]
    Statement { part: String, cause: String },
    /// A search cannot be made.
    #[error(transparent)]
    Search(Box<crate::Error>),
    /// A file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A number that was given as that of all tilings does not fit those of the symmetric ones.
    #[error("the total that was given cannot be the number of all tilings of this puzzle")]
    ImpossibleTotal,
}

crate::readable::debug_as_display!(TilingError);
impl From<StopReason> for TilingError {
    fn from(reason: StopReason) -> Self {
        Self::Stopped { reason, partial_count: Count::ZERO }
    }
}

impl From<crate::Error> for TilingError {
    fn from(error: crate::Error) -> Self {
        match error {
            crate::Error::Stopped(stopped) => stopped.reason().into(),
            error => Self::Search(error.into()),
        }
    }
}

pub(super) fn at_most(limit: usize, what: &'static str, count: usize) -> Result<(), TilingError> {
    if count > limit { Err(TilingError::TooLarge { what, limit }) } else { Ok(()) }
}
