//! Counts the solutions below a walk, by the fastest means at each node: the memo, independent
//! components, the endgame, or plain branching.

use super::bisection::Bisector;
use super::key::KeyMaker;
use super::policy::Policy;
use super::table::{Known, Table};
use super::tally::{Numbers, Tally};
use super::walk::{Node, Walk};
use crate::model::{Count, ItemId, Matrix, OptionId};
use crate::runtime::goal::{Goal, Pause, pursue_to_end};
use crate::runtime::meter::{Halt, Meter};
use crate::runtime::plan::Plan;
use crate::runtime::portfolio::{Portfolio, Signs};
use crate::solver::config::Memo;
use crate::tuning::symmetry::MEMO_GAIN;
use crate::work::Work;
use std::sync::Arc;

/// The keys of unfinished nodes may take one part in this many of the memory; the table has the rest.
const KEY_PARTS: usize = 8;

/// An unfinished node whose count is wanted by itself.
#[derive(Default)]
struct Subtotal<S> {
    level: usize,
    sum: S,
    /// For a tally that follows paths: the options chosen down to here, and those since the last one.
    depth: usize,
    path: Vec<OptionId>,
    /// The count of the components that were split off here.
    factor: Option<Count>,
    /// Where its key starts in `Counter::keys`.
    key_start: usize,
    /// Whether it has a key, and the count will be complete.
    storable: bool,
    work_before: Work,
}

/// What the counters of one query share.
pub(crate) struct Cache {
    matrix: Arc<Matrix>,
    memo: Memo,
    table: Table,
    most_key_words: usize,
}

impl Cache {
    pub fn new(matrix: &Arc<Matrix>, plan: &Plan) -> Arc<Self> {
        let key_bytes = plan.memory / KEY_PARTS;
        Arc::new(Self {
            matrix: matrix.clone(),
            memo: plan.memo,
            table: Table::new(plan.memory - key_bytes),
            most_key_words: key_bytes / 16 / plan.threads,
        })
    }

    /// Leaves so many bytes of the query's memory to another method, until the next call.
    pub fn lend(&self, bytes: usize) {
        self.table.lend(bytes);
    }

    pub fn counter(self: &Arc<Self>) -> Counter<'static> {
        self.counter_for(Numbers)
    }

    pub fn counter_for<T: Tally>(self: &Arc<Self>, tally: T) -> Counter<'static, T> {
        let key_maker = KeyMaker::new(&self.matrix);
        Counter {
            cache: self.clone(),
            tally,
            portfolio: None,
            policy: Policy::new(key_maker.words_read(&self.matrix)),
            key_maker,
            lookups: 0,
            bisector: Bisector::new(),
            keys: Vec::new(),
            subtotals: vec![Subtotal::default()],
            base: 0,
        }
    }
}

pub(crate) struct Counter<'w, T: Tally = Numbers> {
    cache: Arc<Cache>,
    tally: T,
    portfolio: Option<&'w Portfolio<'w>>,
    policy: Policy,
    key_maker: KeyMaker,
    /// The work of its lookups, which the walk does not count.
    pub lookups: Work,
    bisector: Bisector,
    keys: Vec<u64>,
    /// `subtotals[base]` is that of the whole task, or of the innermost nested count.
    subtotals: Vec<Subtotal<T::Sum>>,
    base: usize,
}

impl<'w, T: Tally> Counter<'w, T> {
    /// Has it give the other methods their turns, whenever it has paused.
    pub fn with_portfolio(self, portfolio: &'w Portfolio<'w>) -> Self {
        Self { portfolio: Some(portfolio), ..self }
    }

    pub fn memo_pays(&self, walk: &Walk) -> bool {
        self.memo_gain(walk) > MEMO_GAIN
    }

    /// How many times the work so far the memo has saved.
    pub fn memo_gain(&self, walk: &Walk) -> f64 {
        self.policy.gain(walk.work())
    }

    pub fn tally(&self) -> &T {
        &self.tally
    }

    /// Whether the innermost count has met a solution.
    fn has_found(&self) -> bool {
        self.subtotals[self.base..].iter().any(|subtotal| !T::is_zero(&subtotal.sum))
    }

