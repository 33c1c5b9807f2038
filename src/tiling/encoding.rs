//! Tilings as exact covers.
//!
//! One encoding gives the tilings that a symmetry leaves unchanged. Such a tiling is made of whole
//! orbits, so an item is an orbit of cells, and an option an orbit of placements. Under the
//! identity that is the usual encoding, of all tilings.

use super::placements::PlacementId;
use super::quota::Quota;
use super::shape::Cell;
use super::symmetry::Symmetry;
use super::{Puzzle, Tiling};
use crate::{Builder, ExactCover, Solution};
use smallvec::SmallVec;
use std::fmt;
use std::sync::Arc;

/// An item of a [`Puzzle`]'s problem. It displays as one word: `row,column` or
/// `layer,row,column` for a cell, and its name for a piece.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Item(pub(super) Role);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Square([u32; 2]),
    Cube(Cell),
    /// Counts the orbits that use `weight` copies of a piece.
    Piece {
        label: Arc<str>,
        weight: usize,
    },
    /// See [`Quota`].
    Split {
        label: Arc<str>,
    },
    Slot {
        label: Arc<str>,
        weight: usize,
        index: usize,
    },
    /// Counts the empty cells.
    Gaps,
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Role::Square([row, column]) => write!(f, "{row},{column}"),
            Role::Cube([layer, row, column]) => write!(f, "{layer},{row},{column}"),
            Role::Piece { label, weight: 1 } => f.write_str(label),
            Role::Piece { label, weight } => write!(f, "{label}*{weight}"),
            Role::Split { label } => write!(f, "{label}*"),
            Role::Slot { label, weight, index } => write!(f, "{label}*{weight}/{index}"),
            Role::Gaps => f.write_str("(gaps)"),
        }
    }
}

/// What an option of a [`Puzzle`]'s problem stands for. [`ExactCover::decode`] reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice(pub(super) Option<PlacementId>);

impl ExactCover for Puzzle {
    type Item = Item;
    type Choice = Choice;
    type Output = Tiling;

    fn encode(&self, builder: &mut Builder<Item, Choice>) {
        self.encode_unchanged_by(Symmetry::IDENTITY, builder);
    }

    fn decode(&self, solution: &Solution<Choice>) -> Tiling {
        Tiling::new(self, &placed(solution))
    }
}

/// The placements of a solution, ascending.
pub(super) fn placed(solution: &Solution<Choice>) -> Vec<PlacementId> {
    let mut placements: Vec<_> = solution.choices().filter_map(|choice| choice.0).collect();
    placements.sort_unstable();
    placements
}

/// Placements that a symmetry turns into each other, and that do not overlap.
struct Orbit {
    first: PlacementId,
    /// Of two mirror images, which an orbit uses equally often, the first.
    kind: usize,
    /// How many copies of `kind` it uses.
    weight: usize,
}

impl Puzzle {
    /// `symmetry` must take every tiling to a tiling.
    pub(super) fn encode_unchanged_by(
        &self,
        symmetry: Symmetry,
        builder: &mut Builder<Item, Choice>,
    ) {
        let cells = 0..self.board.cells.len() as u32;
        let leader = |cell| cycle(cell, |cell| Some(self.cell_image(symmetry, cell))).min();
        let leaders: Vec<u32> = cells.clone().filter_map(leader).collect();
        let cell_items = || {
            cells.clone().filter(|&cell| leaders[cell as usize] == cell).map(|c| self.cell_item(c))
        };
        // A board that stays mostly empty is searched piece by piece, any other cell by cell.
        let by_piece = self.rules.gaps && 2 * self.area(|copies| copies.max()) < cells.len();
        if by_piece {
            builder.secondary(cell_items());
        } else {
            builder.primary(cell_items());
        }

        let orbits: Vec<_> =
            self.placements.ids().filter_map(|id| self.orbit(symmetry, id)).collect();
        let mut quotas: Vec<_> = (0..self.kinds.len()).map(|k| self.quota(symmetry, k)).collect();
        for orbit in &orbits {
            quotas[orbit.kind].iter_mut().for_each(|quota| quota.offer(orbit.weight));
        }
        quotas.iter().flatten().for_each(|quota| quota.declare(builder));

        let mut covered = Vec::new();
        for orbit in &orbits {
            covered.clear();
            covered.extend(self.placements.cells(orbit.first).iter().map(|&c| leaders[c as usize]));
            covered.sort_unstable();
            covered.dedup();
            let piece = quotas[orbit.kind].as_ref().map(|quota| quota.item(orbit.weight));
            let items = piece.into_iter().chain(covered.iter().map(|&cell| self.cell_item(cell)));
            builder.option(Choice(Some(orbit.first)), items);
        }

        if self.rules.gaps && !by_piece {
            // The pieces imply this bound. Stating it stops a search that leaves too much empty.
            let required = self.area(|copies| copies.min());
            let gaps = (required > 0).then_some(Item(Role::Gaps));
            builder.primary(gaps.clone()).times(..=cells.len().saturating_sub(required));
            for cell in cell_items() {
                builder.option(Choice(None), [cell].into_iter().chain(gaps.clone()));
            }
        }
    }

    fn area(&self, copies: fn(crate::Multiplicity) -> usize) -> usize {
        self.kinds.iter().map(|kind| kind.area * copies(kind.copies)).fold(0, usize::saturating_add)
    }

    fn cell_item(&self, cell: u32) -> Item {
        let cube @ [_, row, column] = self.board.cells[cell as usize];
        Item(if self.board.shape.is_flat() {
            Role::Square([row, column])
        } else {
            Role::Cube(cube)
        })
    }

    /// The orbit that starts at `first`, if a tiling can hold it.
    fn orbit(&self, symmetry: Symmetry, first: PlacementId) -> Option<Orbit> {
        let members: SmallVec<[_; 6]> = cycle(first, |id| self.image(symmetry, id)).collect();
        let kinds = members.iter().map(|&id| self.placements.kind(id));
        let kind = kinds.clone().min()?;
        let weight = kinds.filter(|&other| other == kind).count();
        let cells = self.placements.cells(first);
        let is_later_and_apart = |&id: &PlacementId| {
            id > first && self.placements.cells(id).iter().all(|c| cells.binary_search(c).is_err())
        };
        let usable =
            weight <= self.kinds[kind].copies.max() && members[1..].iter().all(is_later_and_apart);
        usable.then_some(Orbit { first, kind, weight })
    }

    /// `None` where the number of copies takes care of itself.
    fn quota(&self, symmetry: Symmetry, index: usize) -> Option<Quota> {
        let (kind, cells) = (&self.kinds[index], self.board.cells.len());
        let follows_mirror = symmetry.mirrors_pieces && kind.mirror.is_some_and(|m| m < index);
        let unbounded = kind.copies == (0..=cells / kind.area).into();
        let fills_alone =
            !self.rules.gaps && self.kinds.len() == 1 && kind.copies.max() * kind.area == cells;
        (!follows_mirror && !unbounded && !fills_alone).then(|| Quota::new(kind))
    }
}

/// `start` and its images, up to the one before `start` comes round again.
fn cycle<T: Copy + Eq>(start: T, image: impl Fn(T) -> Option<T>) -> impl Iterator<Item = T> {
    std::iter::successors(Some(start), move |&last| image(last).filter(|&next| next != start))
}
