//! The items and choices of a tiling's exact-cover problem.

use crate::tiling::geometry::grid::{Cell, widen};
use std::fmt;
use std::sync::Arc;

/// An item of a [`Puzzle`](crate::tiling::Puzzle)'s problem. It displays as one word: `row,column` or
/// `layer,row,column` for a cell, and its name for a piece.
///
/// ```
/// use excover::ExactCover;
/// use excover::tiling::{Puzzle, Rules, Shape, pentominoes};
///
/// let problem = Puzzle::new(&Shape::rectangle(3, 20)?, &pentominoes(), Rules::default())?.problem()?;
/// assert_eq!(problem.items().filter_map(|(_, item)| item.cell()).count(), 60);
/// assert!(problem.items().any(|(_, item)| item.piece() == Some("X")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Item(pub(crate) Role);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Flat([u32; 2]),
    Cube(Cell),
    Piece { kind: usize, label: Arc<Label> },
    Gaps,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Label {
    /// One word, and no other label's.
    pub word: String,
    pub name: Arc<str>,
}

impl Item {
    /// The cell that it stands for, as `[layer, row, column]`.
    pub fn cell(&self) -> Option<[usize; 3]> {
        match self.0 {
            Role::Flat([row, column]) => Some(widen([0, row, column])),
            Role::Cube(cell) => Some(widen(cell)),
            _ => None,
        }
    }

    /// The name of the piece whose copies it counts. The one item that is neither a cell nor a
    /// piece counts the gaps.
    pub fn piece(&self) -> Option<&str> {
        match &self.0 {
            Role::Piece { label, .. } => Some(&label.name),
            _ => None,
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Role::Flat([row, column]) => write!(f, "{row},{column}"),
            Role::Cube([layer, row, column]) => write!(f, "{layer},{row},{column}"),
            Role::Piece { label, .. } => f.write_str(&label.word),
            Role::Gaps => f.write_str("(gaps)"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PlacementId(pub u32);

/// What an option of a [`Puzzle`](crate::tiling::Puzzle)'s problem stands for.
/// [`ExactCover::decode`](crate::ExactCover::decode) reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice(pub(crate) Option<PlacementId>);
