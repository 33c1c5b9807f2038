//! How many solutions contain each option.

use super::Counting;
use crate::methods::depth_first::bisection::{Bisector, Halves};
use crate::methods::depth_first::counter::{Cache, Counter};
use crate::methods::depth_first::walk::Walk;
use crate::methods::elimination::Purpose;
use crate::model::{Count, OptionId};
use crate::runtime::meter::{Halt, Meter};
use crate::runtime::plan::Question;
use crate::solver::Solver;
use crate::solver::config::Symmetry;
use crate::solver::error::Error;
use crate::solver::query::Query;
use crate::symmetry::automorphism::{Automorphisms, Orbits};
use crate::symmetry::reduction::{Detection, price};
use crate::tuning::symmetry::ONE_IN;
use crate::work::Work;
use std::sync::Arc;

/// Counting.
impl<C> Solver<C> {
    /// For each option, the number of solutions that contain it, indexed like the options.
    /// Where the problem is narrow, that takes a few counts' time. Otherwise it takes one count for
    /// each option, or for each orbit of options if the problem has [symmetries](Self::symmetry).
    pub fn option_counts(&mut self) -> Result<Vec<Count>, Error> {
        let mut counts = vec![Count::ZERO; self.search.matrix.option_count()];
        match self.search.run(Question::Counts, |query| query.option_counts(&mut counts))?? {
            None => Ok(counts),
            Some(halt) => Err(self.search.failure(halt, Count::ZERO)),
        }
    }
}

impl Query<'_> {
    fn option_counts(&mut self, counts: &mut [Count]) -> Result<Option<Halt>, Error> {
        let mut counting = self.counting();
        let total = self.count_all(&mut counting)?;
        if total.halt.is_some() || total.found == 0 {
            return Ok(total.halt);
        }
        let most = self.walk.work() as f64 * (self.matrix.option_count() as f64).sqrt();
        match self.eliminate(Purpose::Record, &counting, most).map(|it| it?.record) {
            Ok(Some(record)) => return Ok(record.option_counts(counts, &mut self.meter).err()),
            Ok(None) => {}
            Err(halt) => return Ok(Some(halt)),
        }
        let Counting { cache, is_reduced: reduced, .. } = counting;
        let orbits = match self.orbits(reduced) {
            Ok(orbits) => orbits,
            Err(halt) => return Ok(Some(halt)),
        };
        let mut live = Vec::new();
        self.walk.start_settled(self.givens);
        self.walk.engine().live_options(&mut live);
        self.walk.chosen().iter().for_each(|option| counts[option.index()] = total.found.clone());
        // A pruner sees only the options that a walk takes.
        let halt = if reduced || self.plan.is_pruned {
            self.count_orbits(&cache, orbits.among(&live), counts)?
        } else {
            let bisector = self.plan.divides.then(Bisector::new);
            let (walk, meter, counter) = (&mut *self.walk, &mut self.meter, cache.counter());
            let mut descent = Descent { walk, meter, counter, bisector, orbits: &orbits, counts };
            descent.node(&Count::ONE).err()
        };
        for option in live {
            counts[option.index()] = counts[orbits.least(option).index()].clone();
        }
        Ok(halt)
    }

    /// The orbits of the options, as far as looking for them pays. The total has been counted.
    fn orbits(&mut self, reduced: bool) -> Result<Orbits, Halt> {
        let options = self.walk.matrix().option_count() as Work;
        let eager = reduced || self.plan.symmetry == Symmetry::On;
        let share = self.walk.work().saturating_mul(options.isqrt()) / ONE_IN;
        let allowance = if eager { Work::MAX } else { share };
        if !self.plan.uses_symmetry() || allowance < price(self.walk.matrix()) {
            return Ok(Automorphisms::trivial().orbits());
        }
        let most = allowance.saturating_mul(4);
        Ok(Detection::run(&self.setup(), allowance, most)?.group.orbits())
    }

    /// Takes a whole count, with threads and symmetry, for the first option of each orbit.
    fn count_orbits(
        &mut self,
        cache: &Arc<Cache>,
        orbits: Vec<(OptionId, u64)>,
        counts: &mut [Count],
    ) -> Result<Option<Halt>, Error> {
        for (option, _) in orbits {
            let mut givens = self.givens.clone();
            givens.assumed.push(option);
            let mut query = self.given(&givens);
            let ending = query.count_all(&mut Counting::new(&query, cache.clone()))?;
            let halt = ending.halt.or_else(|| self.meter.poll(self.walk.stats.nodes).err());
            if halt.is_some() {
                return Ok(halt);
            }
            counts[option.index()] = ending.found;
        }
        Ok(None)
    }
}

struct Descent<'a> {
    walk: &'a mut Walk,
    meter: &'a mut Meter,
    counter: Counter<'a>,
    bisector: Option<Bisector>,
    orbits: &'a Orbits,
    counts: &'a mut [Count],
}

impl Descent<'_> {
    /// Finds the counts of the live options. The rest of the problem has `factor` solutions.
    fn node(&mut self, factor: &Count) -> Result<(), Halt> {
        let halves = self.bisector.as_mut().and_then(|bisector| {
            bisector.look_soon();
            bisector.halves(self.walk, 0)
        });
        if let Some(Halves { smaller, larger }) = halves {
            for (kept, dropped) in [(&smaller, &larger), (&larger, &smaller)] {
                let factor = self.counter.count_below(self.walk, self.meter, kept)? * factor;
                let nest = self.walk.nest(dropped);
                self.walk.resettle();
                self.node(&factor)?;
                self.walk.unnest(nest);
            }
            return Ok(());
        }
        let mut options = Vec::new();
        self.walk.engine().live_options(&mut options);
        for option in options.into_iter().filter(|&option| self.orbits.least(option) == option) {
            self.meter.check(self.walk.stats.nodes)?;
            let nest = self.walk.nest(&[]);
            self.walk.engine().take(option);
            let count = self.counter.count_below(self.walk, self.meter, &[])?;
            self.counts[option.index()] = count * factor;
            self.walk.unnest(nest);
        }
        Ok(())
    }
}
