//! Runs the provers in short rounds. Between two rounds nothing runs, so the calling thread can
//! share out the work again, and read a state that is whole.

use super::component::Component;
use super::division::Plan;
use crate::platform::threads::run_beside;
use crate::runtime::incumbents::Incumbents;
use crate::runtime::meter::{Halt, Meter, Pool, StopReason};
use crate::runtime::prover::Prover;
use crate::solver::query::Query;
use crate::tuning::cheapest::{LONGEST_TURN, SHORTEST_TURN, SOLO_WORK};
use crate::work::Work;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// One prover's part in a round.
struct Turn<'a> {
    prover: &'a mut Box<dyn Prover>,
    incumbents: Arc<Incumbents>,
    work: Work,
}

impl Turn<'_> {
    /// Runs until the work is done, or the prover is, or a cheaper solution is to be reported.
    /// Tells whether the prover can go on.
    fn run(self, meter: &Meter, pool: &Arc<Pool>) -> Result<bool, Halt> {
        let Self { prover, incumbents, work } = self;
        let mut meter = meter.pooled(pool, prover.nodes());
        let (deadline, cost) = (prover.work() + work, incumbents.least_cost());
        while prover.bound() < incumbents.cutoff() {
            if prover.work() >= deadline || incumbents.least_cost() != cost {
                return Ok(true);
            }
            prover.step(&mut meter);
            meter.poll(prover.nodes())?;
        }
        Ok(false)
    }
}

pub(super) struct Rounds {
    /// The unfinished components, and the place of the one whose turn is next.
    open: Vec<usize>,
    next: usize,
    pool: Arc<Pool>,
    pub work: Work,
    /// Whether a method that ran alone can do no more.
    pub has_given_up: bool,
}

impl Rounds {
    pub fn new(plan: &Plan) -> Self {
        let open = (0..plan.components.len()).filter(|&it| !plan.components[it].is_finished());
        let open = if plan.is_impossible() { Vec::new() } else { open.collect() };
        Self { open, next: 0, pool: Arc::default(), work: 0, has_given_up: false }
    }

    pub fn is_finished(&self) -> bool {
        self.open.is_empty()
    }

    /// Runs one round.
    pub fn run(&mut self, plan: &mut Plan, query: &mut Query<'_>) -> Result<(), StopReason> {
        self.pool.halted.store(false, Relaxed);
        limit(query.meter.pooled(&self.pool, 0).poll(0))?;
        let threads = if self.work < SOLO_WORK { 1 } else { query.settings.threads };
        let places = &self.open[self.next..self.open.len().min(self.next + threads)];
        let mut all = plan.components.iter_mut();
        let skipped =
            places.iter().scan(0, |next, &place| Some(place - std::mem::replace(next, place + 1)));
        let mut batch: Vec<&mut Component> = skipped.filter_map(|skip| all.nth(skip)).collect();

        let before: Work = batch.iter().map(|component| component.work()).sum();
        let mut turns = Vec::new();
        for component in &mut batch {
            let shortest = if threads > 1 { LONGEST_TURN } else { SHORTEST_TURN };
            let work = (component.work() / 16).clamp(shortest, LONGEST_TURN);
            let incumbents = component.incumbents().clone();
            let runners = component.runners(threads / places.len()).into_iter();
            turns.extend(runners.map(|prover| Turn {
                prover,
                incumbents: incumbents.clone(),
                work,
            }));
        }
        let result = self.side_by_side(turns, &query.meter);
        let after: Work = batch.iter().map(|component| component.work()).sum();
        self.work += (after - before).max(SHORTEST_TURN / 100);
        batch.iter_mut().for_each(|component| component.review(&mut query.walk.stats));
        batch.iter_mut().for_each(|component| component.skip_symmetric(query));
        self.has_given_up = batch.iter().any(|component| component.has_given_up());

        self.next += batch.len();
        if batch.iter().any(|component| component.is_impossible()) {
            self.open.clear();
        } else if self.next == self.open.len() || result.is_err() {
            self.open.retain(|&place| !plan.components[place].is_finished());
            self.next = 0;
        }
        if self.is_finished() { Ok(()) } else { result }
    }

    /// The round ends for all once one turn is over, or a third of the provers have finished.
    fn side_by_side(&self, mut turns: Vec<Turn<'_>>, meter: &Meter) -> Result<(), StopReason> {
        let (patience, finished) = (turns.len() / 3, AtomicUsize::new(0));
        let run = |turn: Turn<'_>| {
            let result = turn.run(meter, &self.pool);
            if result != Ok(false) || finished.fetch_add(1, Relaxed) >= patience {
                self.pool.halted.store(true, Relaxed);
            }
            limit(result)
        };
        let Some(own) = turns.pop() else { return Ok(()) };
        if turns.is_empty() {
            return run(own);
        }
        let (theirs, own) = run_beside(turns.into_iter().map(|turn| || run(turn)), |_| run(own));
        theirs.into_iter().chain([own]).collect()
    }
}

/// The limit in a result, if it has one.
fn limit<T>(result: Result<T, Halt>) -> Result<(), StopReason> {
    if let Err(Halt::Limit(reason)) = result { Err(reason) } else { Ok(()) }
}
