//! The interface that every engine implements, and that every search feature is written over.
//!
//! An option is *live* while it could still join the chosen ones. A primary item is *open* while
//! it has room for another option. An open item has `live options + 1 - need` *branches*: each
//! branch takes the first option that the item will use, or, if it needs none, none at all.

use super::lookahead::Lookahead;
use crate::model::{ItemId, Matrix, Multiplicity, OptionId};
use crate::work::Work;

/// An open item and its branches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OpenItem {
    pub item: ItemId,
    pub branches: u32,
}

/// How many more options a primary item must get, and how many it may. For an item with weights
/// these are only bounds, and [`Backend::remaining`] says what it asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Demand {
    pub need: u32,
    pub room: u32,
}

impl Demand {
    pub const ONE: Self = Self { need: 1, room: 1 };
    pub const CLOSED: Self = Self { need: 0, room: 0 };

    /// The demand at the start. Bounds beyond the item's `options` all mean the same, so they are cut.
    /// An item that allows no option starts open all the same, and the search dismisses it.
    pub fn initial(times: Multiplicity, options: usize) -> Self {
        let cut = |bound: usize| bound.min(options + 1) as u32;
        Self { need: cut(times.min()), room: cut(times.max()).max(1) }
    }

    pub fn all_initial(matrix: &Matrix) -> Vec<Self> {
        let initial = |&times| Self::initial(times, matrix.option_count());
        matrix.multiplicities().iter().map(initial).collect()
    }

    pub fn after_one_more(self) -> Self {
        Self { need: self.need.saturating_sub(1), room: self.room - 1 }
    }
}

/// What [`Backend::settle`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// No item is open.
    Solved,
    /// This item has no branch.
    DeadEnd(ItemId),
    /// Every open item has a branch, and this is the leftmost one with the fewest.
    Open(OpenItem),
}

/// Whether [`Backend::settle`] follows items that have a single branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ForcedMoves {
    Make,
    Leave,
}

pub(crate) trait Backend: Send {
    /// Returns to the untouched problem and forgets all saves.
    fn reset(&mut self);

    /// Remembers the current state.
    fn save(&mut self);

    /// Returns to the latest save, and forgets it.
    fn restore(&mut self);

    fn is_live(&self, option: OptionId) -> bool;

    /// Chooses a live option, or one of the item in focus.
    fn take(&mut self, option: OptionId);

    /// Rules out a live option.
    fn exclude(&mut self, option: OptionId);

    /// Closes an open item whatever it still needs, and rules out its options.
    fn dismiss(&mut self, item: ItemId);

    /// Announces that each branch from here takes one option of `item`, whose demand is
    /// [`Demand::ONE`], so that the work that those branches share can be done once.
    fn focus(&mut self, _item: ItemId) {}

    /// Whether [`Self::expect`] is of any use to it.
    fn can_shrink(&self) -> bool {
        false
    }

    /// Announces, just after a restore, that about so much work is still to come below this state.
    fn expect(&mut self, _work: Work) {}

    /// Looks for a solution, a dead end or a branch. Forced moves are appended to `chosen`.
    fn settle(&mut self, forced: ForcedMoves, chosen: &mut Vec<OptionId>) -> Status;

    /// Like settling with forced moves, but it may also rule out options that are in no solution,
    /// and blame a dead end on any item that has no branch.
    fn settle_ahead(&mut self, _lookahead: &mut Lookahead, chosen: &mut Vec<OptionId>) -> Status {
        self.settle(ForcedMoves::Make, chosen)
    }

    /// The state must be settled.
    fn demand(&self, item: ItemId) -> Demand;

    /// The least and the most weight that a primary item still takes. The state must be settled.
    fn remaining(&self, item: ItemId) -> (u64, u64) {
        let Demand { need, room } = self.demand(item);
        (need.into(), room.into())
    }

    /// Appends the open items with at most so many branches, ascending. The state must be settled.
    fn open_items(&mut self, most_branches: u32, items: &mut Vec<OpenItem>);

    /// The first of all open items, if the engine can tell without listing them.
    fn leftmost_open(&mut self) -> Option<OpenItem> {
        None
    }

    /// Appends the live options of an open item, ascending.
    fn options_of(&self, item: ItemId, options: &mut Vec<OptionId>);

    /// Appends only the first so many of them, and returns how many there are.
    fn first_options(&self, item: ItemId, most: usize, options: &mut Vec<OptionId>) -> usize {
        let known = options.len();
        self.options_of(item, options);
        let all = options.len() - known;
        options.truncate(known + most);
        all
    }

    /// Replaces `options` with all live options, ascending. The state must be settled.
    fn live_options(&mut self, options: &mut Vec<OptionId>) {
        live_options_by_item(self, options);
    }

    /// The live options as a bitset. The state must be settled.
    fn live_words(&mut self) -> &[u64];

    /// How many options are live, if the engine hands small remainders over to the endgame.
    /// The state must be settled.
    fn live_count(&self) -> Option<usize>;

    /// All that the engine has done since it was built. What a move adds does not depend on the
    /// instruction set, nor on earlier queries.
    fn work(&self) -> Work;
}

/// The items that allow no option at all. They start open, and must be dismissed after each reset.
pub(crate) fn barred_items(matrix: &Matrix) -> impl Iterator<Item = ItemId> {
    let bounds = matrix.multiplicities().iter().enumerate();
    bounds.filter(|(_, times)| times.max() == 0).map(|(item, _)| ItemId::new(item))
}

/// Lists the live options in time that depends on their number alone.
pub(super) fn live_options_by_item(
    engine: &mut (impl Backend + ?Sized),
    options: &mut Vec<OptionId>,
) {
    let mut items = Vec::new();
    engine.open_items(u32::MAX, &mut items);
    options.clear();
    items.iter().for_each(|open| engine.options_of(open.item, options));
    options.sort_unstable();
    options.dedup();
}