    /// Counts below the current open node without `items`, and leaves the walk where it was.
    pub fn count_below(
        &mut self,
        walk: &mut Walk,
        meter: &mut Meter,
        items: &[ItemId],
    ) -> Result<Count, Halt> {
        let (nest, keys) = (walk.nest(items), self.keys.len());
        let outer_base = std::mem::replace(&mut self.base, self.subtotals.len());
        self.subtotals.push(Subtotal { depth: walk.chosen().len(), ..Subtotal::default() });
        let result = pursue_to_end(self, walk, meter).map(|()| self.found());
        self.subtotals.truncate(self.base);
        self.keys.truncate(keys);
        self.base = outer_base;
        walk.unnest(nest);
        result
    }

    /// The options from the innermost subtotal to the current node, if the tally wants them.
    #[inline]
    fn path<'p>(&self, walk: &'p Walk) -> &'p [OptionId] {
        let last = self.subtotals.last().filter(|_| T::FOLLOWS_PATHS);
        last.map_or(&[], |last| &walk.chosen()[last.depth..])
    }

    #[inline]
    fn add(&mut self, path: &[OptionId], count: &Count) {
        let last = self.subtotals.len() - 1;
        self.tally.add(&mut self.subtotals[last].sum, path, count);
    }

    /// A subtotal for the current node, without a key.
    fn subtotal(&self, walk: &Walk) -> Subtotal<T::Sum> {
        let (depth, path) = (walk.chosen().len(), self.path(walk).to_vec());
        Subtotal {
            level: walk.level(),
            depth,
            path,
            key_start: self.keys.len(),
            ..Subtotal::default()
        }
    }

    /// Finishes the subtotals at `level` and below.
    #[inline]
    fn close(&mut self, walk: &Walk) {
        while self.subtotals.len() > self.base + 1 {
            let Some(subtotal) = self.subtotals.pop_if(|subtotal| subtotal.level >= walk.level())
            else {
                break;
            };
            let work = self.policy.plain_work(walk.work()).wrapping_sub(subtotal.work_before);
            let effort = work.try_into().unwrap_or(u32::MAX);
            let known =
                Known { count: self.tally.total(subtotal.sum, subtotal.factor.as_ref()), effort };
            if subtotal.storable {
                self.cache.table.insert(&self.keys[subtotal.key_start..], &known);
            }
            self.keys.truncate(subtotal.key_start);
            self.add(&subtotal.path, &known.count);
        }
    }

    #[inline]
    fn open_node(&mut self, walk: &mut Walk, meter: &mut Meter) -> Result<(), Halt> {
        let memo = self.cache.memo;
        let mut tries_endgame = memo == Memo::Off;
        if memo != Memo::Off {
            let (now, subtotals, keys) = (walk.work(), self.subtotals.len(), self.keys.len());
            if self.recall(walk, now) {
                return Ok(());
            }
            let is_split = self.split(walk, meter, now).inspect_err(|_| {
                // The node comes again if the count goes on, so its empty subtotal must not be stored.
                self.subtotals.truncate(subtotals);
                self.keys.truncate(keys);
                walk.revisit();
            })?;
            if is_split {
                return Ok(());
            }
            tries_endgame = memo == Memo::Auto && !self.policy.dominates(now);
        } else if T::FOLLOWS_PATHS {
            self.subtotals.push(self.subtotal(walk));
        }
        match (tries_endgame && !T::FOLLOWS_PATHS)
            .then(|| walk.try_endgame(meter.nodes_left(walk.stats.nodes)))
        {
            Some(Some(solutions)) => self.add(&[], &solutions.into()),
            _ => _ = walk.expand(),
        }
        Ok(())
    }

    /// Takes the node's count from the memo, or arranges for it to be stored there.
    fn recall(&mut self, walk: &mut Walk, now: Work) -> bool {
        let key_start = self.keys.len();
        if key_start > self.cache.most_key_words
            || !(self.cache.memo == Memo::On || self.policy.buy_lookup(walk.level(), now))
        {
            if T::FOLLOWS_PATHS {
                self.subtotals.push(self.subtotal(walk));
            }
            return false;
        }
        self.key_maker.append(walk.engine(), &mut self.keys);
        self.lookups += self.policy.lookup;
        let Some(known) = self.cache.table.get(&self.keys[key_start..]) else {
            let (work_before, plain) = (self.policy.plain_work(now), self.subtotal(walk));
            self.subtotals.push(Subtotal { key_start, storable: true, work_before, ..plain });
            return false;
        };
        self.keys.truncate(key_start);
        self.policy.note_hit(known.effort.into());
        walk.stats.memo_hits += 1;
        self.add(self.path(walk), &known.count);
        true
    }

    /// Counts the smaller half of a node that falls apart, and goes on with the larger half.
    ///
    /// Paths do not record the split. A task that is made further down therefore counts the smaller
    /// half again, and needs no factor.
    fn split(&mut self, walk: &mut Walk, meter: &mut Meter, now: Work) -> Result<bool, Halt> {
        let Some(halves) = self.bisector.halves(walk, now) else { return Ok(false) };
        let factor = self.count_below(walk, meter, &halves.larger)?;
        if factor > 1 {
            self.bisector.look_soon();
        } else {
            self.bisector.note_vain(walk.matrix(), now);
        }
        if factor > 0 {
            self.subtotals.push(Subtotal { factor: Some(factor), ..self.subtotal(walk) });
            walk.expand_without(&halves.smaller);
        }
        Ok(true)
    }
}

