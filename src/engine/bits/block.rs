//! Bitsets of options, in aligned blocks that fill a vector register.

use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Block(pub [u64; 4]);

impl Block {
    pub const BITS: usize = 256;

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|n| self.0[n] & other.0[n]))
    }

    #[inline(always)]
    pub fn and_not(self, other: Self) -> Self {
        Self(std::array::from_fn(|n| self.0[n] & !other.0[n]))
    }
}

#[inline(always)]
pub(super) fn words(set: &[Block]) -> &[u64] {
    bytemuck::cast_slice(set)
}

#[inline(always)]
pub(super) fn words_mut(set: &mut [Block]) -> &mut [u64] {
    bytemuck::cast_slice_mut(set)
}

#[inline(always)]
pub(super) fn subtract(set: &mut [Block], other: &[Block]) {
    set.iter_mut().zip(other).for_each(|(block, &other)| *block = block.and_not(other));
}

#[inline(always)]
pub(super) fn count(set: impl Iterator<Item = Block>) -> usize {
    let add = |sums: [u64; 4], block: Block| {
        std::array::from_fn(|n| sums[n] + u64::from(block.0[n].count_ones()))
    };
    set.fold([0; 4], add).iter().sum::<u64>() as usize
}
