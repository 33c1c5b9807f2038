//! A small remainder, renumbered so that its whole state fits in a few registers.
//!
//! Options become the bits of `W` words, and open items the bytes of `V` vectors.

use crate::engine::backend::Demand;
use crate::engine::simd::Lanes;
use crate::model::{ItemId, Matrix, OptionId};

pub(super) type OptionSet<const W: usize> = [u64; W];

/// A byte for each item.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct PerItem<const V: usize>(pub [[u8; 32]; V]);

impl<const V: usize> PerItem<V> {
    pub const ZERO: Self = Self([[0; 32]; V]);

    #[inline(always)]
    pub fn zip(mut self, other: &Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        for vector in 0..V {
            for lane in 0..32 {
                self.0[vector][lane] = combine(self.0[vector][lane], other.0[vector][lane]);
            }
        }
        self
    }
}

/// The branches of a closed item. Open items must have fewer options than this.
pub(super) const CLOSED: u8 = u8::MAX;

/// The remainder to be renumbered.
pub(super) struct Remainder<'a> {
    pub matrix: &'a Matrix,
    pub options: &'a [OptionId],
    /// The open items, whose need equals their room.
    pub items: &'a [(ItemId, Demand)],
    /// The place of each open item in `items`; stale for the others.
    pub lanes: &'a [u8],
}

pub(super) struct Board<const W: usize, const V: usize> {
    /// For each option, a 1 at each of its primary items.
    pub rows: Vec<PerItem<V>>,
    /// For each option, itself and the options that clash with it whatever else is chosen.
    pub conflicts: Vec<OptionSet<W>>,
    pub columns: [OptionSet<W>; 128],
    /// For each four options and each subset of them, the sum of their rows. Counting every item's
    /// options then takes one addition for each four options, and no branch.
    sums: Vec<[PerItem<V>; 16]>,
    /// For each option, `repeats` of its items that need more than one option.
    pub repeated: Vec<u8>,
    pub repeats: usize,
    /// For each entry of the matrix, its options. All empty between uses.
    users: Vec<OptionSet<W>>,
}

#[inline(always)]
fn insert<const W: usize>(set: &mut OptionSet<W>, option: usize) {
    set[option / 64 % W] |= 1 << (option % 64);
}

impl<const W: usize, const V: usize> Board<W, V> {
    pub fn new() -> Self {
        Self {
            rows: vec![PerItem::ZERO; 64 * W],
            conflicts: vec![[0; W]; 64 * W],
            columns: [[0; W]; 128],
            sums: vec![[PerItem::ZERO; 16]; 16 * W],
            repeated: Vec::new(),
            repeats: 0,
            users: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn load(&mut self, remainder: &Remainder<'_>) {
        let Remainder { matrix, options, items, lanes } = *remainder;
        self.users.resize(matrix.entry_bound(), [0; W]);
        for (bit, &option) in options.iter().enumerate() {
            let row = &mut self.rows[bit];
            *row = PerItem::ZERO;
            for &entry in matrix.row(option) {
                insert(&mut self.users[entry.index()], bit);
                match lanes.get(entry.index()) {
                    Some(&lane) => row.0.as_flattened_mut()[usize::from(lane)] = 1,
                    None if matrix.color(entry).is_some() => {
                        insert(&mut self.users[matrix.item(entry).index()], bit)
                    }
                    None => {}
                }
            }
        }
        let mut any_repeated = false;
        for (column, &(item, demand)) in self.columns.iter_mut().zip(items) {
            *column = self.users[item.index()];
            if demand.need > 1 {
                self.users[item.index()] = [0; W];
                any_repeated = true;
            }
        }
        self.find_conflicts(remainder);
        self.repeats = 0;
        if any_repeated {
            self.list_repeated(remainder);
        }
        self.add_up_rows(options.len());
    }

    #[inline(always)]
    fn find_conflicts(&mut self, &Remainder { matrix, options, items, .. }: &Remainder<'_>) {
        for (bit, &option) in options.iter().enumerate() {
            let mut conflicts = [0; W];
            for &entry in matrix.row(option) {
                let users = &self.users[matrix.item(entry).index()];
                let allies = if matrix.color(entry).is_some() {
                    &self.users[entry.index()]
                } else {
                    &[0; W]
                };
                (0..W).for_each(|n| conflicts[n] |= users[n] & !allies[n]);
            }
            self.conflicts[bit] = conflicts;
        }
        if matrix.item_count() == matrix.primary_count() {
            items.iter().for_each(|(item, _)| self.users[item.index()] = [0; W]);
        } else {
            for &entry in options.iter().flat_map(|&option| matrix.row(option)) {
                self.users[entry.index()] = [0; W];
                self.users[matrix.item(entry).index()] = [0; W];
            }
        }
    }

    fn list_repeated(&mut self, &Remainder { matrix, options, items, lanes }: &Remainder<'_>) {
        let lanes_of = |option| matrix.primaries(option).map(|item| lanes[item.index()]);
        let repeated =
            |option| lanes_of(option).filter(|&lane| items[usize::from(lane)].1.need > 1);
        self.repeats = options.iter().map(|&option| repeated(option).count()).max().unwrap_or(0);
        self.repeated.clear();
        for (bit, &option) in options.iter().enumerate() {
            insert(&mut self.conflicts[bit], bit);
            // Checking an item twice is harmless, so any item of the option pads its list.
            self.repeated
                .extend(repeated(option).chain(lanes_of(option).cycle()).take(self.repeats));
        }
    }

    #[inline(always)]
    fn add_up_rows(&mut self, options: usize) {
        // Rows past the last option are stale, but only subsets that hold them would see it.
        for (sums, rows) in
            self.sums.iter_mut().zip(self.rows.as_chunks::<4>().0).take(options.div_ceil(4))
        {
            for subset in 1..16usize {
                let lowest = subset.trailing_zeros() as usize;
                sums[subset] = sums[subset & (subset - 1)].zip(&rows[lowest], u8::wrapping_add);
            }
        }
    }

    /// The fewest branches of any item, and the leftmost such item.
    #[inline(always)]
    pub fn choose(&self, live: &OptionSet<W>, needs: &PerItem<V>, lanes: impl Lanes) -> (u8, u8) {
        let mut counts = PerItem([[1; 32]; V]);
        for (&word, sums) in live.iter().zip(self.sums[..16 * W].as_chunks::<16>().0) {
            for (nibble, sums) in sums.iter().enumerate() {
                counts = counts.zip(&sums[(word >> (4 * nibble)) as usize % 16], u8::wrapping_add);
            }
        }
        let branches = counts.zip(needs, |count, need| {
            count.saturating_sub(need) | if need == 0 { CLOSED } else { 0 }
        });
        lanes.lowest(&branches.0)
    }
}
