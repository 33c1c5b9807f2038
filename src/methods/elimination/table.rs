//! States with their values, and arithmetic on those values.

use super::program::MARK;
use num_bigint::BigUint;

/// What a table's values are.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Semiring {
    /// Numbers of partial solutions, in as many limbs as the largest needs.
    #[default]
    Sum,
    /// The least cost of one, as an `i64`.
    Least,
}

/// Rows that each hold a state and then its value.
#[derive(Default)]
pub(super) struct Table {
    pub rows: Vec<u64>,
    pub words: usize,
    pub limbs: usize,
    /// No count has more bits.
    pub value_bits: u32,
}

impl Table {
    /// The table of no options.
    pub fn unit(words: usize, semiring: Semiring) -> Self {
        let mut rows = vec![0; words + 1];
        (rows[0], rows[words]) = (MARK, u64::from(semiring == Semiring::Sum));
        Self { rows, words, limbs: 1, value_bits: 1 }
    }

    #[inline]
    pub fn stride(&self) -> usize {
        self.words + self.limbs
    }

    pub fn len(&self) -> usize {
        self.rows.len().checked_div(self.stride()).unwrap_or(0)
    }

    #[inline]
    pub fn state(&self, row: usize) -> &[u64] {
        &self.rows[row * self.stride()..][..self.words]
    }

    #[inline]
    pub fn value(&self, row: usize) -> &[u64] {
        &self.rows[row * self.stride() + self.words..][..self.limbs]
    }

    pub fn bytes(&self) -> usize {
        8 * self.rows.capacity()
    }
}

/// Where a state belongs among so many slots.
///
/// The hash is linear, so a move shifts all states by the same amount. A table is kept in the order
/// of its hashes, and each move therefore writes to the next one in order, and not at random.
#[inline]
pub(super) fn slot(state: &[u64], slots: usize) -> usize {
    const FACTORS: [u64; 8] = [
        0x9e37_79b9_7f4a_7c15,
        0xbf58_476d_1ce4_e5b9,
        0x94d0_49bb_1331_11eb,
        0xd6e8_feb8_6659_fd93,
        0xa076_1d64_78bd_642f,
        0xe703_7ed1_a0b4_28db,
        0x8ebc_6af0_9c88_c6e3,
        0x5899_65cc_7537_4cc3,
    ];
    let terms = state.iter().zip(FACTORS).map(|(word, factor)| word.wrapping_mul(factor));
    ((u128::from(terms.fold(0, u64::wrapping_add)) * slots as u128) >> 64) as usize
}

/// Adds a product to a sum, modulo the size of that sum.
#[inline]
pub(super) fn add_product(sum: &mut [u64], a: &[u64], b: &[u64]) {
    for (place, &factor) in b.iter().enumerate().take(sum.len()).filter(|it| *it.1 != 0) {
        let mut carry = 0;
        for (at, limb) in sum[place..].iter_mut().enumerate() {
            let term = match a.get(at) {
                None if carry == 0 => break,
                term => u128::from(term.copied().unwrap_or(0)) * u128::from(factor),
            };
            let total = term + u128::from(*limb) + carry;
            (*limb, carry) = (total as u64, total >> 64);
        }
    }
}

pub(super) fn to_big(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}
