//! Uniformly random solutions.
//!
//! The solutions are numbered in the order of one walk, and random numbers are drawn. The walk
//! counts below each node and enters it only if a drawn number lies there. That is exact whatever
//! the heuristic does, because only the counts matter. Where a node falls into two halves, a
//! number stands for a pair of numbers, one for each half.

use super::count::Counting;
use super::query::Query;
use super::{Error, Solver};
use crate::methods::depth_first::bisection::{Bisector, Halves};
use crate::methods::depth_first::counter::Counter;
use crate::methods::depth_first::walk::{Node, Walk};
use crate::methods::elimination::Purpose;
use crate::model::{Count, OptionId, Solution};
use crate::runtime::goal::Ending;
use crate::runtime::meter::{Halt, Meter, StopReason};
use crate::runtime::plan::Question;
use crate::runtime::task::Task;
use num_bigint::BigUint;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use std::ops::ControlFlow::{self, Break, Continue};

const MOST_SAMPLES: usize = 1_000_000;

/// Samples are drawn in batches that grow, so that a stopped query has some to show.
const FIRST_BATCH: usize = 1024;

/// Sampling.
impl<C> Solver<C> {
    /// `n` independent solutions, each drawn exactly uniformly, or none if there is no solution.
    /// The same [`seed`](Self::seed) gives the same ones. `n` is at most a million, and they must
    /// fit in the [`memory`](Self::memory).
    ///
    /// It takes a few times as long as [`count`](Self::count).
    ///
    /// ```
    /// let mut builder = excover::Builder::new();
    /// builder.primary(["die"]);
    /// (1..=6).for_each(|face| _ = builder.option(face, ["die"]));
    /// let throws = excover::Solver::new(&builder.build()?).seed(7).sample(10)?;
    /// assert_eq!(throws.len(), 10);
    /// # Ok::<(), excover::Error>(())
    /// ```
    pub fn sample(&mut self, n: usize) -> Result<Vec<Solution<C>>, Error> {
        let (mut samples, mut held) = (Vec::new(), 0);
        let most = self.search.settings.most_options_held();
        self.visit_samples(n, |sample| {
            held += sample.options().len();
            samples.push(sample.clone());
            if held <= most { Continue(()) } else { Break(()) }
        })?;
        if held > most {
            let found = (samples.len() as u64).into();
            return Err(self.search.stopped(StopReason::Memory, found).into());
        }
        Ok(samples)
    }

    /// Like [`sample`](Self::sample), but shows each to `visitor`, until it breaks, and keeps none.
    pub fn visit_samples(
        &mut self,
        n: usize,
        mut visitor: impl FnMut(&Solution<C>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        if n > MOST_SAMPLES {
            return Err(Error::OutOfRange { what: "samples", min: 0, max: MOST_SAMPLES });
        }
        let (mut solution, mut shown) = (Solution::new(&self.source, &[]), 0);
        let halt = self.search.run(Question::Sample, |query| {
            query.sample(n, &mut |options| {
                shown += 1;
                solution.overwrite(0, options);
                visitor(&solution)
            })
        })??;
        self.search.conclude(Ending { found: Count::from(shown), halt }).map(drop)
    }
}

type Visitor<'v> = &'v mut dyn FnMut(&[OptionId]) -> ControlFlow<()>;

impl Query<'_> {
    fn sample(&mut self, n: usize, visitor: Visitor<'_>) -> Result<Option<Halt>, Error> {
        let mut counting = self.counting();
        Ok(match self.count_all(&mut counting)? {
            Ending { found, halt: None } if found > 0 => {
                self.draw(n, &counting, &found, visitor).err()
            }
            ending => ending.halt,
        })
    }

