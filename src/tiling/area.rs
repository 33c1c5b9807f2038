//! Whether some choice of pieces has the area of the board.

use super::{Piece, Rules, TilingError};
use num_bigint::BigUint;
use std::collections::BTreeMap;

pub(super) fn check(board: usize, pieces: &[Piece], rules: Rules) -> Result<(), TilingError> {
    let total = |copies: fn(&Piece) -> usize| -> u128 {
        pieces.iter().map(|piece| copies(piece) as u128 * piece.shape().area() as u128).sum()
    };
    let (least, most) = (total(|piece| piece.copies().min()), total(|piece| piece.copies().max()));
    let bound = |word| if least == most { "" } else { word };
    let reason = if least >= usize::MAX as u128 {
        "the pieces have far more".to_owned()
    } else if least > board as u128 {
        format!("the pieces have {}{least}", bound("at least "))
    } else if rules.gaps {
        return Ok(());
    } else if most < board as u128 {
        format!("the pieces have {}{most}", bound("at most "))
    } else if optional_copies_add_up_to(board - least as usize, pieces) {
        return Ok(());
    } else {
        "no choice of the pieces adds up to that".to_owned()
    };
    Err(TilingError::AreaMismatch { board, reason })
}

/// A bounded subset sum: bit `n` of `sums` says that `n` cells can be made.
fn optional_copies_add_up_to(target: usize, pieces: &[Piece]) -> bool {
    let mut spare_by_area = BTreeMap::<usize, usize>::new();
    for piece in pieces {
        let spare = spare_by_area.entry(piece.shape().area()).or_default();
        *spare = spare.saturating_add(piece.copies().max() - piece.copies().min());
    }
    let mut sums = BigUint::from(1u8);
    let up_to_target = (&sums << (target + 1)) - 1u8;
    for (area, spare) in spare_by_area {
        // Bundles of 1, 2, 4, ... copies and a remainder make every number up to `spare`.
        let (mut left, mut bundle) = (spare.min(target / area), 1);
        while left > 0 {
            sums |= (&sums << (bundle.min(left) * area)) & &up_to_target;
            left = left.saturating_sub(bundle);
            bundle *= 2;
        }
    }
    sums.bit(target as u64)
}
