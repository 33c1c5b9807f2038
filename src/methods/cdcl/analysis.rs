//! Turns a conflict into a nogood: a few true literals that no solution has together.
//!
//! The conflict is traced back to its first unique implication point. The nogood then loses the
//! literals that the others imply, and each level's literals give way to one that implies them.

use super::constraints::Constraints;
use super::trail::{Literal, Reason};
use crate::work::Work;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const DEEPEST: u32 = 100;

/// What is known of a variable during one analysis.
const MET: u8 = 1;
/// It is in the nogood, or the nogood implies it.
const IMPLIED: u8 = 2;
const NOT_IMPLIED: u8 = 4;
const QUEUED: u8 = 8;

#[derive(Default)]
pub(super) struct Analysis {
    marks: Vec<u8>,
    marked: Vec<Literal>,
    /// For each level, the earliest position on the trail that the nogood has there.
    earliest: Vec<u32>,
    queue: BinaryHeap<u32>,
    /// The literals that took part in the conflict.
    pub met: Vec<Literal>,
    /// The result, the latest first. Only its first literal is of the conflict's level.
    pub nogood: Vec<Literal>,
    work: Work,
}

impl Analysis {
    pub fn new(variables: usize) -> Self {
        Self { marks: vec![0; variables], ..Self::default() }
    }

    fn mark(&mut self, literal: Literal, mark: u8) {
        if self.marks[literal.variable()] == 0 {
            self.marked.push(literal);
        }
        self.marks[literal.variable()] |= mark;
    }

    fn has(&self, literal: Literal, mark: u8) -> bool {
        self.marks[literal.variable()] & mark != 0
    }

    /// Analyses a conflict above level 0. Returns the number of levels in the nogood.
    pub fn run(&mut self, constraints: &mut Constraints) -> usize {
        self.resolve(constraints);
        let (trail, mut nogood) = (&constraints.trail, std::mem::take(&mut self.nogood));
        nogood.sort_unstable_by_key(|&literal| Reverse(trail.assignment(literal).position));
        self.earliest.clear();
        self.earliest.resize(trail.level() as usize + 1, u32::MAX);
        for &literal in &nogood[1..] {
            let assignment = trail.assignment(literal);
            self.earliest[assignment.level as usize] = assignment.position;
            self.mark(literal, IMPLIED);
        }
        let mut levels = 0;
        for block in
            nogood.chunk_by(|&a, &b| trail.assignment(a).level == trail.assignment(b).level)
        {
            let known = self.nogood.len();
            for &literal in block {
                if levels == 0 || !self.causes_are_implied(literal, 0, constraints) {
                    self.nogood.push(literal);
                }
            }
            if self.nogood.len() > known + 1
                && let Some(common) = self.common_cause(known, constraints)
            {
                self.nogood.splice(known.., [common]);
            }
            levels += usize::from(self.nogood.len() > known);
        }
        constraints.work += std::mem::take(&mut self.work) + 40 * self.marked.len() as Work;
        self.marked.drain(..).for_each(|literal| self.marks[literal.variable()] = 0);
        levels
    }

    /// Replaces the conflict's latest literal by its causes, until one of its level is left.
    fn resolve(&mut self, constraints: &mut Constraints) {
        self.met.clear();
        self.nogood.clear();
        constraints.conflict.iter().for_each(|&literal| self.meet(literal, constraints));
        while let Some(position) = self.queue.pop() {
            let literal = constraints.trail.literals[position as usize];
            if self.queue.is_empty() {
                return self.nogood.push(literal);
            }
            if let Reason::Clause(clause) = constraints.trail.assignment(literal).reason {
                constraints.clauses.used(clause);
            }
            self.work += constraints.reading(literal);
            constraints.all_causes(literal, |cause| {
                self.meet(cause, constraints);
                true
            });
        }
    }

    #[inline]
    fn meet(&mut self, literal: Literal, Constraints { trail, .. }: &Constraints) {
        let assignment = trail.assignment(literal);
        if assignment.level == 0 || self.has(literal, MET) {
            return;
        }
        self.mark(literal, MET);
        self.met.push(literal);
        if assignment.level == trail.level() {
            self.queue.push(assignment.position);
        } else {
            self.nogood.push(literal);
        }
    }

    fn causes_are_implied(&mut self, literal: Literal, depth: u32, of: &Constraints) -> bool {
        self.work += 15;
        of.all_causes(literal, |cause| self.is_implied(cause, depth + 1, of))
    }

    /// Whether a literal follows from earlier ones of the nogood.
    fn is_implied(&mut self, literal: Literal, depth: u32, of: &Constraints) -> bool {
        let assignment = of.trail.assignment(literal);
        self.work += 4;
        if assignment.level == 0 || self.has(literal, IMPLIED) {
            return true;
        }
        if self.has(literal, NOT_IMPLIED)
            || assignment.position < self.earliest[assignment.level as usize]
            || depth > DEEPEST
        {
            return false;
        }
        let is_implied = self.causes_are_implied(literal, depth, of);
        self.mark(literal, if is_implied { IMPLIED } else { NOT_IMPLIED });
        is_implied
    }

    /// One literal that, with the earlier levels of the nogood, implies those from `first` on, which
    /// share a level. Typically it is the option that ruled out all of them.
    fn common_cause(&mut self, first: usize, of: &Constraints) -> Option<Literal> {
        let level = of.trail.assignment(self.nogood[first]).level;
        for place in first..self.nogood.len() {
            self.enqueue(self.nogood[place], of);
        }
        loop {
            let literal = of.trail.literals[self.queue.pop()? as usize];
            if self.queue.is_empty() {
                return Some(literal);
            }
            self.work += 15;
            let stays_within = of.all_causes(literal, |cause| {
                let is_of_level = of.trail.assignment(cause).level == level;
                if is_of_level {
                    self.enqueue(cause, of);
                }
                is_of_level || self.is_implied(cause, 0, of)
            });
            if !stays_within {
                self.queue.clear();
            }
        }
    }

    fn enqueue(&mut self, literal: Literal, of: &Constraints) {
        self.work += 4;
        if !self.has(literal, QUEUED) {
            self.mark(literal, QUEUED);
            self.queue.push(of.trail.assignment(literal).position);
        }
    }
}
