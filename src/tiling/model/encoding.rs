//! Tilings as exact covers.

use super::area;
use super::item::{Choice, Item, PlacementId, Role};
use super::puzzle::{Gaps, Puzzle};
use crate::tiling::error::TilingError;
use crate::tiling::picture::tiled::Tiling;
use crate::tiling::settings::Settings;
use crate::{Builder, ExactCover, Multiplicity, Problem, Solution};

impl ExactCover for Puzzle {
    type Item = Item;
    type Choice = Choice;
    type Output = Tiling;

    fn encode(&self, builder: &mut Builder<Item, Choice>) {
        self.encode_into(builder, self.placements.ids(), &Settings::default())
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

impl Puzzle {
    /// Like [`problem`](ExactCover::problem), with limits.
    pub fn problem_within(
        &self,
        settings: &Settings,
    ) -> Result<Problem<Item, Choice>, TilingError> {
        self.problem_of(self.placements.ids(), settings)
    }

    /// With the options in the order of `placements`.
    pub(crate) fn problem_of(
        &self,
        placements: impl Iterator<Item = PlacementId>,
        settings: &Settings,
    ) -> Result<Problem<Item, Choice>, TilingError> {
        let mut builder = Builder::new();
        self.encode_into(&mut builder, placements, settings)?;
        builder.build().map_err(|error| crate::Error::from(error).into())
    }

    fn encode_into(
        &self,
        builder: &mut Builder<Item, Choice>,
        placements: impl Iterator<Item = PlacementId>,
        settings: &Settings,
    ) -> Result<(), TilingError> {
        let cells = 0..self.board.cells.len() as u32;
        let cell_items = cells.clone().map(|cell| self.cell_item(cell));
        // A board that stays mostly empty is searched piece by piece, any other cell by cell.
        let by_piece = self.gaps == Gaps::Any
            && 2 * area::total(&self.stock(), Multiplicity::max) < cells.len() as u128;
        if by_piece {
            builder.secondary(cell_items);
        } else {
            builder.primary(cell_items);
        }

        let counted: Vec<_> = (0..self.copies.len()).map(|kind| self.is_counted(kind)).collect();
        for kind in (0..counted.len()).filter(|&kind| counted[kind]) {
            builder.primary([self.piece_item(kind)]).times(self.copies[kind]);
        }

        for (step, id) in placements.enumerate() {
            settings.check_at(step)?;
            let kind = self.placements.kind(id);
            if self.copies[kind].max() > 0 {
                let piece = counted[kind].then(|| self.piece_item(kind));
                let cells = self.placements.cells(id).iter().map(|&cell| self.cell_item(cell));
                builder.option(Choice(Some(id)), piece.into_iter().chain(cells));
            }
        }

        if self.gaps != Gaps::None && !by_piece {
            self.encode_gaps(builder);
        }
        settings.check()
    }

    /// Adds an option that leaves each cell empty.
    fn encode_gaps(&self, builder: &mut Builder<Item, Choice>) {
        let required = area::total(&self.stock(), Multiplicity::min) as usize;
        let (allowed, is_implied) = match self.gaps {
            Gaps::Counted(allowed) => (allowed, false),
            // Stating what the pieces imply stops a search that leaves too much empty.
            _ => ((..=self.board.cells.len().saturating_sub(required)).into(), true),
        };
        let counter = (!is_implied || required > 0).then_some(Item(Role::Gaps));
        builder.primary(counter.clone()).times(allowed);
        for cell in (0..self.board.cells.len() as u32).filter(|_| allowed.max() > 0) {
            builder.option(Choice(None), [self.cell_item(cell)].into_iter().chain(counter.clone()));
        }
    }

    pub(crate) fn piece_item(&self, kind: usize) -> Item {
        Item(Role::Piece { kind, label: self.kinds.list[kind].label.clone() })
    }

    pub(crate) fn cell_item(&self, cell: u32) -> Item {
        let cube @ [_, row, column] = self.board.cells[cell as usize];
        Item(if self.board.shape.is_flat() { Role::Flat([row, column]) } else { Role::Cube(cube) })
    }

    /// Whether a kind needs an item, or its number of copies takes care of itself.
    fn is_counted(&self, index: usize) -> bool {
        let (kind, copies) = (&self.kinds.list[index], self.copies[index]);
        let cells = self.board.cells.len();
        let unbounded = copies == (0..=cells / kind.area).into();
        let fills_alone =
            self.gaps == Gaps::None && self.copies.len() == 1 && copies.max() * kind.area == cells;
        !unbounded && !fills_alone
    }
}
