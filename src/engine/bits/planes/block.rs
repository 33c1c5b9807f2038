//! Counts the options of a block's items, all items at once.

use crate::engine::simd::{Lanes, Vector};
use crate::engine::words;
use crate::model::ItemId;

/// A bit for each item of a block.
pub(super) type Plane = u128;

pub(super) const BLOCK_ITEMS: usize = Plane::BITS as usize;

#[inline(always)]
pub(super) fn low_plane(planes: Vector) -> Plane {
    bytemuck::cast::<_, [Plane; 2]>(planes)[0]
}

/// Whether the low plane has an item. A test of [`low_plane`] would pull its whole computation
/// out of the vector registers.
#[inline(always)]
pub(super) fn has_items(planes: Vector, lanes: impl Lanes) -> bool {
    lanes.nonzero_words(planes) & 0b11 != 0
}

#[inline(always)]
pub(super) fn contains(planes: &[Plane], item: ItemId) -> bool {
    planes[item.index() / BLOCK_ITEMS] >> (item.index() % BLOCK_ITEMS) & 1 == 1
}

/// The first item of a plane that has any.
#[inline(always)]
pub(super) fn leftmost(block: usize, plane: Plane) -> ItemId {
    ItemId::new(BLOCK_ITEMS * block + plane.trailing_zeros() as usize)
}

/// The items of a plane, ascending.
#[inline(always)]
pub(super) fn items(block: usize, plane: Plane) -> impl Iterator<Item = ItemId> {
    words::wide_ones(plane).map(move |place| ItemId::new(BLOCK_ITEMS * block + place))
}

/// The low plane of vector `n` holds the open items with at most `n` live options.
#[inline(always)]
pub(super) fn at_most<const N: usize>(block: &[Vector], lanes: impl Lanes) -> [Vector; N] {
    // `above[n]` holds the items with over `n` options, for the even and the odd planes apart.
    let mut above = [Vector::ZERO; N];
    above[0] = lanes.and(block[0], Vector([0, 0, u64::MAX, u64::MAX]));
    for &planes in &block[1..] {
        for n in (1..N).rev() {
            above[n] = lanes.or(above[n], lanes.and(above[n - 1], planes));
        }
        above[0] = lanes.or(above[0], planes);
    }
    let mut at_most = [Vector::ZERO; N];
    for n in 0..N {
        let mut in_all = lanes.or(above[n], lanes.swap_halves(above[n]));
        for even in 0..n {
            let odd = lanes.swap_halves(above[n - 1 - even]);
            in_all = lanes.or(in_all, lanes.and(above[even], odd));
        }
        at_most[n] = lanes.and_not(block[0], in_all);
    }
    at_most
}
