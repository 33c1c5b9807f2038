//! Reasons for having no tiling that take no search.

use super::board::{Board, position};
use super::puzzle::{Gaps, Puzzle};
use crate::tiling::error::TilingError;
use crate::tiling::geometry::grid::Cell;
use crate::tiling::pieces::piece::Piece;
use crate::tiling::pieces::rules::Rules;
use crate::tiling::settings::Settings;

/// A warning lists no more pieces than this.
const MOST_NAMES: usize = 8;

/// A puzzle after every check that takes no search.
#[derive(Clone, Debug)]
pub struct Setup {
    puzzle: Option<Puzzle>,
    /// Empty if there is none.
    obstacle: String,
    pub(crate) warnings: Vec<String>,
}

impl Setup {
    /// Checks the area, that each piece fits somewhere, and that each cell can be covered.
    pub fn new(
        board: &Board,
        pieces: &[Piece],
        rules: Rules,
        settings: &Settings,
    ) -> Result<Self, TilingError> {
        let puzzle = match Puzzle::on_within(board, pieces, rules, settings) {
            Err(mismatch @ TilingError::AreaMismatch { .. }) => {
                let obstacle = mismatch.to_string();
                return Ok(Self { puzzle: None, obstacle, warnings: Vec::new() });
            }
            puzzle => puzzle?,
        };
        let (obstacle, names) = (puzzle.obstacle().unwrap_or_default(), puzzle.misfits());
        let listed = names[..names.len().min(MOST_NAMES)].join(", ");
        let subject = match names.len() {
            1 => format!("piece {listed} fits"),
            ..=MOST_NAMES => format!("pieces {listed} fit"),
            all => format!("pieces {listed} and {} more fit", all - MOST_NAMES),
        };
        let has_misfits = obstacle.is_empty() && !names.is_empty();
        let warnings =
            Vec::from_iter(has_misfits.then(|| format!("{subject} nowhere on the board")));
        Ok(Self { puzzle: Some(puzzle), obstacle, warnings })
    }

    /// The puzzle, or why it has no tiling.
    pub fn puzzle(&self) -> Result<&Puzzle, &str> {
        self.unchecked().filter(|_| self.obstacle.is_empty()).ok_or(&self.obstacle)
    }

    /// The puzzle whether or not it has an obstacle. There is none if the area is wrong.
    pub fn unchecked(&self) -> Option<&Puzzle> {
        self.puzzle.as_ref()
    }

    /// What was passed over, or looks doubtful.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Puzzle {
    /// The names of the pieces that may still be placed, but fit nowhere on the board.
    pub fn misfits(&self) -> Vec<&str> {
        self.misfit_kinds().map(|kind| &*self.kinds.list[kind].name).collect()
    }

    /// Says so if a piece that must be placed fits nowhere, or no piece can cover a cell that must
    /// be covered. There is then no tiling.
    ///
    /// ```
    /// use excover::tiling::{Piece, Puzzle, Rules, Shape};
    ///
    /// let bar = [Piece::new("I", "####".parse()?)];
    /// let puzzle = Puzzle::new(&Shape::rectangle(2, 2)?, &bar, Rules::default())?;
    /// assert_eq!(puzzle.obstacle().as_deref(), Some("piece I fits nowhere on the board"));
    /// # Ok::<(), excover::tiling::TilingError>(())
    /// ```
    pub fn obstacle(&self) -> Option<String> {
        if let Some(kind) = self.misfit_kinds().find(|&kind| self.copies[kind].min() > 0) {
            return Some(format!("piece {} fits nowhere on the board", self.kinds.list[kind].name));
        }
        let cell = self.unreachable_cells().min().filter(|_| self.gaps == Gaps::None)?;
        Some(format!("no piece can cover the cell at {}", position(&self.board.shape, cell)))
    }

    /// The free cells that stay empty whatever is placed.
    pub(crate) fn unreachable_cells(&self) -> impl Iterator<Item = Cell> {
        let mut reached = vec![false; self.board.cells.len()];
        let usable = |&id: &_| self.copies[self.placements.kind(id)].max() > 0;
        let cells = self.placements.ids().filter(usable).flat_map(|id| self.placements.cells(id));
        cells.for_each(|&cell| reached[cell as usize] = true);
        self.board
            .cells
            .iter()
            .zip(reached)
            .filter_map(|(&cell, reached)| (!reached).then_some(cell))
    }

    fn misfit_kinds(&self) -> impl Iterator<Item = usize> {
        let mut is_fine: Vec<_> = self.kinds.list.iter().map(|k| k.copies.max() == 0).collect();
        for piece in &self.board.start.pieces {
            is_fine[piece.kind] = self.copies[piece.kind].min() == 0;
        }
        self.placements.ids().for_each(|id| is_fine[self.placements.kind(id)] = true);
        (0..is_fine.len()).filter(move |&kind| !is_fine[kind])
    }
}
