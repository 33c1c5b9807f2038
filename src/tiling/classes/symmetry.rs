//! The symmetries of a board, and what they do to placements.

use crate::symmetry::Permutation;
use crate::tiling::error::TilingError;
use crate::tiling::geometry::grid::{Cell, signed};
use crate::tiling::geometry::motion::{AXES, Motion, Point};
use crate::tiling::model::item::{Choice, Item, PlacementId, Role};
use crate::tiling::model::puzzle::Puzzle;
use crate::tiling::settings::Settings;
use crate::{Error, Multiplicity, Problem};
use smallvec::SmallVec;
use std::collections::BTreeSet;

/// A motion that takes the free cells of the board, and the pieces already on it, onto themselves.
#[derive(Clone, Debug)]
pub(crate) struct Symmetry {
    pub motion: Motion,
    /// The slide that then puts the board back in its place.
    slide: Point,
    /// What each kind becomes. Where pieces cannot make the motion, that is another kind, which
    /// the puzzle may lack.
    kinds: Vec<Option<usize>>,
}

impl Symmetry {
    pub fn is_identity(&self) -> bool {
        self.motion == Motion::IDENTITY
    }

    /// Whether the two are the same symmetry, seen from two sides that `group` relates.
    pub fn is_conjugate(&self, other: &Self, group: &[&Self]) -> bool {
        group.iter().any(|side| self.motion.then(side.motion) == side.motion.then(other.motion))
    }

    /// The copies that a tiling may have of each kind for its image to have `copies`.
    /// `None` if the image would lack a piece, because no kind turns into it.
    pub fn preimage(&self, copies: &[Multiplicity]) -> Option<Vec<Multiplicity>> {
        let of_image = |image: &Option<usize>| image.map_or(0.into(), |kind| copies[kind]);
        let preimage: Vec<_> = self.kinds.iter().map(of_image).collect();
        let required = |all: &[Multiplicity]| all.iter().filter(|&&range| range.min() > 0).count();
        (required(&preimage) == required(copies)).then_some(preimage)
    }

    /// Those of `symmetries` that take every tiling with these copies to another such tiling.
    pub fn keeping<'s>(symmetries: &'s [Self], copies: &[Multiplicity]) -> Vec<&'s Self> {
        symmetries.iter().filter(|s| s.preimage(copies).as_deref() == Some(copies)).collect()
    }
}

impl Puzzle {
    /// The board's symmetries, the identity first.
    pub(crate) fn symmetries(&self, settings: &Settings) -> Result<Vec<Symmetry>, TilingError> {
        let (board, grid) = (&self.board, self.board.shape.grid);
        let placed: BTreeSet<_> = board.start.pieces.iter().map(|piece| &piece.cells).collect();
        let cells = || board.cells.iter().chain(placed.iter().copied().flatten()).copied();
        let home = grid.origin(cells().map(signed));
        let mut symmetries = Vec::new();
        for motion in grid.motions(board.shape.is_flat()) {
            settings.check()?;
            let origin = grid.origin(cells().map(|cell| grid.moved(cell, motion)));
            let slide = AXES.map(|axis| home[axis] - origin[axis]);
            let image = |&cell: &Cell| self.moved_cell(motion, slide, cell);
            let stays_placed = |cells: &&Vec<Cell>| {
                let mut cells: Vec<_> = cells.iter().map(image).collect();
                cells.sort_unstable();
                placed.contains(&cells)
            };
            if board.cells.iter().all(|cell| board.numbers.get(image(cell)).is_some())
                && placed.iter().all(stays_placed)
            {
                symmetries.push(Symmetry { motion, slide, kinds: self.kinds.images(motion) });
            }
        }
        Ok(symmetries)
    }

    fn moved_cell(&self, motion: Motion, slide: Point, cell: Cell) -> Cell {
        let moved = self.board.shape.grid.moved(cell, motion);
        AXES.map(|axis| (moved[axis] + slide[axis]) as u32)
    }

    fn cell_image(&self, symmetry: &Symmetry, cell: u32) -> u32 {
        let image =
            self.moved_cell(symmetry.motion, symmetry.slide, self.board.cells[cell as usize]);
        self.board.numbers.get(image).expect("a symmetry keeps the board")
    }

    /// `None` if no piece has the shape of the image.
    pub(crate) fn image(&self, symmetry: &Symmetry, placement: PlacementId) -> Option<PlacementId> {
        let cells = self.placements.cells(placement).iter();
        let mut image: SmallVec<[u32; 16]> = cells.map(|&c| self.cell_image(symmetry, c)).collect();
        image.sort_unstable();
        self.placements.find(&image)
    }

    /// What a symmetry that takes every tiling to a tiling does to the puzzle's problem.
    pub(super) fn permutation(
        &self,
        problem: &Problem<Item, Choice>,
        symmetry: &Symmetry,
    ) -> Result<Permutation, Error> {
        let image = |item: &Item| {
            if let Role::Piece { kind, .. } = item.0 {
                return Some(self.piece_item(symmetry.kinds[kind]?));
            }
            let number = self.board.numbers.get(item.cell()?.map(|at| at as u32))?;
            Some(self.cell_item(self.cell_image(symmetry, number)))
        };
        Ok(Permutation::of_items(problem, |item| image(item).unwrap_or_else(|| item.clone()))?)
    }
}
