//! Adds up the values of pairs that have the same state, in a hash table with open addressing.

use super::join::{Join, Pairs};
use super::table::{Semiring, Table, add_product, slot};
use crate::platform::memory::has_room;

/// A table would take more memory than it may.
#[derive(Clone, Copy, Debug)]
pub(super) struct TooLarge;

#[derive(Default)]
pub(super) struct Accumulator {
    /// Rows as in a table. Those that are free are all 0, and so is everything between two steps.
    slots: Vec<u64>,
    count: usize,
    words: usize,
    pub limbs: usize,
    pub len: usize,
    /// The most slots that it may have.
    most: usize,
}

/// A vector of zeros, if there is room for one.
pub(super) fn zeros(words: usize) -> Result<Vec<u64>, TooLarge> {
    has_room(8 * words).then(|| vec![0; words]).ok_or(TooLarge)
}

impl Accumulator {
    /// Gets ready for about so many rows, in at most so many bytes. Growing needs the old slots too.
    pub fn prepare(
        &mut self,
        (words, limbs): (usize, usize),
        rows: usize,
        bytes: usize,
    ) -> Result<(), TooLarge> {
        let stride = words + limbs;
        (self.words, self.limbs, self.len, self.most) = (words, limbs, 0, bytes / 8 / stride);
        self.count = (2 * rows + 4).min(self.most);
        if self.count * stride > self.slots.len() || self.bytes() > bytes {
            self.slots = Vec::new();
            self.slots = zeros((self.count + self.count / 4).min(self.most) * stride)?;
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        8 * self.slots.len()
    }

    /// Adds pairs of `table` and the moves of `join`, and returns the work.
    pub fn add(&mut self, pairs: &Pairs, table: &Table, join: &Join) -> Result<u64, TooLarge> {
        let (count, mut work) = (pairs.sources.len(), 0);
        while 10 * (self.len + count) >= 9 * self.count {
            work += self.grow()?;
        }
        let is_sum = join.semiring == Semiring::Sum
            && join.values.value_bits == 1
            && table.limbs == self.limbs;
        let add_in = match (self.words, if is_sum { self.limbs } else { 0 }) {
            (1, 1) => Self::add_in::<1, 1>,
            (1, 2) => Self::add_in::<1, 2>,
            (1, 3) => Self::add_in::<1, 3>,
            (1, _) => Self::add_in::<1, 0>,
            (2, 1) => Self::add_in::<2, 1>,
            (2, 2) => Self::add_in::<2, 2>,
            (2, _) => Self::add_in::<2, 0>,
            (4, _) => Self::add_in::<4, 0>,
            _ => Self::add_in::<8, 0>,
        };
        let probes = add_in(self, pairs, table, join);
        // Moves write in order, so a part of the slots can be crowded long before all are.
        if probes > 4 * count + 256 && 8 * self.len > self.count / 8 {
            let may_stay = probes <= 200 * count + 4096;
            work += self.grow().or_else(|full| if may_stay { Ok(0) } else { Err(full) })?;
        }
        let product = if is_sum { self.limbs } else { 4 + 2 * table.limbs * join.values.limbs };
        Ok(work + (count * (4 + product) + 2 * probes) as u64)
    }

    /// With `L` above 0, every move has the value 1 and every value so many limbs. Returns the probes
    /// that met another state.
    fn add_in<const W: usize, const L: usize>(
        &mut self,
        pairs: &Pairs,
        table: &Table,
        join: &Join,
    ) -> usize {
        let (stride, count) = (W + if L > 0 { L } else { self.limbs }, self.count);
        let (slots, states) = (&mut self.slots[..count * stride], pairs.states.as_chunks::<W>().0);
        // Reading all first lets the cache misses overlap, which the branches below would prevent.
        if slots.len() > 1 << 16 {
            let firsts = states.iter().map(|state| slots[slot(state, count) * stride]);
            std::hint::black_box(firsts.fold(0, |any, word| any | word));
        }
        let (mut len, mut probes, semiring) = (self.len, 0, join.semiring);
        for (state, &(row, number)) in states.iter().zip(&pairs.sources) {
            let mut at = slot(state, count) * stride;
            // A free slot and one with this state are treated alike, which spares a branch.
            while {
                let held = &slots[at..at + W];
                (0..W).fold(0, |differs, word| differs | held[word] ^ state[word]).min(held[0]) != 0
            } {
                at = if at + stride == slots.len() { 0 } else { at + stride };
                probes += 1;
            }
            let (held, value) = slots[at..at + stride].split_at_mut(W);
            let is_new = held[0] == 0;
            len += usize::from(is_new);
            held.copy_from_slice(state);
            if L > 0 {
                let (term, mut carry) = (&table.rows[row as usize * stride + W..][..L], 0);
                for limb in 0..L {
                    let total = u128::from(value[limb]) + u128::from(term[limb]) + carry;
                    (value[limb], carry) = (total as u64, total >> 64);
                }
                continue;
            }
            let (a, b) = (table.value(row as usize), join.values.value(number as usize));
            match semiring {
                Semiring::Sum => add_product(value, a, b),
                Semiring::Least => {
                    let cost = a[0].wrapping_add(b[0]);
                    let is_least = is_new || cost.cast_signed() < value[0].cast_signed();
                    value[0] = if is_least { cost } else { value[0] };
                }
            }
        }
        self.len = len;
        probes
    }

    fn grow(&mut self) -> Result<u64, TooLarge> {
        let stride = self.words + self.limbs;
        let count = (2 * self.count + 8).min(self.most.saturating_sub(self.count));
        if count < self.count + self.count / 4 + 1 {
            return Err(TooLarge);
        }
        let old = std::mem::replace(&mut self.slots, zeros(count * stride)?);
        for row in old[..self.count * stride].chunks_exact(stride).filter(|row| row[0] != 0) {
            let mut at = slot(&row[..self.words], count);
            while self.slots[at * stride] != 0 {
                at = (at + 1) % count;
            }
            self.slots[at * stride..][..stride].copy_from_slice(row);
        }
        self.count = count;
        Ok((count * stride + 10 * self.len) as u64)
    }

    /// Moves its rows to `rows`, which is as long as they are. Returns the bits of the largest count,
    /// and the work.
    pub fn drain_into(&mut self, rows: &mut [u64]) -> (u32, u64) {
        let stride = self.words + self.limbs;
        let slots = &mut self.slots[..self.count * stride];
        match stride {
            2 => compact::<2>(slots, rows),
            3 => compact::<3>(slots, rows),
            4 => compact::<4>(slots, rows),
            _ => {
                let held = slots.chunks_exact(stride).filter(|row| row[0] != 0);
                held.zip(rows.chunks_exact_mut(stride))
                    .for_each(|(from, to)| to.copy_from_slice(from));
                slots.fill(0);
            }
        }
        let any = |limb| rows.chunks_exact(stride).fold(0, |any, row| any | row[self.words + limb]);
        let top = (0..self.limbs).rev().map(|limb| (limb as u32, any(limb))).find(|it| it.1 != 0);
        let bits = top.map_or(1, |(limb, bits)| 64 * limb + 64 - bits.leading_zeros());
        (bits, (self.count * (1 + stride / 4)) as u64)
    }
}

/// Copies every slot, and moves on only after one that is in use. That needs no branch.
fn compact<const N: usize>(slots: &mut [u64], rows: &mut [u64]) {
    let (rows, mut next) = (rows.as_chunks_mut::<N>().0, 0);
    for slot in slots.as_chunks_mut::<N>().0 {
        if let Some(row) = rows.get_mut(next) {
            *row = *slot;
        }
        next += usize::from(slot[0] != 0);
        *slot = [0; N];
    }
}
