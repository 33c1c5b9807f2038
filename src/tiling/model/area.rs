//! Which areas some choice of pieces can have.

use crate::Multiplicity;
use crate::tiling::error::TilingError;
use num_bigint::BigUint;
use std::collections::BTreeMap;

/// The area of a piece, and its copies.
pub(crate) type Stock = (usize, Multiplicity);

/// Whether the pieces can fill `free` of the `board` cells, or at least fit there if `gaps`.
pub(crate) fn check(
    board: usize,
    free: usize,
    pieces: &[Stock],
    gaps: bool,
) -> Result<(), TilingError> {
    let (least, most) = (total(pieces, Multiplicity::min), total(pieces, Multiplicity::max));
    let bound = |word| if least == most { "" } else { word };
    let them = if free == board { "the pieces" } else { "the pieces to place" };
    let mut reason = if least >= usize::MAX as u128 {
        format!("{them} have far more")
    } else if least > free as u128 {
        format!("{them} have {}{least}", bound("at least "))
    } else if gaps {
        return Ok(());
    } else if most < free as u128 {
        format!("{them} have {}{most}", bound("at most "))
    } else if possible_gaps(free, pieces).next() == Some(0) {
        return Ok(());
    } else {
        format!("no choice of {them} adds up to that")
    };
    if free < board {
        reason = format!("{free} are free, and {reason}");
    }
    Err(TilingError::AreaMismatch { board, reason })
}

pub(crate) fn total(pieces: &[Stock], copies: fn(Multiplicity) -> usize) -> u128 {
    pieces.iter().map(|&(area, range)| area as u128 * copies(range) as u128).sum()
}

/// The numbers of cells that some choice of pieces leaves over, ascending.
pub(crate) fn possible_gaps(cells: usize, pieces: &[Stock]) -> impl Iterator<Item = usize> + use<> {
    let room = (cells as u128).checked_sub(total(pieces, Multiplicity::min));
    room.map(|room| (room as usize, optional_areas(room as usize, pieces)))
        .into_iter()
        .flat_map(|(room, sums)| (0..=room).filter(move |gaps| sums.bit((room - gaps) as u64)))
}

/// A bounded subset sum: bit `n` says that optional copies can make `n` cells.
fn optional_areas(most: usize, pieces: &[Stock]) -> BigUint {
    let mut spare_by_area = BTreeMap::<usize, usize>::new();
    for &(area, copies) in pieces {
        let spare = spare_by_area.entry(area).or_default();
        *spare = spare.saturating_add(copies.max() - copies.min());
    }
    let mut sums = BigUint::from(1u8);
    let up_to_most = (&sums << (most + 1)) - 1u8;
    for (area, spare) in spare_by_area {
        // Bundles of 1, 2, 4, ... copies and a remainder make every number up to `spare`.
        let (mut left, mut bundle) = (spare.min(most / area), 1);
        while left > 0 {
            sums |= (&sums << (bundle.min(left) * area)) & &up_to_most;
            left = left.saturating_sub(bundle);
            bundle *= 2;
        }
    }
    sums
}
