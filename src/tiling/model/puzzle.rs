//! A board, pieces and rules, checked and ready to encode.

use super::area::{self, Stock};
use super::board::Board;
use super::item::{Choice, PlacementId};
use super::layout::{Layout, PlacedPiece};
use super::placements::Placements;
use super::started;
use crate::Multiplicity;
use crate::tiling::error::TilingError;
use crate::tiling::geometry::shape::Shape;
use crate::tiling::picture::tiled::Tiling;
use crate::tiling::pieces::kinds::Kinds;
use crate::tiling::pieces::piece::Piece;
use crate::tiling::pieces::rules::Rules;
use crate::tiling::settings::Settings;
use std::fmt;
use std::sync::Arc;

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
    pub(crate) board: Arc<Layout>,
    pub(crate) kinds: Arc<Kinds>,
    /// Of each kind, those still to be placed: no more than the board has room for.
    pub(crate) copies: Vec<Multiplicity>,
    pub(crate) placements: Arc<Placements>,
    pub(crate) gaps: Gaps,
}

/// How many cells stay empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gaps {
    None,
    Any,
    Counted(Multiplicity),
}

impl Puzzle {
    /// Finds every way to place the pieces.
    ///
    /// If their area cannot match the board's, the error is [`TilingError::AreaMismatch`].
    pub fn new(board: &Shape, pieces: &[Piece], rules: Rules) -> Result<Self, TilingError> {
        Self::on(&board.clone().into(), pieces, rules)
    }

    /// Like [`new`](Self::new), for a board that may have open cells and placed pieces.
    ///
    /// A letter on the board that names a piece is that piece, and any other letter is the piece
    /// whose shape it has. If that fails, the error is [`TilingError::Misplaced`]. A board that is
    /// drawn with one letter throughout is empty, and `X` serves as `#` on a board that has none.
    pub fn on(board: &Board, pieces: &[Piece], rules: Rules) -> Result<Self, TilingError> {
        Self::on_within(board, pieces, rules, &Settings::default())
    }

    /// Like [`on`](Self::on), with limits.
    pub fn on_within(
        board: &Board,
        pieces: &[Piece],
        rules: Rules,
        settings: &Settings,
    ) -> Result<Self, TilingError> {
        let kinds = Kinds::new(&board.shape, pieces, rules, settings)?;
        let start = started::resolve(board, &kinds, settings)?;
        let mut stock: Vec<Stock> = kinds.list.iter().map(|k| (k.area, k.copies)).collect();
        for piece in &start.pieces {
            let copies = &mut stock[piece.kind].1;
            *copies = (copies.min().saturating_sub(1)..=copies.max() - 1).into();
        }
        let letters: Vec<_> = kinds.list.iter().map(|kind| kind.letters).collect();
        let board = Layout::new(&board.shape, start, &letters);
        let free = board.cells.len();
        area::check(board.shape.area(), free, &stock, rules.gaps)?;

        let within_room = |&(area, copies): &Stock| copies.min()..=copies.max().min(free / area);
        let placements = Placements::new(&board, kinds.shapes.iter(), &kinds.motions, settings)?;
        Ok(Self {
            board: board.into(),
            kinds: kinds.into(),
            copies: stock.iter().map(|stock| within_room(stock).into()).collect(),
            placements: placements.into(),
            gaps: if rules.gaps { Gaps::Any } else { Gaps::None },
        })
    }

    /// The board before the search, with the pieces that are already on it.
    pub fn start(&self) -> Tiling {
        self.tiling(&[]).unfinished()
    }

    /// What is still to be placed.
    pub(crate) fn stock(&self) -> Vec<Stock> {
        self.kinds.list.iter().map(|kind| kind.area).zip(self.copies.iter().copied()).collect()
    }

    /// The piece that an option of its problem puts on the board. An option that leaves a gap has none.
    pub fn placed_by(&self, choice: Choice) -> Option<PlacedPiece> {
        choice.0.map(|placement| self.piece_at(placement))
    }

    fn piece_at(&self, placement: PlacementId) -> PlacedPiece {
        let (kind, numbers) = (self.placements.kind(placement), self.placements.cells(placement));
        let name = self.kinds.list[kind].name.clone();
        PlacedPiece { name, kind, letter: None, cells: self.board.cells_of(numbers) }
    }

    pub(crate) fn tiling(&self, placements: &[PlacementId]) -> Tiling {
        Tiling::new(&self.board, placements.iter().map(|&placement| self.piece_at(placement)))
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzle")
            .field("cells", &self.board.cells.len())
            .field("pieces", &self.kinds.list.iter().map(|kind| &kind.name).collect::<Vec<_>>())
            .field("gaps", &self.gaps)
            .finish()
    }
}