impl<T: Tally> Goal for Counter<'_, T> {
    fn pursue(&mut self, walk: &mut Walk, meter: &mut Meter) -> Result<Pause, Halt> {
        let signs =
            |walk: &_| Signs { has_found: self.has_found(), memo_pays: self.memo_pays(walk) };
        if let Some(turn) = self.portfolio.and_then(|it| it.turn(walk, meter, signs)) {
            return turn.map(|_| Pause::Due);
        }
        loop {
            let node = walk.next_metered(meter);
            self.close(walk);
            match node {
                None => return Ok(Pause::Finished),
                Some(Node::Pause) => return Ok(Pause::Due),
                Some(Node::Solution) => self.add(self.path(walk), &Count::ONE),
                Some(Node::Open) => self.open_node(walk, meter)?,
            }
        }
    }

    fn found(&self) -> Count {
        self.subtotals[self.base..].iter().rev().fold(Count::ZERO, |below, subtotal| {
            let mut sum = subtotal.sum.clone();
            self.tally.add(&mut sum, &[], &below);
            self.tally.total(sum, subtotal.factor.as_ref())
        })
    }

    fn begin_task(&mut self) {
        self.keys.clear();
        self.subtotals.clear();
        self.subtotals.push(Subtotal::default());
        self.bisector.look_soon();
    }

    fn gave_away(&mut self, level: usize) {
        let above = self.subtotals.iter_mut().take_while(|subtotal| subtotal.level <= level);
        above.for_each(|subtotal| subtotal.storable = false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::{plan::Question, task::Task};
    use crate::{Builder, Solver};

    #[test]
    fn a_count_that_halts_within_a_component_goes_on_rightly() {
        // Three boards of 6x6, each with 6,728 tilings by dominoes.
        let mut builder = Builder::new();
        builder.primary(0..108);
        (0..108).filter(|at| at % 6 > 0).for_each(|at| _ = builder.option((), [at - 1, at]));
        (0..108).filter(|at| at % 36 >= 6).for_each(|at| _ = builder.option((), [at - 6, at]));
        let problem = builder.build().unwrap();
        for step in [3, 40] {
            let mut solver = Solver::new(&problem).memo(Memo::On);
            let setup = solver.search.run(Question::Count, |query| query.setup()).unwrap();
            let (mut walk, mut counter) =
                (setup.walk(), Cache::new(&setup.matrix, &setup.plan).counter());
            walk.start(&setup.givens, Task::ROOT);
            let mut halts_within = 0;
            for turn in 1.. {
                let mut meter = setup.meter.aside(Some(walk.stats.nodes + step * turn));
                match counter.pursue(&mut walk, &mut meter) {
                    Ok(Pause::Finished) => break,
                    pause => halts_within += usize::from(pause.is_err()),
                }
            }
            assert!(halts_within > 0);
            assert_eq!(counter.found(), 6728u64.pow(3));
        }
    }
}
