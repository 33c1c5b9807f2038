//! Turns a conflict into a nogood: a few true literals that no solution has together.
//!
//! The conflict is traced back to its first unique implication point. The nogood then loses the
//! literals that the others imply, and each level's literals give way to one that implies them.

use super::constraints::Constraints;
use super::trail::Reason;
use crate::model::Literal;
use crate::tuning::learning::CORE_GLUE;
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
    /// For each level, the latest count of a clause's levels that has met it.
    stamps: Vec<u64>,
    counts: u64,
    queue: BinaryHeap<u32>,
    /// The literals that took part in the conflict.
    pub met: Vec<Literal>,
    /// The result, the latest first. Only its first literal is of the conflict's level.
    pub nogood: Vec<Literal>,
    unshortened: Vec<Literal>,
    work: Work,
}

impl Analysis {
    pub fn new(variables: usize) -> Self {
        let (earliest, stamps) = (vec![u32::MAX; variables + 1], vec![0; variables + 1]);
        Self { marks: vec![0; variables], earliest, stamps, ..Self::default() }
    }

    #[inline]
    fn mark(&mut self, literal: Literal, mark: u8) {
        if self.marks[literal.variable()] == 0 {
            self.marked.push(literal);
        }
        self.marks[literal.variable()] |= mark;
    }

    #[inline]
    fn has(&self, literal: Literal, mark: u8) -> bool {
        self.marks[literal.variable()] & mark != 0
    }

    fn finish(&mut self, constraints: &mut Constraints) {
        let marks = self.marked.len() + self.met.len();
        constraints.work += std::mem::take(&mut self.work) + 20 * marks as Work;
        self.marked.drain(..).for_each(|literal| self.marks[literal.variable()] = 0);
    }

    /// Analyses a conflict above level 0. Returns the number of levels in the nogood.
    pub fn run(&mut self, constraints: &mut Constraints, meets_causes: bool) -> u32 {
        let mut long = std::mem::take(&mut self.unshortened);
        let first = self.resolve(constraints, &mut long);
        let trail = &constraints.trail;
        long.sort_unstable_by_key(|&literal| Reverse(trail.assignment(literal).position));
        self.work += 20 * long.len() as Work;
        for &literal in &long {
            let assignment = trail.assignment(literal);
            self.earliest[assignment.level as usize] = assignment.position;
            self.mark(literal, IMPLIED);
        }
        self.nogood.clear();
        self.nogood.push(first);
        let mut levels = 1;
        let level = |literal: &Literal| trail.assignment(*literal).level;
        for block in long.chunk_by(|a, b| level(a) == level(b)) {
            let known = self.nogood.len();
            for &literal in block {
                if !self.causes_are_implied(literal, 0, constraints) {
                    self.nogood.push(literal);
                }
            }
            if self.nogood.len() > known + 1
                && let Some(common) = self.common_cause(known, constraints)
            {
                self.nogood.splice(known.., [common]);
            }
            levels += u32::from(self.nogood.len() > known);
        }
        long.drain(..).for_each(|it| self.earliest[level(&it) as usize] = u32::MAX);
        self.unshortened = long;
        if meets_causes {
            self.meet_causes(constraints);
        }
        self.finish(constraints);
        levels
    }

    /// Replaces the conflict's latest literal by its causes, until one of its level is left, which it
    /// returns. Those of earlier levels go to `earlier`.
    fn resolve(&mut self, constraints: &mut Constraints, earlier: &mut Vec<Literal>) -> Literal {
        let (level, mut open) = (constraints.trail.level(), 0);
        let mut position = constraints.trail.literals.len();
        self.met.clear();
        let mut meet = |this: &mut Self, open: &mut u32, literal: Literal, of: u32| {
            if of > 0 && this.marks[literal.variable()] == 0 {
                this.marks[literal.variable()] = MET;
                this.met.push(literal);
                if of == level { *open += 1 } else { earlier.push(literal) }
            }
        };
        for &literal in &constraints.conflict {
            meet(self, &mut open, literal, constraints.trail.assignment(literal).level);
        }
        loop {
            let trail = &constraints.trail;
            position -= 1;
            let literal = trail.literals[position];
            if !self.has(literal, MET) {
                continue;
            } else if open == 1 {
                self.marked.extend(&self.met);
                return literal;
            }
            open -= 1;
            self.work += constraints.reading(literal);
            let Reason::Clause(clause) = trail.assignment(literal).reason else {
                constraints.all_causes(literal, |cause| {
                    meet(self, &mut open, cause, trail.assignment(cause).level);
                    true
                });
                continue;
            };
            let (glue, mut levels) = (constraints.clauses.glue(clause), 0);
            self.counts += 1;
            for &other in constraints.clauses.literals(clause) {
                let of = trail.assignment(other).level;
                if glue > CORE_GLUE {
                    let stamp = std::mem::replace(&mut self.stamps[of as usize], self.counts);
                    levels += u32::from(stamp != self.counts);
                }
                meet(self, &mut open, !other, of);
            }
            if glue > 0 {
                constraints.clauses.used(clause, if glue > CORE_GLUE { levels } else { glue });
            }
        }
    }

    /// Counts the causes of the nogood's literals as having taken part, unless they are very many.
    fn meet_causes(&mut self, of: &Constraints) {
        let known = self.met.len();
        for place in 1..self.nogood.len() {
            self.work += of.reading(self.nogood[place]);
            of.all_causes(self.nogood[place], |cause| {
                if !self.has(cause, MET) && of.trail.assignment(cause).level > 0 {
                    self.mark(cause, MET);
                    self.met.push(cause);
                }
                true
            });
            if self.met.len() > 10 * known {
                return self.met.truncate(known);
            }
        }
    }

    /// Replaces true literals by the decisions that they follow from.
    pub fn trace_to_decisions(&mut self, literals: &mut Vec<Literal>, of: &mut Constraints) {
        let mut open = std::mem::take(&mut self.met);
        open.clear();
        open.append(literals);
        while let Some(literal) = open.pop() {
            if of.trail.assignment(literal).level == 0 || self.has(literal, MET) {
                continue;
            }
            self.mark(literal, MET);
            self.work += of.reading(literal);
            let is_implied = of.all_causes(literal, |cause| {
                open.push(cause);
                true
            });
            literals.extend((!is_implied).then_some(literal));
        }
        self.met = open;
        self.finish(of);
    }

    #[inline]
    fn causes_are_implied(&mut self, literal: Literal, depth: u32, of: &Constraints) -> bool {
        self.work += 15;
        of.all_causes(literal, |cause| self.is_implied(cause, depth + 1, of))
    }

    /// Whether a literal follows from earlier ones of the nogood.
    #[inline]
    fn is_implied(&mut self, literal: Literal, depth: u32, of: &Constraints) -> bool {
        let assignment = of.trail.assignment(literal);
        self.work += 4;
        if assignment.level == 0 || self.has(literal, IMPLIED) {
            return true;
        }
        !self.has(literal, NOT_IMPLIED)
            && assignment.position > self.earliest[assignment.level as usize]
            && depth <= DEEPEST
            && self.explore(literal, depth, of)
    }

    #[inline(never)]
    fn explore(&mut self, literal: Literal, depth: u32, of: &Constraints) -> bool {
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
