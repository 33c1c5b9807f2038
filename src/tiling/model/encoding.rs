//! Tilings as exact covers.
//!
//! One encoding gives the tilings that a symmetry leaves unchanged. Such a tiling is made of whole
//! orbits, so an item is an orbit of cells, and an option an orbit of placements. Under the
//! identity that is the usual encoding, of all tilings.

use super::area;
use super::item::{Choice, Item, PlacementId, Role};
use super::puzzle::{Gaps, Puzzle};
use crate::tiling::classes::symmetry::{Symmetry, cycle};
use crate::tiling::error::TilingError;
use crate::tiling::picture::tiled::Tiling;
use crate::tiling::settings::Settings;
use crate::{Builder, ExactCover, Multiplicity, Problem, Solution};
use smallvec::SmallVec;

impl ExactCover for Puzzle {
    type Item = Item;
    type Choice = Choice;
    type Output = Tiling;

    fn encode(&self, builder: &mut Builder<Item, Choice>) {
        self.encode_into(builder, &self.identity(), self.placements.ids(), &Settings::default())
            .expect("only a limit stops it");
    }

    fn decode(&self, solution: &Solution<Choice>) -> Tiling {
        self.tiling(&placed(solution))
    }
}

/// The placements of a solution, ascending.
pub(crate) fn placed(solution: &Solution<Choice>) -> Vec<PlacementId> {
    let mut placements: Vec<_> = solution.choices().filter_map(|choice| choice.0).collect();
    placements.sort_unstable();
    placements
}

/// Placements that a symmetry turns into each other, and that do not overlap.
struct Orbit {
    /// The first of the kinds in it, all of which it uses equally often.
    kind: usize,
    /// How many copies of `kind` it uses.
    weight: usize,
}

impl Puzzle {
    /// Like [`problem`](ExactCover::problem), with limits.
    pub fn problem_within(
        &self,
        settings: &Settings,
    ) -> Result<Problem<Item, Choice>, TilingError> {
        self.problem_of(&self.identity(), self.placements.ids(), settings)
    }

    /// The tilings that `symmetry` leaves unchanged, with the options in the order of `placements`.
    /// The symmetry must take every tiling to a tiling.
    pub(crate) fn problem_of(
        &self,
        symmetry: &Symmetry,
        placements: impl Iterator<Item = PlacementId>,
        settings: &Settings,
    ) -> Result<Problem<Item, Choice>, TilingError> {
        let mut builder = Builder::new();
        self.encode_into(&mut builder, symmetry, placements, settings)?;
        builder.build().map_err(|error| crate::Error::from(error).into())
    }

    fn encode_into(
        &self,
        builder: &mut Builder<Item, Choice>,
        symmetry: &Symmetry,
        placements: impl Iterator<Item = PlacementId>,
        settings: &Settings,
    ) -> Result<(), TilingError> {
        let cells = 0..self.board.cells.len() as u32;
        let orbit_of = |cell| cycle(cell, |cell| Some(self.cell_image(symmetry, cell)));
        let leaders: Vec<u32> = cells.clone().filter_map(|cell| orbit_of(cell).min()).collect();
        let leading = cells.clone().filter(|&cell| leaders[cell as usize] == cell);
        let cell_items = leading.clone().map(|cell| self.cell_item(cell));
        // A board that stays mostly empty is searched piece by piece, any other cell by cell.
        let by_piece = self.gaps == Gaps::Any
            && 2 * area::total(&self.stock(), Multiplicity::max) < cells.len() as u128;
        if by_piece {
            builder.secondary(cell_items);
        } else {
            builder.primary(cell_items);
        }

        let counted: Vec<_> =
            (0..self.copies.len()).map(|k| self.is_counted(symmetry, k)).collect();
        for kind in (0..counted.len()).filter(|&kind| counted[kind]) {
            builder.primary([self.piece_item(kind)]).times(self.copies[kind]);
        }

        let mut covered = Vec::new();
        for (step, id) in placements.enumerate() {
            settings.check_at(step)?;
            let Some(Orbit { kind, weight }) = self.orbit(symmetry, id) else { continue };
            covered.clear();
            covered.extend(self.placements.cells(id).iter().map(|&cell| leaders[cell as usize]));
            covered.sort_unstable();
            covered.dedup();
            let mut option = builder.option(Choice(Some(id)), []);
            if counted[kind] {
                option.weight(self.piece_item(kind), weight as u64);
            }
            covered.iter().for_each(|&cell| _ = option.item(self.cell_item(cell)));
        }

        if self.gaps != Gaps::None && !by_piece {
            self.encode_gaps(builder, leading.map(|cell| (cell, orbit_of(cell).count())));
        }
        settings.check()
    }

    /// Adds an option that leaves each orbit of cells empty, given its first cell and its size.
    fn encode_gaps(
        &self,
        builder: &mut Builder<Item, Choice>,
        orbits: impl Iterator<Item = (u32, usize)>,
    ) {
        let required = area::total(&self.stock(), Multiplicity::min) as usize;
        let (allowed, is_implied) = match self.gaps {
            Gaps::Counted(allowed) => (allowed, false),
            // Stating what the pieces imply stops a search that leaves too much empty.
            _ => ((..=self.board.cells.len().saturating_sub(required)).into(), true),
        };
        let is_counted = !is_implied || required > 0;
        if is_counted {
            builder.primary([Item(Role::Gaps)]).times(allowed);
        }
        for (cell, size) in orbits.filter(|&(_, size)| size <= allowed.max()) {
            let mut option = builder.option(Choice(None), [self.cell_item(cell)]);
            if is_counted {
                option.weight(Item(Role::Gaps), size as u64);
            }
        }
    }

    pub(crate) fn piece_item(&self, kind: usize) -> Item {
        Item(Role::Piece { kind, label: self.kinds.list[kind].label.clone() })
    }

    pub(crate) fn cell_item(&self, cell: u32) -> Item {
        let cube @ [_, row, column] = self.board.cells[cell as usize];
        Item(if self.board.shape.is_flat() { Role::Flat([row, column]) } else { Role::Cube(cube) })
    }

    /// The orbit that starts at `first`, if a tiling can hold it.
    fn orbit(&self, symmetry: &Symmetry, first: PlacementId) -> Option<Orbit> {
        let members: SmallVec<[_; 6]> = cycle(first, |id| self.image(symmetry, id)).collect();
        let kinds = members.iter().map(|&id| self.placements.kind(id));
        let kind = kinds.clone().min()?;
        let weight = kinds.filter(|&other| other == kind).count();
        let cells = self.placements.cells(first);
        let is_later_and_apart = |&id: &PlacementId| {
            id > first && self.placements.cells(id).iter().all(|c| cells.binary_search(c).is_err())
        };
        let usable =
            weight <= self.copies[kind].max() && members[1..].iter().all(is_later_and_apart);
        usable.then_some(Orbit { kind, weight })
    }

    /// Whether a kind needs an item, or its number of copies takes care of itself.
    fn is_counted(&self, symmetry: &Symmetry, index: usize) -> bool {
        let (kind, copies) = (&self.kinds.list[index], self.copies[index]);
        let cells = self.board.cells.len();
        let follows_another = cycle(index, |kind| symmetry.kinds[kind]).any(|kind| kind < index);
        let unbounded = copies == (0..=cells / kind.area).into();
        let fills_alone =
            self.gaps == Gaps::None && self.copies.len() == 1 && copies.max() * kind.area == cells;
        !follows_another && !unbounded && !fills_alone
    }
}
