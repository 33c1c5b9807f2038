//! The symmetries of a board, and what they do to placements.

use super::Puzzle;
use super::motion::Motion;
use super::placements::PlacementId;
use super::puzzle::{Kind, motions_around};
use crate::Multiplicity;
use smallvec::SmallVec;

/// A motion that takes the board onto itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Symmetry {
    motion: Motion,
    /// Pieces cannot follow it: each becomes its mirror image, which the puzzle may lack.
    pub mirrors_pieces: bool,
}

impl Symmetry {
    pub const IDENTITY: Self = Self { motion: Motion::IDENTITY, mirrors_pieces: false };

    /// Whether the two are the same symmetry, seen from two sides that `group` relates.
    pub fn is_conjugate(self, other: Self, group: &[Self]) -> bool {
        group.iter().any(|side| self.motion.then(side.motion) == side.motion.then(other.motion))
    }
}

/// A piece that every tiling uses once. Of the placements that symmetries turn into each other,
/// the search need try only one.
#[derive(Debug)]
pub(super) struct Pivot {
    pub kind: usize,
    /// The first placement of each orbit, ascending, with the size of the orbit.
    representatives: Vec<(PlacementId, usize)>,
}

impl Pivot {
    /// The size of a placement's orbit, if the placement represents it.
    pub fn orbit_size(&self, placement: PlacementId) -> Option<usize> {
        let found = self.representatives.binary_search_by_key(&placement, |&(id, _)| id);
        found.ok().map(|index| self.representatives[index].1)
    }

    pub fn orbit_sizes(&self) -> impl Iterator<Item = usize> {
        self.representatives.iter().map(|&(_, size)| size)
    }
}

impl Puzzle {
    /// The board's symmetries, the identity first.
    pub(super) fn symmetries(&self) -> Vec<Symmetry> {
        let shape = &self.board.shape;
        let keeps_board = |motion: &Motion| {
            let stays = |&cell| self.board.numbers.get(motion.apply(cell, shape.size)).is_some();
            motion.permute(shape.size) == shape.size && shape.cells.iter().all(stays)
        };
        let symmetry =
            |motion| Symmetry { motion, mirrors_pieces: !self.rules.allow(motion, shape) };
        motions_around(shape).filter(keeps_board).map(symmetry).collect()
    }

    /// The symmetries that take every tiling to a tiling.
    pub(super) fn symmetries_of_all_tilings(&self) -> Vec<Symmetry> {
        let closed = self.kinds.iter().all(|kind| kind.copies == self.copies_of_mirror(kind));
        let mut symmetries = self.symmetries();
        symmetries.retain(|symmetry| closed || !symmetry.mirrors_pieces);
        symmetries
    }

    /// The puzzle whose tilings are those of this one whose mirror image is a tiling too.
    pub(super) fn mirrorable_part(&self) -> Option<Self> {
        let narrow = |kind: &Kind| {
            let (own, other) = (kind.copies, self.copies_of_mirror(kind));
            let range = own.min().max(other.min())..=own.max().min(other.max());
            (!range.is_empty()).then(|| Kind { copies: range.into(), ..kind.clone() })
        };
        Some(Self { kinds: self.kinds.iter().map(narrow).collect::<Option<_>>()?, ..self.clone() })
    }

    fn copies_of_mirror(&self, kind: &Kind) -> Multiplicity {
        kind.mirror.map_or(0.into(), |mirror| self.kinds[mirror].copies)
    }

    pub(super) fn cell_image(&self, symmetry: Symmetry, cell: u32) -> u32 {
        let board = &self.board;
        let image = symmetry.motion.apply(board.cells[cell as usize], board.shape.size);
        board.numbers.get(image).expect("a symmetry keeps the board")
    }

    /// `None` if no piece has the shape of the image.
    pub(super) fn image(&self, symmetry: Symmetry, placement: PlacementId) -> Option<PlacementId> {
        if symmetry == Symmetry::IDENTITY {
            return Some(placement);
        }
        let cells = self.placements.cells(placement).iter();
        let mut image: SmallVec<[u32; 16]> = cells.map(|&c| self.cell_image(symmetry, c)).collect();
        image.sort_unstable();
        self.placements.find(&image)
    }

    /// The pivot with the fewest placements left, since the search then starts with it.
    /// Each member of `group` must take every tiling to a tiling.
    pub(super) fn pivot(&self, group: &[Symmetry]) -> Option<Pivot> {
        let single = |kind: &Kind| (kind.copies == Multiplicity::ONCE).then(Vec::new);
        let mut candidates: Vec<_> = self.kinds.iter().map(single).collect();
        for placement in self.placements.ids() {
            let kind = self.placements.kind(placement);
            let Some(representatives) = &mut candidates[kind] else { continue };
            let images = group.iter().filter_map(|&symmetry| self.image(symmetry, placement));
            let mut orbit: Vec<_> = images.filter(|&id| self.placements.kind(id) == kind).collect();
            orbit.sort_unstable();
            orbit.dedup();
            if orbit[0] == placement {
                representatives.push((placement, orbit.len()));
            }
        }
        let pivots = candidates.into_iter().enumerate().filter_map(|(kind, representatives)| {
            Some(Pivot { kind, representatives: representatives? })
        });
        pivots.min_by_key(|pivot| pivot.representatives.len())
    }
}
