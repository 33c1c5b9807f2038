//! The state of one level of the search, and the kernel that moves it on.
//!
//! Taking an option only clears bits in `live`. The items' branches catch up in `refresh`, once for
//! a whole wave of forced moves.

use super::block::{self, Block};
use super::tables::Tables;
use crate::engine::backend::{Demand, ForcedMoves, OpenItem, Status};
use crate::engine::simd::{Kernel, Lanes};
use crate::engine::words;
use crate::model::{ItemId, OptionId};
use bytemuck::{Pod, Zeroable};

/// The branches of a closed item. Its options are still subtracted, but it has fewer than
/// `MOST_BRANCHES` of them, so it stays above that.
pub(super) const CLOSED: i16 = i16::MAX;

/// Where counting saturates.
pub(super) const MOST_BRANCHES: i16 = CLOSED / 2;

/// The branches of 32 items.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Group(pub [i16; 32]);

#[derive(Clone)]
pub(super) struct Level {
    pub live: Vec<Block>,
    /// The live options that `branches` reflects.
    counted: Vec<Block>,
    /// The size of `counted`.
    pub live_count: usize,
    pub groups: Vec<Group>,
    demands: Vec<Demand>,
    /// Whether some item has too many options for `branches` to be exact.
    saturated: bool,
}

impl Level {
    pub fn root(tables: &Tables, options: usize) -> Self {
        let mut live = vec![Block::default(); tables.blocks];
        (0..options)
            .for_each(|option| words::insert(block::words_mut(&mut live), OptionId::new(option)));
        let items = tables.spans.len();
        let groups = vec![Group([CLOSED; 32]); items.div_ceil(32)];
        let demands = tables.demands.clone();
        let mut root = Self {
            counted: live.clone(),
            live_count: options,
            live,
            groups,
            demands,
            saturated: false,
        };
        root.branches_mut()[..items].fill(0);
        for item in 0..items {
            root.saturated |= root.options_left(tables, item) >= MOST_BRANCHES as usize;
            root.recount_item(tables, item);
        }
        root
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.live.copy_from_slice(&other.live);
        self.counted.copy_from_slice(&other.counted);
        self.live_count = other.live_count;
        self.groups.copy_from_slice(&other.groups);
        self.demands.copy_from_slice(&other.demands);
    }

    #[inline(always)]
    pub fn branches(&self) -> &[i16] {
        bytemuck::cast_slice(&self.groups)
    }

    #[inline(always)]
    fn branches_mut(&mut self) -> &mut [i16] {
        bytemuck::cast_slice_mut(&mut self.groups)
    }

    #[inline(always)]
    pub fn demand(&self, tables: &Tables, item: usize) -> Demand {
        match tables.demand_of[item] {
            _ if self.branches()[item] > MOST_BRANCHES => Demand::CLOSED,
            Some(place) => self.demands[place as usize],
            None => Demand::ONE,
        }
    }

    #[inline(always)]
    pub fn take(&mut self, tables: &Tables, option: OptionId) {
        for &row in &tables.clashes[option.index()] {
            block::subtract(&mut self.live, tables.row(row as usize));
        }
        let items = tables.primaries[option.index()].iter().map(|&item| item as usize);
        if self.demands.is_empty() {
            return items.for_each(|item| self.branches_mut()[item] = CLOSED);
        }
        words::remove(block::words_mut(&mut self.live), option);
        for item in items {
            match tables.demand_of[item].map(|place| &mut self.demands[place as usize]) {
                None => self.branches_mut()[item] = CLOSED,
                Some(Demand { room: 1, .. }) => self.dismiss(tables, item),
                Some(demand) => {
                    let needed = demand.need > 0;
                    *demand = demand.after_one_more();
                    let branches = &mut self.branches_mut()[item];
                    *branches = (*branches + i16::from(needed)).min(MOST_BRANCHES);
                }
            }
        }
    }

    #[inline(always)]
    pub fn dismiss(&mut self, tables: &Tables, item: usize) {
        block::subtract(&mut self.live, tables.row(item));
        self.branches_mut()[item] = CLOSED;
    }

