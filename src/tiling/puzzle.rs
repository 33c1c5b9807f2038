//! A board, pieces and rules, checked and ready to encode.

use super::error::{TilingError, at_most};
use super::motion::Motion;
use super::placements::{Board, Placements};
use super::shape::MAX_CELLS;
use super::{Piece, Shape, area};
use crate::Multiplicity;
use indexmap::IndexMap;
use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

/// How pieces may be placed. By default they may be flipped, and must fill the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(super) flip: bool,
    pub(super) gaps: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { flip: true, gaps: false }
    }
}

impl Rules {
    /// Whether pieces may be turned over on a flat board. In a board of several layers they take
    /// every rotation of space regardless, and are never mirrored.
    pub fn flip(self, flip: bool) -> Self {
        Self { flip, ..self }
    }

    /// Whether cells of the board may stay empty.
    pub fn gaps(self, gaps: bool) -> Self {
        Self { gaps, ..self }
    }

    /// Whether a piece can make this motion.
    pub(super) fn allow(self, motion: Motion, board: &Shape) -> bool {
        motion.is_rotation() || (self.flip && board.is_flat())
    }
}

/// A board to be tiled with some pieces.
///
/// Pieces of the same shape are copies of one piece, under the name of the first: swapping two of
/// them gives no new tiling.
///
/// ```
/// use excover::ExactCover;
/// use excover::tiling::{Piece, Puzzle, Rules, Shape};
///
/// let dominoes = [Piece::new("D", "##".parse()?).with_copies(0..)];
/// let puzzle = Puzzle::new(&Shape::rectangle(4, 4)?, &dominoes, Rules::default())?;
/// assert_eq!(puzzle.count()?, 36);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Puzzle {
    pub(super) board: Arc<Board>,
    pub(super) kinds: Vec<Kind>,
    pub(super) placements: Arc<Placements>,
    pub(super) rules: Rules,
}

/// All the pieces of one shape.
#[derive(Clone)]
pub(super) struct Kind {
    pub name: Arc<str>,
    /// The name as an item: one word, and no other kind's.
    pub label: Arc<str>,
    pub area: usize,
    /// No more than the board has room for.
    pub copies: Multiplicity,
    /// The kind that is its mirror image, which may be itself.
    pub mirror: Option<usize>,
}

impl Puzzle {
    /// Finds every way to place the pieces.
    ///
    /// If their area cannot match the board's, the error is [`TilingError::AreaMismatch`].
    pub fn new(board: &Shape, pieces: &[Piece], rules: Rules) -> Result<Self, TilingError> {
        let mut copies = pieces.iter().map(Piece::copies);
        if let Some(empty) = copies.find(|copies| copies.min() > copies.max()) {
            return Err(TilingError::Copies { text: format!("{}..{}", empty.min(), empty.max()) });
        }
        area::check(board.area(), pieces, rules)?;
        let cells = pieces.iter().map(|piece| piece.shape().area()).sum();
        at_most(MAX_CELLS, "cells in the pieces", cells)?;

        let motions: Vec<_> = motions_around(board).filter(|&m| rules.allow(m, board)).collect();
        let mut by_shape = IndexMap::<Shape, Vec<&Piece>>::new();
        for piece in pieces {
            by_shape.entry(piece.shape().canonical(&motions)).or_default().push(piece);
        }
        let mut labels = HashSet::new();
        let kinds = by_shape.iter().enumerate().map(|(index, (shape, alike))| {
            let room = board.area() / shape.area();
            let min: usize = alike.iter().map(|piece| piece.copies().min()).sum();
            let max = alike.iter().map(|piece| piece.copies().max()).fold(0, usize::saturating_add);
            Kind {
                name: alike[0].name().into(),
                label: new_label(alike[0].name(), index, &mut labels),
                area: shape.area(),
                copies: (min..=max.min(room)).into(),
                mirror: by_shape.get_index_of(&shape.moved(Motion::MIRROR).canonical(&motions)),
            }
        });
        let kinds = kinds.collect();
        let board = Board::new(board);
        let placements = Placements::new(&board, by_shape.keys(), &motions)?;
        Ok(Self { board: board.into(), kinds, placements: placements.into(), rules })
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzle")
            .field("cells", &self.board.cells.len())
            .field("pieces", &self.kinds.iter().map(|kind| &kind.name).collect::<Vec<_>>())
            .field("rules", &self.rules)
            .finish()
    }
}

/// The motions of the plane or the space in which a board lies, the identity first.
pub(super) fn motions_around(board: &Shape) -> impl Iterator<Item = Motion> {
    let all: Vec<_> =
        if board.is_flat() { Motion::of_plane().collect() } else { Motion::of_space().collect() };
    all.into_iter()
}

fn new_label(name: &str, index: usize, taken: &mut HashSet<String>) -> Arc<str> {
    let word: String = name.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
    let free = !word.is_empty() && taken.insert(word.clone());
    if free { word.into() } else { format!("{word}.{index}").into() }
}
