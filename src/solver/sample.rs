//! Uniformly random solutions.
//!
//! The solutions are numbered in the order of one walk, and random numbers are drawn. The walk
//! counts below each node and enters it only if a drawn number lies there. That is exact whatever
//! the heuristic does, because only the counts matter. Where a node falls into two halves, a
//! number stands for a pair of numbers, one for each half.

use super::{Error, Memo, Solver};
use crate::methods::depth_first::counter::{Cache, Counter};
use crate::methods::depth_first::halves::{Halver, Halves};
use crate::methods::depth_first::walk::{Node, Walk};
use crate::model::Solution;
use crate::runtime::goal::{Goal, pursue_to_end};
use crate::runtime::meter::{Halt, Meter};
use crate::runtime::task::Task;
use num_bigint::BigUint;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

const MOST_SAMPLES: usize = 1_000_000;

/// Sampling.
impl<C> Solver<C> {
    /// `n` independent solutions, each drawn exactly uniformly, or none if there is no solution.
    /// The same [`seed`](Self::seed) gives the same ones. `n` is at most a million.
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
        if n > MOST_SAMPLES {
            return Err(Error::OutOfRange { what: "samples", min: 0, max: MOST_SAMPLES });
        }
        let mut rng = ChaCha8Rng::seed_from_u64(self.search.settings.seed);
        self.search.run_whole(|query| {
            query.refute_meanwhile();
            let cache = Cache::new(query);
            let mut counter = cache.counter();
            query.walk.start(query.givens, Task::ROOT);
            pursue_to_end(&mut counter, query.walk, &mut query.meter)?;
            let total = counter.found();
            let n = if total == 0 { 0 } else { n };
            let ranks = (0..n).map(|sample| (total.random_below(&mut rng), sample)).collect();
            let mut samples = vec![Solution::new(&self.source, &[]); n];
            let halver = (query.settings.memo != Memo::Off).then(Halver::new);
            let (walk, meter) = (&mut *query.walk, &mut query.meter);
            walk.start(query.givens, Task::ROOT);
            Picker { walk, meter, counter, halver, samples: &mut samples }.pick(ranks, 0)?;
            Ok(samples)
        })
    }
}

/// A solution's number, and the sample that it is for.
type Rank = (BigUint, usize);

struct Picker<'a, C> {
    walk: &'a mut Walk,
    meter: &'a mut Meter,
    counter: Counter<'a>,
    halver: Option<Halver>,
    samples: &'a mut [Solution<C>],
}

impl<C> Picker<'_, C> {
    /// Finds the solution of each rank, and adds its options but the first `depth` to its sample.
    fn pick(&mut self, mut ranks: Vec<Rank>, depth: usize) -> Result<(), Halt> {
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
                        let sample = &mut self.samples[sample];
                        sample.overwrite(sample.options().len(), &self.walk.chosen()[depth..]);
                    }
                    passed += 1u32;
                }
                Node::Open => {
                    let count = self.counter.count_below(self.walk, self.meter, &[])?;
                    let (end, now) = (&passed + &*count.to_big(), self.walk.work());
                    if *next_rank >= end {
                        passed = end;
                    } else if let Some(halves) =
                        self.halver.as_mut().and_then(|halver| halver.halves(self.walk, now))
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
        self.halver.iter_mut().for_each(Halver::look_soon);
        self.pick(inner, depth)?;
        self.halver.iter_mut().for_each(Halver::look_soon);
        self.walk.unnest(nest);
        Ok(())
    }
}
