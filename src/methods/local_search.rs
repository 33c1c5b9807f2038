//! Local search, for loose problems. It can find solutions, but never show that there is none.
//!
//! It keeps a set of options that breaks no upper bound and no colour. Each move takes an item that
//! is short of options, adds the best of its options, and drops whatever clashes with that. An item
//! that keeps falling short gains weight, which leads the search out of local optima.

use crate::model::{Entry, ItemId, Matrix, OptionId};
use crate::runtime::method::{Finding, Method, Turn};
use crate::tuning::local::{CANDIDATES, TABU};
use crate::work::Work;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use smallvec::SmallVec;
use std::sync::Arc;

const NOT_SHORT: u32 = u32::MAX;

/// The time from which an option may be added, while it is chosen or once it is ruled out.
const CHOSEN: u64 = u64::MAX - 1;
const RULED_OUT: u64 = u64::MAX;

struct Item {
    min: i32,
    max: i32,
    weight: i64,
    /// What the move that is being weighed would add to its users. It is 0 otherwise.
    change: i32,
    /// Where it is among the short items.
    place: u32,
    /// The chosen options that contain it, and the entry that they hold.
    users: SmallVec<[OptionId; 4]>,
    entry: Entry,
}

impl Item {
    fn shortfall(&self, change: i32) -> i64 {
        (self.min - self.users.len() as i32 - change).max(0).into()
    }
}

pub(crate) struct LocalSearch {
    matrix: Arc<Matrix>,
    items: Vec<Item>,
    short: Vec<ItemId>,
    allowed_from: Vec<u64>,
    moves: u64,
    dropped: Vec<OptionId>,
    rng: Xoshiro256PlusPlus,
    work: Work,
}

impl LocalSearch {
    pub fn new(matrix: &Arc<Matrix>, seed: u64) -> Self {
        let item = |index: usize| {
            let times = matrix.multiplicities().get(index).copied().unwrap_or((..=1).into());
            let [min, max] = [times.min(), times.max()].map(|it| it.min(1 << 30) as i32);
            let (users, entry) = (SmallVec::new(), Entry(index as u32));
            Item { min, max, weight: 1, change: 0, place: NOT_SHORT, users, entry }
        };
        let mut this = Self {
            matrix: matrix.clone(),
            items: (0..matrix.item_count()).map(item).collect(),
            short: Vec::new(),
            allowed_from: vec![0; matrix.option_count()],
            moves: 0,
            dropped: Vec::new(),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            work: 0,
        };
        (0..matrix.primary_count()).for_each(|item| this.review(ItemId::new(item)));
        this
    }

    /// Brings the list of short items up to date for one of them.
    fn review(&mut self, id: ItemId) {
        let item = &mut self.items[id.index()];
        if item.shortfall(0) > 0 && item.place == NOT_SHORT {
            item.place = self.short.len() as u32;
            self.short.push(id);
        } else if item.shortfall(0) == 0 && item.place != NOT_SHORT {
            let place = std::mem::replace(&mut item.place, NOT_SHORT);
            self.short.swap_remove(place as usize);
            if let Some(moved) = self.short.get(place as usize) {
                self.items[moved.index()].place = place;
            }
        }
    }

    #[inline]
    fn plan(&mut self, matrix: &Matrix, option: OptionId, change: i32) {
        matrix.primaries(option).for_each(|item| self.items[item.index()].change += change);
        self.work += 5 + 4 * matrix.row(option).len() as Work;
    }

    #[inline]
    fn plan_to_drop(&mut self, matrix: &Matrix, option: OptionId) {
        if !self.dropped.contains(&option) {
            self.dropped.push(option);
            self.plan(matrix, option, -1);
        }
    }

    /// The user of a full item whose loss weighs least, among a few.
    fn cheapest_user(&mut self, matrix: &Matrix, item: ItemId) -> Option<OptionId> {
        let users = &self.items[item.index()].users;
        let (before, after) = users.split_at(self.rng.random_range(0..users.len().max(1)));
        let loss = |&user: &OptionId| {
            self.work += 5 + 2 * matrix.row(user).len() as Work;
            let items = matrix.primaries(user).map(|item| &self.items[item.index()]);
            items.map(|it| it.weight * it.shortfall(it.change - 1).min(1)).sum::<i64>()
        };
        let kept = after.iter().chain(before).filter(|user| !self.dropped.contains(user));
        kept.take(CANDIDATES).copied().min_by_key(loss)
    }

