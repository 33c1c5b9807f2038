//! Fills the tables from a remainder.

use super::state::pair;
use super::state::{Bits, MOST_ITEMS, MOST_OPTIONS, MOST_RIVALS, Planes, RivalPlanes, Set, State};
use super::tables::Tables;
use crate::engine::bits::bitset;
use crate::engine::bits::planes::{self, ItemSet};
use crate::engine::simd::{Kernel, Lanes, Vector};
use crate::engine::words::wide_ones;
use crate::model::OptionId;
use bytemuck::Zeroable;

const ALL_BITS: RivalPlanes = [[Vector::FULL; _]; _];

/// Gives a settled state in the new form, unless an option has too many rivals.
pub(super) struct Load<'a> {
    pub tables: &'a mut Tables,
    pub live: &'a [Vector],
    pub open: ItemSet,
}

impl Kernel for Load<'_> {
    type Output = Option<State>;

    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> Option<State> {
        let Self { tables, live, open } = self;
        tables.make_room();
        let mut buffer = [0; MOST_OPTIONS + bitset::SLACK];
        let live = bitset::list(live, &mut buffer, lanes);
        tables.number(live, lanes);
        let mut unused = ALL_BITS;
        for option in 0..live.len() {
            tables.find_bits(option, lanes)?;
            bitset::intersect(
                unused.as_flattened_mut(),
                tables.without[option].as_flattened(),
                lanes,
            );
        }
        for option in 0..live.len() {
            tables.find_survivors(option, lanes);
        }
        let mut rivals = ALL_BITS;
        bitset::subtract(rivals.as_flattened_mut(), unused.as_flattened(), lanes);
        let all = Set::MAX >> (MOST_OPTIONS - live.len());
        Some(State { bits: Bits { rivals, open }, standing: all, untaken: all })
    }
}

impl Tables {
    #[inline(always)]
    fn items(&self, option: usize) -> [usize; MOST_ITEMS] {
        // The `%` changes nothing, but spares the callers a check of their indices.
        self.rows[self.ids[option].index()].map(|item| item.index() % planes::MOST_ITEMS)
    }

    /// Numbers the options, and enters them in the columns.
    #[inline(always)]
    fn number(&mut self, live: &[u32], lanes: impl Lanes) {
        for (option, &id) in live.iter().enumerate() {
            self.ids[option] = OptionId::new(id as usize);
            self.locals[id as usize] = option as u8;
            for item in self.items(option) {
                (self.columns[item], self.seats[item]) = (0, Planes::zeroed());
            }
        }
        for option in 0..live.len() {
            let halves = [pair(1 << option, 0), pair(0, 1 << option)];
            for (place, item) in self.items(option).into_iter().enumerate() {
                self.columns[item] |= 1 << option;
                let seat = &mut self.seats[item][place / 2];
                *seat = lanes.or(*seat, halves[place % 2]);
            }
        }
    }

    /// Finds the bits that stand for an option among those of its rivals, if there is room for them.
    #[inline(always)]
    fn find_bits(&mut self, option: usize, lanes: impl Lanes) -> Option<()> {
        let (before, after): (Set, Set) = ((1 << option) - 1, !1 << option);
        let (earlier, later) = (pair(before, before), pair(after, after));
        self.without[option] = ALL_BITS;
        for item in self.items(option) {
            let rank = (self.columns[item] & before).count_ones() as usize;
            if rank > MOST_RIVALS {
                return None;
            }
            // The earlier options skip themselves when they number their rivals. The first option
            // has no earlier ones and the last no later ones, so any plane will do for those.
            for (rival, whose) in [(rank.max(1) - 1, earlier), (rank.min(MOST_RIVALS - 1), later)] {
                let planes = &mut self.without[option][rival];
                for (plane, &seats) in planes.iter_mut().zip(&self.seats[item]) {
                    *plane = lanes.and_not(*plane, lanes.and(seats, whose));
                }
            }
        }
        Some(())
    }

    #[inline(always)]
    fn find_survivors(&mut self, option: usize, lanes: impl Lanes) {
        let sharing = self.items(option).iter().fold(0, |all, &item| all | self.columns[item]);
        let (fallen, mut rivals) = (sharing & !(1 << option), ALL_BITS);
        let without = &self.without[..MOST_OPTIONS];
        for other in wide_ones(fallen) {
            bitset::intersect(rivals.as_flattened_mut(), without[other].as_flattened(), lanes);
        }
        self.survivors[option] = !fallen;
        self.kept[option] = Bits { rivals, open: [Vector::FULL; _] };
        for item in self.items(option) {
            bitset::remove(&mut self.kept[option].open, item);
        }
    }
}
