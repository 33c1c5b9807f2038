//! Estimates the size of a search from random paths.

use super::count::reduced;
use super::query::Query;
use super::strategy::Strategy;
use super::{Error, Solver, StopReason};
use crate::methods::depth_first::counter::Cache;
use crate::methods::depth_first::probe::{Probe, probe};
use crate::methods::elimination::{Elimination, Purpose};
use crate::platform::Instant;
use crate::runtime::frontier::Frontier;
use crate::runtime::goal::{Ending, Goal, Pause};
use crate::runtime::meter::{Halt, Limits, Meter};
use crate::runtime::plan::{Plan, Question};
use crate::runtime::setup::Setup;
use crate::runtime::task::Task;
use crate::tuning::estimate::{
    COUNT_NODES, ERRORS_ABOVE, ERRORS_BELOW, LEAST_EFFECTIVE, METHOD_SPREAD, METHOD_WORK,
    NODE_SPREAD, SPEED_SPREAD, TRIAL_NODES,
};
use rand::{RngExt, SeedableRng};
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
        let Self { low, mean, high } = self;
        Self { low: low * unit / wider, mean: mean * unit, high: high * unit * wider }
    }

    fn at_least(self, floor: f64) -> Self {
        Self { low: self.low.max(floor), mean: self.mean.max(floor), high: self.high.max(floor) }
    }
}

/// The size of a plain search of the whole tree, and the time of a count, both on one thread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    nodes: Spread,
    solutions: Spread,
    seconds: Spread,
    exact: bool,
    reliable: bool,
    count_seconds: Spread,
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

    /// The time that the plain search takes on this machine.
    pub fn seconds(&self) -> Spread {
        self.seconds
    }

    /// The time that [`Solver::count`] takes, with all its methods. Only the memo's gain cannot be
    /// foreseen, so it may take far less.
    pub fn count_seconds(&self) -> Spread {
        self.count_seconds
    }

    /// Whether the range for the solutions can be trusted. It cannot if a few paths outweigh all
    /// others, since heavier ones are then likely to have been missed.
    pub fn is_reliable(&self) -> bool {
        self.reliable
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

    /// How many values of equal size would say as much.
    fn effective_count(&self) -> f64 {
        self.sum * self.sum / self.squares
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
        let [below, above] = [ERRORS_BELOW, ERRORS_ABOVE].map(|errors| (errors * error).exp());
        Spread { low: mean / below, mean, high: mean * above }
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
            let pace = trial.seconds.mean / trial.nodes.mean.max(1.0);
            let (total, forecast) = query.try_counting(pace, &mut rng);
            let [mut nodes, mut solutions, mut leaves]: [Moments; 3] = Default::default();
            for done in 0..probes.max(1) {
                let probe = match query.probe(Task::ROOT, &mut rng) {
                    Err(Halt::Limit(reason)) if done > 0 && reason != StopReason::Cancelled => {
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
            let seconds = nodes.scaled(pace, SPEED_SPREAD);
            let reliable = total.is_some() || solutions.effective_count() >= LEAST_EFFECTIVE;
            let quicker = forecast.filter(|it| total.is_some() || it.mean < seconds.mean);
            let count_seconds = quicker.unwrap_or(seconds);
            let solutions = total.map_or(found, Spread::exactly);
            Ok(Estimate { nodes, solutions, seconds, exact: false, reliable, count_seconds })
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
        let seconds = Spread::exactly(started.elapsed().as_secs_f64());
        Ok(Estimate {
            nodes: Spread::exactly(self.walk.stats.nodes as f64),
            solutions: Spread::exactly(counter.found().to_f64()),
            seconds,
            exact,
            reliable: exact,
            count_seconds: seconds,
        })
    }

    /// Runs the default count for a moment. Returns its total if that was enough, and the time that
    /// its methods foresee if a node takes `pace` seconds.
    fn try_counting(&mut self, pace: f64, rng: &mut ChaCha8Rng) -> (Option<f64>, Option<Spread>) {
        let (started, mut setup) = (Instant::now(), self.setup());
        let mut walk = setup.walk();
        // Under a limit, most is left for the probes.
        let timeout = self.settings.limits.timeout.map(|all| all / 4);
        let max_nodes = Some(self.meter.nodes_left(self.walk.stats.nodes).min(2 * COUNT_NODES) / 2);
        let limits = Limits { timeout, max_nodes, ..self.settings.limits.clone() };
        let (meter, plan) = (Meter::since(started, &limits), Plan { threads: 1, ..self.plan });
        setup.meter = meter.aside(None);
        let mut query = Query { walk: &mut walk, meter, plan, ..*self };
        if let Ok(Ending { found, halt: None }) = query.count_all(&mut query.counting()) {
            return (Some(found.to_f64()), Some(Spread::exactly(started.elapsed().as_secs_f64())));
        }
        (None, forecast(&setup, pace, rng).unwrap_or_default())
    }
}

/// The time that elimination foresees, or that of the nodes which symmetry leaves, whichever is less.
fn forecast(setup: &Setup, pace: f64, rng: &mut ChaCha8Rng) -> Result<Option<Spread>, Halt> {
    let mut times = Vec::new();
    if setup.plan.runs(Strategy::Elimination) {
        let started = Instant::now();
        let mut elimination = Elimination::new(setup.clone(), Purpose::Count, Frontier::root());
        let work = elimination.probe(METHOD_WORK)?;
        let pace = started.elapsed().as_secs_f64() / work.max(1) as f64;
        let seconds = |work| Spread::exactly(work).scaled(pace, METHOD_SPREAD);
        times.extend(elimination.forecast().map(seconds));
    }
    if let Some(tasks) = reduced(setup, METHOD_WORK)? {
        let (mut walk, mut meter, mut nodes) =
            (setup.walk(), setup.meter.clone(), Moments::default());
        while nodes.count < 16.0 || (walk.work() < METHOD_WORK / 4 && nodes.count < 1e4) {
            let task = tasks[rng.random_range(0..tasks.len() as u64) as usize].clone();
            nodes.add(probe(&mut walk, &setup.givens, task, rng, |_| meter.poll_again())?.nodes);
        }
        times.push(nodes.spread().scaled(tasks.len() as f64 * pace, METHOD_SPREAD));
    }
    Ok(times.into_iter().min_by(|a, b| a.mean.total_cmp(&b.mean)))
}
