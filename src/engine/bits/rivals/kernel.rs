//! Moves a state on, in the same waves as the planes do.

use super::Rivals;
use super::state::{MOST_OPTIONS, Set, State};
use super::tables::Tables;
use crate::engine::backend::{ForcedMoves, OpenItem, Status};
use crate::engine::bits::bitset;
use crate::engine::bits::planes::ItemSet;
use crate::engine::simd::{Kernel, Lanes};
use crate::engine::words::{self, wide_ones};
use crate::model::{ItemId, OptionId};

/// Follows forced moves, and says where they lead.
pub(super) struct Settle<'a> {
    pub engine: &'a mut Rivals,
    pub forced: ForcedMoves,
    pub chosen: &'a mut Vec<OptionId>,
}

impl Kernel for Settle<'_> {
    type Output = Status;

    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> Status {
        let Self { engine, forced, chosen } = self;
        let Tables { kept, survivors, ids, .. } = &engine.tables;
        let kept = &kept[..MOST_OPTIONS];
        let State { mut bits, mut standing, mut untaken } = *engine.stack.current();
        if let Some(option) = engine.pending.take() {
            let option = usize::from(option) % MOST_OPTIONS;
            bits.apply(&kept[option], lanes);
            (standing, untaken) = (standing & survivors[option], untaken & !(1 << option));
        }
        loop {
            let (needed, live) = (untaken & !bits.rivalled(lanes), standing & untaken);
            // An option that fell with all its rivals leaves its item bare, unless that is dismissed.
            if needed & !standing != 0
                && let Some(item) = bare_item(&engine.tables, bits.open, live)
            {
                return Status::DeadEnd(item);
            }
            let wave = needed & standing;
            if wave == 0 || forced == ForcedMoves::Leave {
                break;
            }
            for option in wide_ones(wave) {
                bits.apply(&kept[option], lanes);
                standing &= survivors[option];
                chosen.push(ids[option]);
            }
            if wave & !standing != 0 {
                return Status::DeadEnd(cut_at_clash(&engine.tables, live, wave, chosen));
            }
            untaken &= !wave;
        }
        let (open, live) = (bits.open, standing & untaken);
        engine.stack.replace(State { bits, standing, untaken });
        engine.live_count = live.count_ones() as usize;
        if live == 0 {
            Status::Solved
        } else {
            Status::Open(fewest(&engine.tables, open, live, forced))
        }
    }
}

/// Appends the open items with at most so many branches.
pub(super) struct ListOpen<'a> {
    pub engine: &'a Rivals,
    pub most_branches: u32,
    pub items: &'a mut Vec<OpenItem>,
}

impl Kernel for ListOpen<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, _lanes: impl Lanes) {
        let Rivals { tables, stack, .. } = self.engine;
        for open in counted(tables, &stack.current().bits.open, stack.current().live()) {
            if open.branches <= self.most_branches {
                self.items.push(open);
            }
        }
    }
}

/// The open items, ascending, each with its number of live options.
#[inline(always)]
fn counted(tables: &Tables, open: &ItemSet, live: Set) -> impl Iterator<Item = OpenItem> {
    words::all_ones(bitset::words(open)).map(
        #[inline(always)]
        move |item| OpenItem {
            item: ItemId::new(item),
            branches: (tables.columns[item] & live).count_ones(),
        },
    )
}

/// The leftmost open item without a live option.
#[cold]
fn bare_item(tables: &Tables, open: ItemSet, live: Set) -> Option<ItemId> {
    let is_bare = |&item: &usize| tables.columns[item] & live == 0;
    words::all_ones(bitset::words(&open)).find(is_bare).map(ItemId::new)
}

/// Takes the end of a wave off `chosen` again, from the first option that an earlier one rules out.
/// Returns an item that needed this option. `live` is from before the wave.
#[cold]
fn cut_at_clash(tables: &Tables, live: Set, wave: Set, chosen: &mut Vec<OptionId>) -> ItemId {
    let (mut standing, mut rest) = (live, wave);
    while let Some(option) = wide_ones(rest).next().filter(|option| standing >> option & 1 == 1) {
        standing &= tables.survivors[option];
        rest &= rest - 1;
    }
    chosen.truncate(chosen.len() - rest.count_ones() as usize);
    let items = tables.rows[tables.ids[rest.trailing_zeros() as usize].index()];
    let is_urgent = |item: &ItemId| (tables.columns[item.index()] & live).is_power_of_two();
    items.into_iter().find(is_urgent).unwrap_or(items[0])
}

/// The leftmost item with the fewest options, where some item is open and each has an option.
#[inline(always)]
fn fewest(tables: &Tables, open: ItemSet, live: Set, forced: ForcedMoves) -> OpenItem {
    let least = if forced == ForcedMoves::Make { 2 } else { 1 };
    let mut fewest = OpenItem { item: ItemId::new(0), branches: u32::MAX };
    for open in counted(tables, &open, live) {
        if open.branches == least {
            return open;
        }
        if open.branches < fewest.branches {
            fewest = open;
        }
    }
    fewest
}
