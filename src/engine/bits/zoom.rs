//! Hands the small remainders of a problem from the planes to the rivals, as long as that pays.
//!
//! Both forms walk the same tree, so nothing here shows in anything but the time.

use super::bitset;
use super::planes::{ItemSet, Layout, Planes};
use super::rivals::{self, Rivals};
use crate::engine::backend::{Backend, Demand, ForcedMoves, OpenItem, Status};
use crate::engine::simd::Simd;
use crate::model::{ItemId, Matrix, OptionId};

/// An estimate of time, in eighths of a nanosecond.
type Credit = i64;

/// For each vector of the planes' state: what the rivals save on a branch, and what a branch of the
/// planes sets aside for new trials.
const SAVED: Credit = 32;
const SET_ASIDE: Credit = 1;

/// What an attempt to load a remainder costs for each option.
const LOAD: Credit = 800;

const MOST_CREDIT: Credit = 16 * LOAD * rivals::MOST_OPTIONS as Credit;

/// The planes take this many branches first, so that a short search pays nothing for the rivals.
const WARM_UP: u64 = 256;

/// A remainder that was declined is split into new candidates within this many branches.
const PATIENCE: u64 = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Whole,
    /// In a small remainder that stays with the planes, so many saves below its top. Credit that
    /// comes in meanwhile is kept for the next, because a part of this one would pay even less.
    Declined {
        saves: usize,
    },
    Zoomed,
}

pub(super) struct Zoom {
    whole: Planes,
    remainder: Rivals,
    mode: Mode,
    /// What zooming has gained lately.
    credit: Credit,
    /// The branches that the planes have taken.
    branches: u64,
    /// Where the planes' open items are gathered.
    open: ItemSet,
}

/// Calls the form that holds the current state.
macro_rules! current {
    ($zoom:ident.$($call:tt)*) => {
        if $zoom.is_zoomed() { $zoom.remainder.$($call)* } else { $zoom.whole.$($call)* }
    };
}

impl Zoom {
    pub fn new(matrix: &Matrix, layout: Layout, simd: Simd) -> Self {
        Self {
            whole: Planes::new(matrix, layout, simd),
            remainder: Rivals::new(matrix, simd),
            mode: Mode::Whole,
            credit: MOST_CREDIT / 2,
            branches: 0,
            open: ItemSet::default(),
        }
    }

    #[inline]
    pub fn is_zoomed(&self) -> bool {
        self.mode == Mode::Zoomed
    }

    fn try_zooming(&mut self, live: usize) {
        if self.credit < 0 || self.branches < WARM_UP {
            self.mode = Mode::Declined { saves: 0 };
            return;
        }
        self.credit = self.credit.min(MOST_CREDIT) - LOAD * live as Credit;
        if self.remainder.load(self.whole.live(), self.whole.open()) {
            self.mode = Mode::Zoomed;
        }
    }
}

impl Backend for Zoom {
    fn reset(&mut self) {
        self.mode = Mode::Whole;
        self.whole.reset();
    }

    fn save(&mut self) {
        if let Mode::Declined { saves } = &mut self.mode {
            *saves += 1;
        }
        current!(self.save());
    }

    fn restore(&mut self) {
        self.mode = match self.mode {
            Mode::Zoomed if self.remainder.has_saves() => return self.remainder.restore(),
            Mode::Declined { saves: saves @ 1.. } => Mode::Declined { saves: saves - 1 },
            _ => Mode::Whole,
        };
        self.whole.restore();
    }

    fn is_live(&self, option: OptionId) -> bool {
        current!(self.is_live(option))
    }

    fn take(&mut self, option: OptionId) {
        current!(self.take(option));
    }

    fn exclude(&mut self, option: OptionId) {
        current!(self.exclude(option));
    }

    fn dismiss(&mut self, item: ItemId) {
        current!(self.dismiss(item));
    }

    fn focus(&mut self, _item: ItemId) {
        if self.mode == Mode::Whole
            && let Some(live @ ..=rivals::MOST_OPTIONS) = self.whole.live_count()
        {
            self.try_zooming(live);
        }
    }

    fn settle(&mut self, forced: ForcedMoves, chosen: &mut Vec<OptionId>) -> Status {
        let vectors = self.whole.vectors() as Credit;
        if self.is_zoomed() {
            self.credit += SAVED * vectors;
            return self.remainder.settle(forced, chosen);
        }
        self.credit += SET_ASIDE * vectors;
        self.branches += 1;
        if self.branches.is_multiple_of(PATIENCE) {
            self.mode = Mode::Whole;
        }
        self.whole.settle(forced, chosen)
    }

    fn demand(&self, item: ItemId) -> Demand {
        current!(self.demand(item))
    }

    fn open_items(&mut self, most_branches: u32, items: &mut Vec<OpenItem>) {
        current!(self.open_items(most_branches, items));
    }

    fn options_of(&self, item: ItemId, options: &mut Vec<OptionId>) {
        current!(self.options_of(item, options));
    }

    fn live_options(&mut self, options: &mut Vec<OptionId>) {
        current!(self.live_options(options));
    }

    fn live_words(&mut self) -> &[u64] {
        current!(self.live_words())
    }

    /// Without secondary items, the open items decide which options are live.
    fn quick_key(&mut self) -> &[u64] {
        if self.is_zoomed() {
            return bitset::words(self.remainder.open());
        }
        self.open = self.whole.open();
        bitset::words(&self.open)
    }

    fn live_count(&self) -> Option<usize> {
        current!(self.live_count())
    }
}
