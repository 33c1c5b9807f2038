//! Estimates the size of a search from random paths.

use super::query::Query;
use super::{Error, Solver};
use crate::methods::depth_first::counter::Cache;
use crate::methods::depth_first::probe::{Probe, probe};
use crate::platform::Instant;
use crate::runtime::goal::{Goal, Pause};
use crate::runtime::meter::Halt;
use crate::runtime::plan::{Plan, Question};
use crate::runtime::task::Task;
use crate::tuning::estimate::{ERRORS_ABOVE, ERRORS_BELOW, NODE_SPREAD, SPEED_SPREAD, TRIAL_NODES};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

/// An estimate, and the range that holds the true value about nineteen times in twenty.
///
/// Values beyond 1.8e308 are infinite. A very lopsided tree can exceed the range, because its bulk
/// may lie where no probe went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Spread {
    low: f64,
    mean: f64,
    high: f64,
}

impl Spread {
    /// The lower end of the range.
    pub fn low(&self) -> f64 {
        self.low
    }

    /// The estimate.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// The upper end of the range.
    pub fn high(&self) -> f64 {
        self.high
    }

    fn exactly(value: f64) -> Self {
        Self { low: value, mean: value, high: value }
    }

    /// The same in other units, and wider by a factor on each side.
    fn scaled(self, unit: f64, wider: f64) -> Self {
        Self {
            low: self.low * unit / wider,
            mean: self.mean * unit,
            high: self.high * unit * wider,
        }
    }

    fn at_least(self, floor: f64) -> Self {
        Self { low: self.low.max(floor), mean: self.mean.max(floor), high: self.high.max(floor) }
    }
}

/// The size of a whole search, on one thread and without the memo.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    nodes: Spread,
    solutions: Spread,
    seconds: Spread,
    exact: bool,
}

impl Estimate {
    /// The nodes.
    pub fn nodes(&self) -> Spread {
        self.nodes
    }

    /// The solutions.
    pub fn solutions(&self) -> Spread {
        self.solutions
    }

    /// The time that counting takes on this machine.
    pub fn seconds(&self) -> Spread {
        self.seconds
    }

    /// Whether the search was so short that it was simply run.
    pub fn is_exact(&self) -> bool {
        self.exact
    }
}

impl Query<'_> {
    pub(crate) fn probe(&mut self, task: Task, rng: &mut ChaCha8Rng) -> Result<Probe, Halt> {
        probe(self.walk, self.givens, task, rng, |nodes| self.meter.check(nodes))
    }
}

/// Sums of values and of their squares, in units of the largest value so that neither overflows.
#[derive(Default)]
struct Moments {
    count: f64,
    largest: f64,
    sum: f64,
    squares: f64,
}

impl Moments {
    fn add(&mut self, value: f64) {
        self.count += 1.0;
        if value > self.largest {
            let shrink = self.largest / value;
            (self.largest, self.sum, self.squares) =
                (value, self.sum * shrink + 1.0, self.squares * shrink * shrink + 1.0);
        } else if value > 0.0 && value.is_finite() {
            self.sum += value / self.largest;
            self.squares += (value / self.largest).powi(2);
        }
    }

    /// The range is a factor around the mean, as befits a positive and skewed quantity.
    fn spread(&self) -> Spread {
        if self.largest == 0.0 {
            return Spread::default();
        }
        let mean = self.largest * (self.sum / self.count);
        // The term that would cancel a constant sample is weakened: few probes prove little.
        let relative_variance = self.squares / (self.sum * self.sum) - 1.0 / (self.count + 1.0);
        let error = relative_variance.max(0.0).sqrt();
        Spread {
            low: mean / (ERRORS_BELOW * error).exp(),
            mean,
            high: mean * (ERRORS_ABOVE * error).exp(),
        }
    }
}

/// Estimating.
impl<C> Solver<C> {
    /// Estimates the whole search from this many random paths; some thousands serve well.
    ///
    /// If a limit is reached after the first path, the estimate uses the paths so far.
    ///
    /// ```
    /// let mut builder = excover::Builder::new();
    /// builder.primary(0..40);
    /// (0..120).for_each(|n| _ = builder.option((), [n / 3]));
    /// let estimate = excover::Solver::new(&builder.build()?).estimate(100)?;
    /// assert!((estimate.solutions().mean() / 3f64.powi(40) - 1.0).abs() < 1e-9);
    /// # Ok::<(), excover::Error>(())
    /// ```
    pub fn estimate(&mut self, probes: usize) -> Result<Estimate, Error> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.search.settings.seed);
        self.search.run_whole(Question::Estimate, |query| {
            let trial = query.trial()?;
            if trial.exact {
                return Ok(trial);
            }
            let [mut nodes, mut solutions, mut leaves]: [Moments; 3] = Default::default();
            for done in 0..probes.max(1) {
                let probe = match query.probe(Task::ROOT, &mut rng) {
                    Err(Halt::Limit(reason))
                        if done > 0 && reason != super::StopReason::Cancelled =>
                    {
                        break;
                    }
                    probe => probe?,
                };
                nodes.add(probe.nodes);
                solutions.add(probe.solutions);
                leaves.add(probe.leaves);
            }
            let nodes = nodes.spread().scaled(1.0, NODE_SPREAD).at_least(trial.nodes.mean);
            let mut found = solutions.spread().at_least(trial.solutions.mean);
            if solutions.largest == 0.0 {
                // No path ended in a solution, so few do; but each could stand for many.
                found.high =
                    found.high.max(nodes.high.min(ERRORS_ABOVE * leaves.largest / leaves.count));
            }
            let pace = trial.seconds.mean / trial.nodes.mean.max(1.0);
            let seconds = nodes.scaled(pace, SPEED_SPREAD);
            Ok(Estimate { nodes, solutions: found, seconds, exact: false })
        })
    }
}

impl Query<'_> {
    /// Runs the start of the real search, and returns what that much of it took.
    fn trial(&mut self) -> Result<Estimate, Halt> {
        let cache = Cache::new(self.matrix, &Plan { memo: super::Memo::Off, ..self.plan });
        let (started, mut counter) = (Instant::now(), cache.counter());
        self.walk.start(self.givens, Task::ROOT);
        let exact = loop {
            if counter.pursue(self.walk, &mut self.meter)? == Pause::Finished {
                break true;
            }
            self.meter.poll(self.walk.stats.nodes)?;
            // Under a limit, the trial leaves half for the probes.
            if self.walk.stats.nodes >= TRIAL_NODES || self.meter.is_half_spent() {
                break false;
            }
        };
        Ok(Estimate {
            nodes: Spread::exactly(self.walk.stats.nodes as f64),
            solutions: Spread::exactly(counter.found().to_f64()),
            seconds: Spread::exactly(started.elapsed().as_secs_f64()),
            exact,
        })
    }
}
