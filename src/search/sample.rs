//! Uniformly random solutions.
//!
//! The solutions are numbered in the order of one walk, and random numbers are drawn. The walk
//! counts below each node and enters it only if a drawn number lies there. That is exact whatever
//! the heuristic does, because only the counts matter.

use super::count::{Counter, Workshop};
use super::goal::{Goal, pursue_to_end};
use super::meter::Halt;
use super::solver::Query;
use super::task::Task;
use super::walk::Node;
use super::{Error, Solver};
use crate::model::{Count, OptionId, Solution};
use num_bigint::BigUint;
use rand::{Rng, SeedableRng};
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
        let shop = Workshop::new(&self.search.matrix, &self.search.settings);
        let mut rng = ChaCha8Rng::seed_from_u64(self.search.settings.seed);
        self.search.run_whole(|query| {
            let mut counter = shop.counter();
            query.walk.start(query.givens, Task::ROOT);
            pursue_to_end(&mut counter, query.walk, &mut query.meter)?;
            let total = counter.found();
            let n = if total == 0 { 0 } else { n };
            let ranks = (0..n).map(|sample| (random_below(&total, &mut rng), sample)).collect();
            let mut samples = vec![Solution::new(&self.source, &[]); n];
            pick(query, &mut counter, ranks, |sample, options| {
                samples[sample].overwrite(0, options)
            })?;
            Ok(samples)
        })
    }
}

/// Rejects numbers of the right length until one is small enough, which has no bias.
fn random_below(bound: &Count, rng: &mut ChaCha8Rng) -> Count {
    let bound = bound.to_big();
    let digits = bound.bits().div_ceil(32);
    loop {
        let number = BigUint::new((0..digits).map(|_| rng.next_u32()).collect())
            >> (32 * digits - bound.bits());
        if number < *bound {
            return Count::from_big(number);
        }
    }
}

/// Finds the solution of each rank, and hands it over with the rank's label.
fn pick(
    query: &mut Query<'_>,
    counter: &mut Counter<'_>,
    mut ranks: Vec<(Count, usize)>,
    mut found: impl FnMut(usize, &[OptionId]),
) -> Result<(), Halt> {
    ranks.sort_by(|a, b| b.cmp(a));
    query.walk.start(query.givens, Task::ROOT);
    let mut passed = Count::ZERO;
    while let Some((next_rank, _)) = ranks.last() {
        match query.walk.next() {
            None => break,
            Some(Node::Lull) => query.meter.poll(query.walk.stats.nodes)?,
            Some(Node::Solution) => {
                while let Some((_, label)) = ranks.pop_if(|(rank, _)| *rank == passed) {
                    found(label, query.walk.chosen());
                }
                passed += &1.into();
            }
            Some(Node::Open) => {
                let end = counter.count_below(query.walk, &mut query.meter, &[])? + &passed;
                if *next_rank < end {
                    query.walk.expand();
                } else {
                    passed = end;
                }
            }
        }
    }
    Ok(())
}
