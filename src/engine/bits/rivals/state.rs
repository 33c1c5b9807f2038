//! Where each bit of the state lies.
//!
//! An option *stands* while it is live or taken. For each of its items, its *rivals* are that item's
//! other options, ascending. A plane has a bit for each option, which tells whether its `n`th rival
//! for its `k`th item stands. A vector holds the planes of two items.

use crate::engine::bits::bitset;
use crate::engine::bits::planes::ItemSet;
use crate::engine::simd::{Lanes, Vector};
use bytemuck::Zeroable;

/// A set of options by their local numbers.
pub(super) type Set = u128;

pub(in crate::engine::bits) const MOST_OPTIONS: usize = Set::BITS as usize;

/// The items of one option, and its rivals for each. More would not fit in the registers.
pub(super) const MOST_ITEMS: usize = 4;
pub(super) const MOST_RIVALS: usize = 5;

/// A set of options for each `k`.
pub(super) type Planes = [Vector; MOST_ITEMS / 2];

/// The planes for each `n`.
pub(super) type RivalPlanes = [Planes; MOST_RIVALS];

/// The part of a state that is kept in vectors, or the mask that a move applies to it.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
pub(super) struct Bits {
    pub rivals: RivalPlanes,
    pub open: ItemSet,
}

#[derive(Clone, Copy, Zeroable)]
pub(super) struct State {
    pub bits: Bits,
    pub standing: Set,
    pub untaken: Set,
}

#[inline(always)]
pub(super) fn pair(low: Set, high: Set) -> Vector {
    bytemuck::cast([low, high])
}

impl Bits {
    /// The options that have a standing rival for each of their items.
    #[inline(always)]
    pub fn rivalled(&self, lanes: impl Lanes) -> Set {
        let mut any = self.rivals[0];
        for planes in &self.rivals[1..] {
            bitset::unite(&mut any, planes, lanes);
        }
        let both = lanes.and(any[0], any[1]);
        bytemuck::cast::<_, [Set; 2]>(lanes.and(both, lanes.swap_halves(both)))[0]
    }

    #[inline(always)]
    pub fn apply(&mut self, mask: &Self, lanes: impl Lanes) {
        bitset::intersect(self.rivals.as_flattened_mut(), mask.rivals.as_flattened(), lanes);
        bitset::intersect(&mut self.open, &mask.open, lanes);
    }
}

impl State {
    #[inline(always)]
    pub fn live(&self) -> Set {
        self.standing & self.untaken
    }
}
