//! The form of the engine for a small and sparse remainder of a problem.
//!
//! The state tells each option which of its rivals are left. One pass over it gives the forced
//! options themselves, where the other forms first find items and then look up their options.

mod kernel;
mod load;
mod stack;
mod state;
mod tables;

pub(super) use state::MOST_OPTIONS;

use super::planes::ItemSet;
use super::{bitset, rows};
use crate::engine::backend::{Demand, ForcedMoves, OpenItem, Status};
use crate::engine::simd::{Simd, Vector};
use crate::engine::words::wide_ones;
use crate::model::{ItemId, Matrix, OptionId};
use kernel::Settle;
use load::Load;
use stack::Stack;
use state::{Set, State};
use tables::Tables;

pub(super) struct Rivals {
    tables: Tables,
    stack: Stack,
    /// A taken option that the state does not reflect yet.
    pending: Option<u8>,
    live_count: usize,
    /// The live options by their ids, when they were last asked for.
    live: Vec<Vector>,
    simd: Simd,
}

impl Rivals {
    /// Whether this form can take over the remainders of a problem that suits the planes.
    pub fn suits(matrix: &Matrix) -> bool {
        let is_short = |option| matrix.row(option).len() <= state::MOST_ITEMS;
        matrix.primary_count() == matrix.item_count() && matrix.options().all(is_short)
    }

    /// An engine that is of no use before a [`load`](Self::load).
    pub fn new(matrix: &Matrix, simd: Simd) -> Self {
        Self {
            tables: Tables::new(matrix),
            stack: Stack::default(),
            pending: None,
            live_count: 0,
            live: vec![Vector::ZERO; rows::option_vectors(matrix)],
            simd,
        }
    }

    /// Takes over a settled state with 1 to [`MOST_OPTIONS`] live options. Tells whether it fits.
    pub fn load(&mut self, live: &[Vector], open: ItemSet) -> bool {
        let Some(root) = self.simd.run(Load { tables: &mut self.tables, live, open }) else {
            return false;
        };
        self.stack.start(root);
        (self.pending, self.live_count) = (None, root.live().count_ones() as usize);
        true
    }

    /// Whether a restore would stay within the remainder.
    #[inline]
    pub fn has_saves(&self) -> bool {
        self.stack.has_saves()
    }

    #[inline]
    pub fn open(&self) -> &ItemSet {
        &self.stack.current().bits.open
    }

    /// The state without some options.
    fn without(&self, options: Set) -> State {
        let mut state = *self.stack.current();
        let fallen = options & state.live();
        for option in wide_ones(fallen) {
            let mask = self.tables.without[option].as_flattened();
            bitset::update(state.bits.rivals.as_flattened_mut(), mask, Vector::and);
        }
        state.standing &= !fallen;
        state
    }

    #[inline]
    fn apply_pending(&mut self) {
        if let Some(option) = self.pending.take() {
            self.apply(usize::from(option));
        }
    }

    /// A search settles after each move, and so leaves this to the kernel.
    #[cold]
    fn apply(&mut self, option: usize) {
        let mut state = self.without(!self.tables.survivors[option]);
        bitset::update(&mut state.bits.open, &self.tables.kept[option].open, Vector::and);
        state.untaken &= !(1 << option);
        self.stack.replace(state);
    }
}

/// All of a `Backend` but the way back to the untouched problem.
impl Rivals {
    #[inline]
    pub fn save(&mut self) {
        self.apply_pending();
        self.stack.save();
    }

    #[inline]
    pub fn restore(&mut self) {
        self.pending = None;
        self.stack.restore();
    }

    pub fn is_live(&self, option: OptionId) -> bool {
        let Tables { locals, ids, survivors, .. } = &self.tables;
        let local = usize::from(locals[option.index()]);
        let left_by = |taken: u8| survivors[usize::from(taken)] & !(1 << taken);
        let live = self.stack.current().live() & self.pending.map_or(Set::MAX, left_by);
        ids[local] == option && live >> local & 1 == 1
    }

    #[inline]
    pub fn take(&mut self, option: OptionId) {
        self.apply_pending();
        self.pending = Some(self.tables.locals[option.index()]);
    }

    pub fn exclude(&mut self, option: OptionId) {
        self.apply_pending();
        self.stack.replace(self.without(1 << self.tables.locals[option.index()]));
    }

    pub fn dismiss(&mut self, item: ItemId) {
        self.apply_pending();
        if self.demand(item) == Demand::ONE {
            let mut state = self.without(self.tables.columns[item.index()]);
            bitset::remove(&mut state.bits.open, item.index());
            self.stack.replace(state);
        }
    }

    #[inline]
    pub fn settle(&mut self, forced: ForcedMoves, chosen: &mut Vec<OptionId>) -> Status {
        self.simd.run(Settle { engine: self, forced, chosen })
    }

    #[inline]
    pub fn demand(&self, item: ItemId) -> Demand {
        if bitset::contains(self.open(), item.index()) { Demand::ONE } else { Demand::CLOSED }
    }

    pub fn open_items(&self, most_branches: u32, items: &mut Vec<OpenItem>) {
        self.simd.run(kernel::ListOpen { engine: self, most_branches, items });
    }

    #[inline]
    pub fn options_of(&self, item: ItemId, options: &mut Vec<OptionId>) {
        for option in wide_ones(self.tables.columns[item.index()] & self.stack.current().live()) {
            options.push(self.tables.ids[option]);
        }
    }

    pub fn live_options(&self, options: &mut Vec<OptionId>) {
        options.clear();
        options
            .extend(wide_ones(self.stack.current().live()).map(|option| self.tables.ids[option]));
    }

    pub fn live_words(&mut self) -> &[u64] {
        self.live.fill(Vector::ZERO);
        for option in wide_ones(self.stack.current().live()) {
            bitset::insert(&mut self.live, self.tables.ids[option].index());
        }
        bitset::words(&self.live)
    }

    #[inline]
    pub fn live_count(&self) -> Option<usize> {
        Some(self.live_count)
    }
}
