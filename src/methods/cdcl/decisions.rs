//! Which variable to decide next, and which value it gets.

use super::activity::Activity;
use super::queue::Queue;
use super::trail::Trail;
use crate::model::Literal;
use crate::tuning::learning::DECAY;
use crate::work::Work;

/// The longest run of values that has met no conflict.
struct Record {
    phases: Vec<Option<bool>>,
    length: usize,
}

impl Record {
    fn offer(&mut self, consistent: &[Literal]) -> Work {
        if consistent.len() <= self.length {
            return 0;
        }
        self.length = consistent.len();
        consistent.iter().for_each(|it| self.phases[it.variable()] = Some(it.is_positive()));
        consistent.len() as Work
    }
}

pub(super) struct Decisions {
    /// The stable mode goes by activity, and the focused mode by the queue.
    is_stable: bool,
    activity: Activity,
    queue: Queue,
    /// The value that each variable prefers, and the one that it had last.
    preferred: Vec<bool>,
    saved: Vec<bool>,
    /// The record that decisions follow, and the one that they sometimes return to.
    target: Record,
    best: Record,
    rephases: u32,
}

impl Decisions {
    pub fn new(preferred: Vec<bool>) -> Self {
        let variables = preferred.len();
        let record = || Record { phases: vec![None; variables], length: 0 };
        Self {
            is_stable: false,
            activity: Activity::new(variables),
            queue: Queue::new(variables),
            saved: preferred.clone(),
            preferred,
            target: record(),
            best: record(),
            rephases: 0,
        }
    }

    pub fn set_mode(&mut self, is_stable: bool) {
        self.is_stable = is_stable;
        self.target.length = 0;
        (0..self.saved.len()).for_each(|variable| self.reopen(variable));
    }

    #[inline]
    pub fn reopen(&mut self, variable: usize) {
        if self.is_stable { self.activity.insert(variable) } else { self.queue.insert(variable) }
    }

    /// Notes that a literal is no longer true.
    #[inline]
    pub fn undo(&mut self, literal: Literal) {
        self.saved[literal.variable()] = literal.is_positive();
        self.reopen(literal.variable());
    }

    /// Takes note of a conflict on the trail, and of the literals that took part.
    pub fn note_conflict(&mut self, trail: &Trail, met: &[Literal]) -> Work {
        if self.is_stable {
            met.iter().for_each(|literal| self.activity.bump(literal.variable()));
            self.activity.decay(DECAY);
        } else {
            self.queue.bump(met.iter().map(|literal| literal.variable()));
        }
        let consistent = &trail.literals[..trail.end_of(trail.level() - 1)];
        let copying = self.target.offer(consistent) + self.best.offer(consistent);
        copying + 20 * met.len() as Work
    }

    /// Leaves the current values for the best so far, or every other time for the preferred ones.
    pub fn rephase(&mut self) {
        self.rephases += 1;
        for (variable, saved) in self.saved.iter_mut().enumerate() {
            *saved = match self.rephases % 2 {
                0 => self.preferred[variable],
                _ => self.best.phases[variable].unwrap_or(*saved),
            };
        }
        self.target.phases.fill(None);
        (self.target.length, self.best.length) = (0, 0);
    }

    fn first(&mut self, trail: &Trail, work: &mut Work) -> Option<usize> {
        let step = if self.is_stable { 80 } else { 4 };
        let is_open = |variable| {
            *work += step;
            trail.value(Literal::positive(variable)) == 0
        };
        if self.is_stable { self.activity.first(is_open) } else { self.queue.first(is_open) }
    }

    pub fn next(&mut self, trail: &Trail, work: &mut Work) -> Option<Literal> {
        (!trail.is_complete()).then_some(())?;
        let variable = self.first(trail, work)?;
        let literal = Literal::positive(variable);
        let phase = self.target.phases[variable].unwrap_or(self.saved[variable]);
        Some(if phase { literal } else { !literal })
    }

    /// The levels that a restart to `base` would only make again.
    pub fn reusable(&mut self, trail: &Trail, base: u32, work: &mut Work) -> u32 {
        let Some(next) = self.first(trail, work) else { return base };
        let comes_first = |&&position: &&u32| {
            let variable = trail.literals[position as usize].variable();
            match self.is_stable {
                true => self.activity.score(variable) > self.activity.score(next),
                false => self.queue.stamp(variable) > self.queue.stamp(next),
            }
        };
        base + trail.decisions.iter().skip(base as usize).take_while(comes_first).count() as u32
    }
}
