//! The sums that some groups can reach, as bitsets of `N` words: the dynamic program of subset sum.

use super::narrow::Way;
use crate::engine::words;
use crate::model::Lists;
use crate::work::Work;
use std::array::from_fn;

/// The word at a position, which may lie beyond either end.
#[inline(always)]
fn word<const N: usize>(set: &[u64; N], at: usize) -> u128 {
    set.get(at).copied().unwrap_or(0).into()
}

#[inline(always)]
fn plus<const N: usize>(set: &[u64; N], amount: u64) -> [u64; N] {
    let (words, bits) = ((amount / 64).min(N as u64) as usize, amount % 64);
    from_fn(|at| {
        let pair = word(set, at.wrapping_sub(words)) << 64 | word(set, at.wrapping_sub(words + 1));
        (pair << bits >> 64) as u64
    })
}

#[inline(always)]
fn minus<const N: usize>(set: &[u64; N], amount: u64) -> [u64; N] {
    let (words, bits) = ((amount / 64).min(N as u64) as usize, amount % 64);
    from_fn(|at| ((word(set, at + words + 1) << 64 | word(set, at + words)) >> bits) as u64)
}

/// Marks whether each way is part of a sum from `low` to `high`, which is below `64 * N`. Returns
/// the work.
pub(super) fn mark<const N: usize>(
    ways: &mut Lists<Way>,
    low: u64,
    high: u64,
    memory: &mut Vec<u64>,
) -> Work {
    memory.clear();
    memory.resize(N * (ways.len() + 1), 0);
    // For each group, the sums from which it and the later groups can reach the range.
    let (viable, _) = memory.as_chunks_mut::<N>();
    (low..=high).for_each(|sum| words::insert(&mut viable[ways.len()], sum as usize));
    for group in (0..ways.len()).rev() {
        for way in &ways[group] {
            let before = minus(&viable[group + 1], way.excess);
            viable[group] = from_fn(|at| viable[group][at] | before[at]);
        }
    }
    let mut reached: [u64; N] = from_fn(|at| u64::from(at == 0));
    for (group, viable) in viable[1..].iter().enumerate() {
        let (span, mut next) = (ways.span(group), [0; N]);
        for way in &mut ways.values_mut()[span] {
            let after = plus(&reached, way.excess);
            way.is_possible = after.iter().zip(viable).any(|(a, b)| a & b != 0);
            next = from_fn(|at| next[at] | after[at]);
        }
        reached = next;
    }
    (ways.values().len() * (3 + 2 * N)) as Work
}