    /// The live options of an item, block by block, from the start of its span.
    #[inline(always)]
    pub fn column<'a>(
        &'a self,
        tables: &'a Tables,
        item: usize,
    ) -> impl Iterator<Item = Block> + 'a {
        let span = tables.spans[item].clone();
        self.live[span.clone()]
            .iter()
            .zip(&tables.row(item)[span])
            .map(|(live, &column)| live.and(column))
    }

    #[inline(always)]
    pub fn options_left(&self, tables: &Tables, item: usize) -> usize {
        block::count(self.column(tables, item))
    }

    #[inline(always)]
    fn recount_item(&mut self, tables: &Tables, item: usize) -> i16 {
        let need = self.demand(tables, item).need as usize;
        let branches = (self.options_left(tables, item) + 1).saturating_sub(need);
        self.branches_mut()[item] = branches.min(MOST_BRANCHES as usize) as i16;
        self.branches()[item]
    }

    /// Brings `branches` up to date, by whichever way is cheaper. It may stop at a dead end.
    #[inline(always)]
    fn refresh(&mut self, tables: &Tables, lanes: impl Lanes) {
        let live_count = block::count(self.live.iter().copied());
        let killed = std::mem::replace(&mut self.live_count, live_count) - live_count;
        if self.saturated || killed > tables.recount_above {
            'groups: for group in 0..self.groups.len() {
                for lane in words::ones(lanes.at_most(&self.groups[group].0, MOST_BRANCHES).into())
                {
                    if self.recount_item(tables, 32 * group + lane) == 0 {
                        break 'groups;
                    }
                }
            }
        } else {
            let branches: &mut [i16] = bytemuck::cast_slice_mut(&mut self.groups);
            for (n, (was, is)) in
                block::words(&self.counted).iter().zip(block::words(&self.live)).enumerate()
            {
                for bit in words::ones(was & !is) {
                    tables.primaries[64 * n + bit]
                        .iter()
                        .for_each(|&item| branches[item as usize] -= 1);
                }
            }
        }
        self.counted.copy_from_slice(&self.live);
    }

    #[inline(always)]
    fn fewest_branches(&self) -> i16 {
        self.branches().iter().copied().fold(CLOSED, i16::min)
    }

    /// The leftmost item with at most so many branches, which must exist.
    #[inline(always)]
    fn leftmost(&self, limit: i16, lanes: impl Lanes) -> ItemId {
        let masks = self.groups.iter().map(|group| lanes.at_most(&group.0, limit));
        let found = masks.enumerate().find(|&(_, mask)| mask != 0);
        ItemId::new(found.map_or(0, |(group, mask)| 32 * group + mask.trailing_zeros() as usize))
    }

    #[inline(always)]
    fn first_option(&self, tables: &Tables, item: usize, lanes: impl Lanes) -> Option<OptionId> {
        for (n, block) in (tables.spans[item].start..).zip(self.column(tables, item)) {
            let words = lanes.nonzero(block.0);
            if words != 0 {
                let word = words.trailing_zeros() as usize % 4;
                return Some(OptionId::new(
                    n * Block::BITS + 64 * word + block.0[word].trailing_zeros() as usize,
                ));
            }
        }
        None
    }
}

/// [`Backend::settle`](crate::engine::Backend::settle) as a kernel.
pub(super) struct Settle<'a> {
    pub level: &'a mut Level,
    pub tables: &'a Tables,
    pub forced: ForcedMoves,
    pub chosen: &'a mut Vec<OptionId>,
}

impl Kernel for Settle<'_> {
    type Output = Status;

    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> Status {
        let Self { level, tables, forced, chosen } = self;
        loop {
            level.refresh(tables, lanes);
            let fewest = level.fewest_branches();
            if fewest <= 0 {
                return Status::DeadEnd(level.leftmost(0, lanes));
            } else if fewest > MOST_BRANCHES {
                return Status::Solved;
            } else if fewest > 1 || forced == ForcedMoves::Leave {
                return Status::Open(OpenItem {
                    item: level.leftmost(fewest, lanes),
                    branches: fewest as u32,
                });
            }
            // A forced move stays forced when other moves are made first, so one wave makes them all.
            for group in 0..level.groups.len() {
                for lane in words::ones(lanes.at_most(&level.groups[group].0, 1).into()) {
                    let item = 32 * group + lane;
                    if level.branches()[item] > 1 {
                        continue;
                    }
                    match level.first_option(tables, item, lanes) {
                        Some(option) => {
                            chosen.push(option);
                            level.take(tables, option);
                        }
                        None if level.demand(tables, item).need == 0 => level.dismiss(tables, item),
                        None => return Status::DeadEnd(ItemId::new(item)),
                    }
                }
            }
        }
    }
}
