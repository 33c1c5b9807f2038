//! Turns a run of solutions into grids.
//!
//! A search changes only a few options from one solution to the next, so each grid starts as a copy
//! of the one before.

use crate::sudoku::{Placement, Size};
use crate::{OptionId, Solution};

/// Options are compared in groups, which takes few branches.
const GROUP: usize = 16;

pub struct Decoder<'p> {
    /// What each option means.
    placements: &'p [Placement],
    /// A place for each cell. The whole groups at its end hold the latest solution's options.
    latest: Vec<OptionId>,
}

impl<'p> Decoder<'p> {
    pub fn new(placements: &'p [Placement], size: Size) -> Self {
        let no_option = OptionId::new(placements.len());
        Self { placements, latest: vec![no_option; size.cells()] }
    }

    /// Appends a solution's cells to `grids`, which holds just what this decoder has appended.
    #[inline]
    pub fn append(&mut self, solution: &Solution<Placement>, grids: &mut Vec<u8>) {
        let start = grids.len();
        match start.checked_sub(self.latest.len()) {
            Some(latest) => grids.extend_from_within(latest..),
            None => grids.resize(self.latest.len(), 0),
        }
        let (placements, cells) = (self.placements, &mut grids[start..]);
        let mut place = |option: &OptionId| {
            let placement = placements[option.index()];
            cells[placement.cell()] = placement.digit();
        };
        let (rest, groups) = solution.options().as_rchunks::<GROUP>();
        rest.iter().for_each(&mut place);
        for (new, old) in groups.iter().zip(self.latest.as_rchunks_mut::<GROUP>().1) {
            if new.iter().zip(&*old).fold(false, |differs, (new, old)| differs | (new != old)) {
                *old = *new;
                new.iter().for_each(&mut place);
            }
        }
    }
}
