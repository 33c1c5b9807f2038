//! Weights, on top of any engine.
//!
//! The engine below knows only how few and how many options an item with weights can take. Whenever
//! it has settled, the sums that lost options are narrowed, until nothing changes. So the engines'
//! own loops know nothing of weights, and nothing here grows with their size.

mod narrow;
mod reach;

use super::backend::{Backend, Demand, ForcedMoves, OpenItem, Status};
use super::lookahead::Lookahead;
use super::simd::Simd;
use super::trail::Trail;
use super::{Engine, words};
use crate::model::{ItemId, Lists, Matrix, Multiplicity, OptionId, Sum};
use crate::work::Work;
use narrow::Narrower;
use std::collections::VecDeque;
use std::sync::Arc;

/// Where a sum stands.
#[derive(Clone, Copy, Default)]
struct Tally {
    taken: u64,
    /// The weight and the number of its live options, when it was last narrowed.
    supply: u64,
    options: u32,
    is_dismissed: bool,
}

enum Undo {
    Tally(usize, Tally),
    Word(usize, u64),
    Checked(bool),
}

pub(super) struct Weighted {
    inner: Box<dyn Backend>,
    sums: Vec<Sum>,
    tallies: Vec<Tally>,
    /// For each primary item, its place in `sums`.
    places: Vec<Option<u32>>,
    /// For each option, the sums in which it is a term, and its weight there.
    terms: Lists<(u32, u64)>,
    /// The live options, as the sums have seen them.
    live: Vec<u64>,
    /// Whether only the sums that have lost options since then need narrowing.
    is_checked: bool,
    queue: VecDeque<u32>,
    is_queued: Vec<bool>,
    narrower: Narrower,
    trail: Trail<Undo>,
    work: Work,
}

/// How few and how many options can make up a sum.
fn option_counts(sum: &Sum) -> Multiplicity {
    let weights = sum.groups.values().iter().map(|term| term.weight).filter(|&weight| weight > 0);
    let (lightest, heaviest) = (weights.clone().min().unwrap_or(1), weights.max().unwrap_or(1));
    // An item without room would have to be dismissed. Narrowing rules its options out instead.
    let most = (sum.most / lightest).clamp(1, sum.groups.len() as u64);
    Multiplicity::between(sum.least.div_ceil(heaviest).min(most), most)
}

impl Weighted {
    pub fn new(matrix: &Matrix, engine: Engine, simd: Simd) -> Self {
        let sums = Sum::all(matrix);
        let mut counts = matrix.multiplicities().to_vec();
        let mut places = vec![None; counts.len()];
        for (sum, place) in sums.iter().zip(0..) {
            (counts[sum.item.index()], places[sum.item.index()]) =
                (option_counts(sum), Some(place));
        }
        let terms = sums.iter().zip(0..).flat_map(|(sum, place)| {
            sum.groups.values().iter().map(move |term| (term.option.index(), (place, term.weight)))
        });
        let mut live = vec![0; matrix.option_count().div_ceil(64)];
        matrix.options().for_each(|option| words::insert(&mut live, option.index()));
        Self {
            inner: engine.build(&Arc::new(matrix.unweighted(counts)), simd),
            tallies: vec![Tally::default(); sums.len()],
            places,
            terms: Lists::grouped(matrix.option_count(), terms),
            live,
            is_checked: false,
            queue: VecDeque::new(),
            is_queued: vec![false; sums.len()],
            narrower: Narrower::default(),
            trail: Trail::new(),
            work: 0,
            sums,
        }
    }

    fn place(&self, item: ItemId) -> Option<usize> {
        self.places[item.index()].map(|place| place as usize)
    }

    fn is_short(&self, place: usize) -> bool {
        self.tallies[place].taken < self.sums[place].least && !self.tallies[place].is_dismissed
    }

