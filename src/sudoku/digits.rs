//! Sets of digits as bit masks: bit 0 stands for the digit 1.

use super::Size;
use std::ops::RangeInclusive;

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
pub(super) fn each(mut digits: Digits) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let digit = (digits != 0).then(|| lowest(digits))?;
        digits &= digits - 1;
        Some(digit)
    })
}

/// The least and the greatest sum of `count` different digits up to `highest`.
pub(super) fn sum_range(count: usize, highest: usize) -> RangeInclusive<u32> {
    let least = count * (count + 1) / 2;
    least as u32..=(least + count * highest.saturating_sub(count)) as u32
}

/// The sets of `count` digits that add up to `sum`, or `None` if there are more than `limit`.
pub(super) fn combinations(
    size: Size,
    count: usize,
    sum: u32,
    limit: usize,
) -> Option<Vec<Digits>> {
    let mut sets = Vec::new();
    let mut open = vec![(0, size.side(), count, sum)];
    while let Some((chosen, highest, count, sum)) = open.pop() {
        if count > highest || !sum_range(count, highest).contains(&sum) {
            continue;
        }
        if count == 0 {
            sets.push(chosen);
            if sets.len() > limit {
                return None;
            }
            continue;
        }
        open.push((chosen, highest - 1, count, sum));
        if let Some(rest) = sum.checked_sub(highest as u32) {
            open.push((chosen | only(highest as u8), highest - 1, count - 1, rest));
        }
    }
    Some(sets)
}