    fn draw(
        &mut self,
        mut left: usize,
        counting: &Counting<'_>,
        total: &Count,
        visitor: Visitor<'_>,
    ) -> Result<(), Halt> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.plan.seed);
        let most = self.walk.work() as f64 * (2.0 + (left as f64).log2());
        let record = self.eliminate(Purpose::Record, counting, most)?.and_then(|it| it.record);
        // Until a sample shows their size, each may hold every option.
        let most_options = self.settings.most_options_held() / 4;
        let mut batch = (most_options / (1 + self.matrix.option_count())).clamp(1, FIRST_BATCH);
        while left > 0 {
            let n = batch.min(left);
            let samples = if let Some(record) = &record {
                record.sample(n, &mut rng, &mut self.meter)?
            } else {
                let ranks = (0..n).map(|sample| (total.random_below(&mut rng), sample)).collect();
                let (walk, meter) = (&mut *self.walk, &mut self.meter);
                let (counter, bisector) =
                    (counting.cache.counter(), self.plan.divides.then(Bisector::new));
                walk.start(self.givens, Task::ROOT);
                let mut picker =
                    Picker { walk, meter, counter, bisector, samples: vec![Vec::new(); n] };
                picker.pick(ranks, 0)?;
                picker.samples
            };
            left -= n;
            for sample in &samples {
                self.meter.check(self.walk.stats.nodes)?;
                visitor(sample).continue_value().ok_or(Halt::Satisfied)?;
            }
            let size = samples.iter().map(Vec::len).max().unwrap_or(0) + 16;
            batch = (8 * batch).min(most_options / size).max(1);
        }
        Ok(())
    }
}

/// A solution's number, and the sample that it is for.
type Rank = (BigUint, usize);

struct Picker<'a> {
    walk: &'a mut Walk,
    meter: &'a mut Meter,
    counter: Counter<'a>,
    bisector: Option<Bisector>,
    samples: Vec<Vec<OptionId>>,
}

impl Picker<'_> {
    /// Finds the solution of each rank, and adds its options but the first `depth` to its sample.
    fn pick(&mut self, mut ranks: Vec<Rank>, depth: usize) -> Result<(), Halt> {
        self.meter.poll(self.walk.stats.nodes)?;
        ranks.sort_by(|a, b| b.cmp(a));
        let mut passed = BigUint::ZERO;
        // The level of each halved node on the path, and the number of the first solution after it.
        let mut halved: Vec<(usize, BigUint)> = Vec::new();
        while let Some((next_rank, _)) = ranks.last() {
            let Some(node) = self.walk.next() else { break };
            while let Some((_, end)) = halved.pop_if(|(level, _)| *level >= self.walk.level()) {
                passed = end;
            }
            match node {
                Node::Pause => self.meter.poll(self.walk.stats.nodes)?,
                Node::Solution => {
                    while let Some((_, sample)) = ranks.pop_if(|(rank, _)| *rank == passed) {
                        self.samples[sample].extend_from_slice(&self.walk.chosen()[depth..]);
                    }
                    passed += 1u32;
                }
                Node::Open => {
                    let count = self.counter.count_below(self.walk, self.meter, &[])?;
                    let (end, now) = (&passed + &*count.to_big(), self.walk.work());
                    if *next_rank >= end {
                        passed = end;
                    } else if let Some(halves) =
                        self.bisector.as_mut().and_then(|bisector| bisector.halves(self.walk, now))
                    {
                        let outside = ranks.partition_point(|(rank, _)| *rank >= end);
                        self.pick_smaller(&halves, &mut ranks[outside..], &passed)?;
                        halved.push((self.walk.level(), end));
                        self.walk.expand_without(&halves.smaller);
                    } else {
                        self.walk.expand();
                    }
                }
            }
        }
        Ok(())
    }

    /// Picks from the smaller half, and turns the ranks, which start at `first`, into the larger's.
    fn pick_smaller(
        &mut self,
        halves: &Halves,
        ranks: &mut [Rank],
        first: &BigUint,
    ) -> Result<(), Halt> {
        let count = self.counter.count_below(self.walk, self.meter, &halves.larger)?;
        let count = &*count.to_big();
        let divide = |(rank, sample): &mut Rank| {
            let offset = &*rank - first;
            *rank = first + &offset / count;
            (offset % count, *sample)
        };
        let (inner, depth) = (ranks.iter_mut().map(divide).collect(), self.walk.chosen().len());
        let nest = self.walk.nest(&halves.larger);
        self.bisector.iter_mut().for_each(Bisector::look_soon);
        self.pick(inner, depth)?;
        self.bisector.iter_mut().for_each(Bisector::look_soon);
        self.walk.unnest(nest);
        Ok(())
    }
}