    /// Whether an open item needs an option, though the engine below would let it take none.
    fn needs_more(&self, item: ItemId) -> bool {
        self.place(item).is_some_and(|it| self.is_short(it)) && self.inner.demand(item).need == 0
    }

    fn note_taken(&mut self, option: OptionId) {
        for &(place, weight) in &self.terms[option.index()] {
            let tally = &mut self.tallies[place as usize];
            self.trail.push(Undo::Tally(place as usize, *tally));
            tally.taken += weight;
        }
    }

    fn set_checked(&mut self, is_checked: bool) {
        self.trail.push(Undo::Checked(std::mem::replace(&mut self.is_checked, is_checked)));
    }

    /// Queues the sums that have lost options, taken ones included.
    fn queue_changes(&mut self) {
        if !self.is_checked {
            self.set_checked(true);
            self.queue.extend(0..self.sums.len() as u32);
            self.is_queued.fill(true);
        }
        self.work += self.live.len() as Work / 2;
        for (at, (seen, &now)) in self.live.iter_mut().zip(self.inner.live_words()).enumerate() {
            if *seen == now {
                continue;
            }
            self.trail.push(Undo::Word(at, *seen));
            for bit in words::ones(std::mem::replace(seen, now) & !now) {
                for &(place, _) in &self.terms[64 * at + bit] {
                    self.work += 2;
                    if !std::mem::replace(&mut self.is_queued[place as usize], true) {
                        self.queue.push_back(place);
                    }
                }
            }
        }
    }

    /// Narrows the queued sums. Fails with one that cannot be met.
    fn narrow_queued(&mut self) -> Result<(), ItemId> {
        self.narrower.ruled_out.clear();
        self.narrower.forced.clear();
        let mut outcome = Ok(());
        while let Some(place) = self.queue.pop_front().map(|place| place as usize) {
            self.is_queued[place] = false;
            let (sum, tally) = (&self.sums[place], &mut self.tallies[place]);
            if tally.is_dismissed || outcome.is_err() {
                continue;
            }
            self.trail.push(Undo::Tally(place, *tally));
            match self.narrower.narrow(sum, tally.taken, &self.live) {
                Some(supply) => (tally.supply, tally.options) = supply,
                None => outcome = Err(sum.item),
            }
        }
        outcome
    }

    /// Makes the moves that narrowing found, and tells whether there were any.
    fn make_moves(&mut self, forced: ForcedMoves, chosen: &mut Vec<OptionId>) -> bool {
        for &option in &self.narrower.ruled_out {
            if self.inner.is_live(option) {
                self.inner.exclude(option);
            }
        }
        if forced == ForcedMoves::Leave {
            self.narrower.forced.clear();
        }
        // If one of them is dead by now, its sum fails in the next round.
        for at in 0..self.narrower.forced.len() {
            let option = self.narrower.forced[at];
            if self.inner.is_live(option) {
                self.take(option);
                chosen.push(option);
            }
        }
        !self.narrower.ruled_out.is_empty() || !self.narrower.forced.is_empty()
    }

    fn settle_with(
        &mut self,
        forced: ForcedMoves,
        mut lookahead: Option<&mut Lookahead>,
        chosen: &mut Vec<OptionId>,
    ) -> Status {
        loop {
            let known = chosen.len();
            let status = match lookahead.as_deref_mut() {
                Some(lookahead) => self.inner.settle_ahead(lookahead, chosen),
                None => self.inner.settle(forced, chosen),
            };
            chosen[known..].iter().for_each(|&option| self.note_taken(option));
            if let Status::DeadEnd(_) = status {
                return status;
            }
            self.queue_changes();
            if let Err(item) = self.narrow_queued() {
                self.set_checked(false);
                return Status::DeadEnd(item);
            }
            match status {
                _ if self.make_moves(forced, chosen) => {}
                Status::Open(fewest) => return Status::Open(self.fewest(fewest)),
                _ => return status,
            }
        }
    }

