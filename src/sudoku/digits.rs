//! Sets of digits as bit masks: bit 0 stands for the digit 1.

use super::Size;

pub(super) type Digits = u32;

pub(super) fn all(size: Size) -> Digits {
    (1 << size.side()) - 1
}

/// The set that holds `digit`, or the empty set for a blank.
#[inline]
pub(super) fn only(digit: u8) -> Digits {
    (1 << digit) >> 1
}

#[inline]
pub(super) fn lowest(digits: Digits) -> u8 {
    digits.trailing_zeros() as u8 + 1
}

/// The members, ascending.
#[inline]
pub(super) fn each(mut digits: Digits) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let digit = (digits != 0).then(|| lowest(digits))?;
        digits &= digits - 1;
        Some(digit)
    })
}
