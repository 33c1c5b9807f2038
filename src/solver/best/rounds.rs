//! Runs the provers in short rounds. Between two rounds nothing runs, so the calling thread can
//! share out the work again, and read a state that is whole.

use super::division::Division;
use crate::platform::threads;
use crate::runtime::incumbents::Incumbents;
use crate::runtime::meter::{Halt, Meter};
use crate::runtime::method::Finding;
use crate::runtime::prover::Prover;
use crate::runtime::scheduler::Ticket;
use crate::solver::query::Query;
use crate::tuning::cheapest::{FIRST_VISIT, LONGEST_TURN, SHORTEST_TURN, SOLO_WORK};
use crate::work::Work;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The least part of a turn, since a method has costs in each turn that it does not count.
const LEAST_TURN: f64 = 0.2;

/// One prover's part in a round.
struct Job {
    place: usize,
    ticket: Ticket<dyn Prover>,
    incumbents: Arc<Incumbents>,
    work: Work,
    /// Whether the round has one thread. A turn with little promise then ends sooner.
    is_alone: bool,
}

impl Job {
    /// Runs until the work is done, or the prover is, or a cheaper solution is to be reported. The
    /// round ends for all once its `patience` with provers that finish early is used up.
    fn run(self, mut meter: Meter, patience: &AtomicUsize) -> (usize, Ticket<dyn Prover>, Finding) {
        let Self { place, mut ticket, incumbents, work, is_alone } = self;
        let cost = incumbents.least_cost();
        loop {
            let finding;
            (ticket, finding) = ticket.run(SHORTEST_TURN);
            let has_ended = !matches!(finding, Finding::Nothing)
                || ticket.method().is_some_and(|prover| prover.bound() >= incumbents.cutoff());
            let part = if is_alone { ticket.turn.promise.clamp(LEAST_TURN, 1.0) } else { 1.0 };
            let is_over = ticket.turn.work as f64 >= part * work as f64
                || ticket.turn.nodes >= ticket.turn.most_nodes
                || incumbents.least_cost() != cost
                || meter.poll_again().is_err();
            if has_ended {
                _ = patience.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1));
            } else if is_over {
                patience.store(0, Relaxed);
            }
            if has_ended || patience.load(Relaxed) == 0 {
                return (place, ticket, finding);
            }
        }
    }
}

pub(super) struct Rounds {
    /// The unfinished components, and the place of the one whose turn is next.
    open: Vec<usize>,
    next: usize,
    pub work: Work,
}

impl Rounds {
    pub fn new(division: &Division) -> Self {
        let components = &division.components;
        let open = (0..components.len()).filter(|&it| !components[it].is_finished());
        let open = if division.is_impossible() { Vec::new() } else { open.collect() };
        Self { open, next: 0, work: 0 }
    }

    /// For one component alone.
    pub fn for_one(division: &Division, place: usize) -> Self {
        let open = Some(place).filter(|&it| !division.components[it].is_finished());
        Self { open: open.into_iter().collect(), next: 0, work: 0 }
    }

    pub fn is_finished(&self) -> bool {
        self.open.is_empty()
    }

    /// Runs one round.
    pub fn run(&mut self, division: &mut Division, query: &mut Query<'_>) -> Result<(), Halt> {
        let nodes = query.walk.stats.nodes;
        query.meter.poll(nodes)?;
        let threads = if self.work < SOLO_WORK { 1 } else { query.plan.threads };
        let places = self.open[self.next..self.open.len().min(self.next + threads)].to_vec();
        let mut jobs = Vec::new();
        for &place in &places {
            let component = &mut division.components[place];
            if component.is_finished() {
                continue;
            }
            let shortest = if threads > 1 { LONGEST_TURN } else { SHORTEST_TURN };
            let work = (component.work / 16).clamp(shortest, LONGEST_TURN);
            for mut ticket in component.lend(threads / places.len()) {
                ticket.turn.search.work = component.work;
                ticket.turn.most_nodes = query.meter.nodes_left(nodes).div_ceil(threads as u64);
                let (incumbents, is_alone) = (component.incumbents.clone(), threads == 1);
                jobs.push(Job { place, ticket, incumbents, work, is_alone });
            }
        }
        let (meter, patience) = (&query.meter, AtomicUsize::new(jobs.len() / 3 + 1));
        let mut done = threads::each(jobs, |job| job.run(meter.aside(None), &patience));
        for &place in &places {
            let component = &mut division.components[place];
            let turns = done.extract_if(.., |turn| turn.0 == place).map(|(_, a, b)| (a, b));
            let before = component.work;
            component.settle(turns.collect(), &mut query.walk.stats);
            self.work += (component.work - before).max(SHORTEST_TURN / 100);
        }

        let mut batch = places.iter().map(|&place| &division.components[place]);
        if batch.clone().any(|component| component.has_given_up()) {
            return Err(Halt::Undecided(query.plan.strategy));
        } else if batch.clone().any(|component| component.is_impossible()) {
            self.open.clear();
        } else if batch.all(|component| component.is_finished() || component.work >= FIRST_VISIT) {
            self.next += places.len();
        }
        if self.next >= self.open.len() {
            self.open.retain(|&place| !division.components[place].is_finished());
            self.next = 0;
        }
        Ok(())
    }
}