    /// Corrects the choice of the engine below, which sees one branch too many where a sum is short.
    fn fewest(&mut self, mut fewest: OpenItem) -> OpenItem {
        self.work += self.sums.len() as Work;
        for (sum, tally) in self.sums.iter().zip(&self.tallies) {
            if (tally.options, sum.item) < (fewest.branches, fewest.item)
                && self.needs_more(sum.item)
            {
                fewest = OpenItem { item: sum.item, branches: tally.options };
            }
        }
        fewest
    }

    fn unwind(&mut self) {
        while let Some(change) = self.trail.unwind() {
            match change {
                Undo::Tally(place, tally) => self.tallies[place] = tally,
                Undo::Word(at, word) => self.live[at] = word,
                Undo::Checked(is_checked) => self.is_checked = is_checked,
            }
        }
    }
}

impl Backend for Weighted {
    fn reset(&mut self) {
        self.inner.reset();
        self.trail.forget_saves();
        self.unwind();
    }

    fn save(&mut self) {
        self.inner.save();
        self.trail.save();
    }

    fn restore(&mut self) {
        self.inner.restore();
        self.unwind();
    }

    fn is_live(&self, option: OptionId) -> bool {
        self.inner.is_live(option)
    }

    fn take(&mut self, option: OptionId) {
        self.inner.take(option);
        self.note_taken(option);
    }

    fn exclude(&mut self, option: OptionId) {
        self.inner.exclude(option);
    }

    fn dismiss(&mut self, item: ItemId) {
        self.inner.dismiss(item);
        if let Some(place) = self.place(item) {
            self.trail.push(Undo::Tally(place, self.tallies[place]));
            self.tallies[place].is_dismissed = true;
        }
    }

    fn focus(&mut self, item: ItemId) {
        if self.place(item).is_none() {
            self.inner.focus(item);
        }
    }

    fn settle(&mut self, forced: ForcedMoves, chosen: &mut Vec<OptionId>) -> Status {
        self.settle_with(forced, None, chosen)
    }

    fn settle_ahead(&mut self, lookahead: &mut Lookahead, chosen: &mut Vec<OptionId>) -> Status {
        self.settle_with(ForcedMoves::Make, Some(lookahead), chosen)
    }

    fn demand(&self, item: ItemId) -> Demand {
        let Demand { need, room } = self.inner.demand(item);
        Demand { need: need + u32::from(room > 0 && self.needs_more(item)), room }
    }

    fn remaining(&self, item: ItemId) -> (u64, u64) {
        let Some(place) = self.place(item) else { return self.inner.remaining(item) };
        let (Sum { least, most, unit, .. }, tally) = (&self.sums[place], self.tallies[place]);
        if tally.is_dismissed {
            return (0, 0);
        }
        let room = most.saturating_sub(tally.taken).min(tally.supply);
        (least.saturating_sub(tally.taken) * unit, room * unit)
    }

    fn open_items(&mut self, most_branches: u32, items: &mut Vec<OpenItem>) {
        let known = items.len();
        self.inner.open_items(most_branches.saturating_add(1), items);
        for open in &mut items[known..] {
            open.branches -= u32::from(self.needs_more(open.item));
        }
        items.extract_if(known.., |open| open.branches > most_branches).for_each(drop);
    }

    fn options_of(&self, item: ItemId, options: &mut Vec<OptionId>) {
        self.inner.options_of(item, options);
    }

    fn first_options(&self, item: ItemId, most: usize, options: &mut Vec<OptionId>) -> usize {
        self.inner.first_options(item, most, options)
    }

    fn live_options(&mut self, options: &mut Vec<OptionId>) {
        self.inner.live_options(options);
    }

    fn live_words(&mut self) -> &[u64] {
        &self.live
    }

    /// The endgame counts options, and not weights.
    fn live_count(&self) -> Option<usize> {
        None
    }

    fn work(&self) -> Work {
        self.inner.work() + self.work + self.narrower.work
    }
}