    /// Lists in `dropped` what adding an option would drop, and returns the weight that it gains.
    fn weigh(&mut self, matrix: &Matrix, option: OptionId) -> i64 {
        self.dropped.clear();
        self.plan(matrix, option, 1);
        for &entry in matrix.row(option) {
            let id = matrix.item(entry).index();
            let item = &self.items[id];
            if item.max == 1 && (item.entry != entry || matrix.color(entry).is_none()) {
                for user in 0..item.users.len() {
                    self.plan_to_drop(matrix, self.items[id].users[user]);
                }
            }
        }
        for id in matrix.primaries(option) {
            let item = &self.items[id.index()];
            if item.users.len() as i32 + item.change > item.max
                && let Some(user) = self.cheapest_user(matrix, id)
            {
                self.plan_to_drop(matrix, user);
            }
        }
        let mut gain = 0;
        for &changed in self.dropped.iter().chain([&option]) {
            for id in matrix.primaries(changed) {
                let item = &mut self.items[id.index()];
                let change = std::mem::take(&mut item.change);
                gain += item.weight * (item.shortfall(0) - item.shortfall(change));
            }
        }
        gain
    }

    fn add(&mut self, matrix: &Matrix, option: OptionId) {
        self.allowed_from[option.index()] = CHOSEN;
        for &entry in matrix.row(option) {
            let item = &mut self.items[matrix.item(entry).index()];
            item.users.push(option);
            item.entry = entry;
            self.review(matrix.item(entry));
        }
    }

    fn remove(&mut self, matrix: &Matrix, option: OptionId, allowed_from: u64) {
        if std::mem::replace(&mut self.allowed_from[option.index()], allowed_from) == CHOSEN {
            for item in matrix.row(option).iter().map(|&entry| matrix.item(entry)) {
                let users = &mut self.items[item.index()].users;
                self.work += 15 + users.len() as Work;
                users.retain(|user| *user != option);
                self.review(item);
            }
        }
    }

    /// The best of some of an item's options that are not tabu, and the move's gain.
    fn best_option(&mut self, matrix: &Matrix, item: ItemId) -> Option<(OptionId, i64)> {
        let options = matrix.holders(Entry(item.index() as u32));
        let (mut best, sampled) = (None, options.len() > CANDIDATES);
        for place in 0..options.len().min(CANDIDATES) {
            let option =
                options[if sampled { self.rng.random_range(0..options.len()) } else { place }];
            if self.allowed_from[option.index()] <= self.moves {
                let gain = self.weigh(matrix, option);
                if best.is_none_or(|(best, _, _)| gain >= best) {
                    best = best.max(Some((gain, self.rng.random::<u32>(), option)));
                }
            }
        }
        best.map(|(gain, _, option)| (option, gain))
    }

    fn make_move(&mut self, matrix: &Matrix) {
        self.moves += 1;
        self.work += 100;
        let item = self.short[self.rng.random_range(0..self.short.len())];
        let Some((option, gain)) = self.best_option(matrix, item) else { return };
        if gain <= 0 {
            self.items[item.index()].weight += 1;
        }
        self.weigh(matrix, option);
        while let Some(dropped) = self.dropped.pop() {
            let allowed_from = self.moves + 2 + self.rng.random_range(0..TABU);
            self.remove(matrix, dropped, allowed_from);
        }
        self.add(matrix, option);
    }
}

impl Method for LocalSearch {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        let matrix = &*self.matrix.clone();
        turn.news.iter().for_each(|&option| self.remove(matrix, option, RULED_OUT));
        while !self.short.is_empty() && self.work < turn.work_left() {
            self.make_move(matrix);
            turn.nodes += 1;
        }
        turn.work += std::mem::take(&mut self.work);
        if !self.short.is_empty() {
            return Finding::Nothing;
        }
        let is_chosen = |option: &OptionId| self.allowed_from[option.index()] == CHOSEN;
        let solution: Vec<_> = matrix.options().filter(is_chosen).collect();
        turn.work += 100 + matrix.option_count() as Work;
        // The next solution is looked for from scratch, so that it is likely to be another.
        solution.iter().for_each(|&option| self.remove(matrix, option, 0));
        Finding::Solution(solution)
    }
}
