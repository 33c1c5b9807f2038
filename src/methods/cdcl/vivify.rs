//! Shortens learnt clauses.
//!
//! The literals of a clause are made false one after another. If that leads to a conflict, or makes
//! one of the rest true, the few that were to blame are a clause already.

use super::learner::Learner;
use super::trail::Reason;
use crate::model::Literal;
use crate::work::Work;
use std::cmp::Reverse;

impl Learner {
    /// Goes through the clauses for about so much work. It begins and ends at level 0, propagated.
    /// Returns how many it has shortened.
    pub(super) fn vivify(&mut self, work: Work) -> usize {
        let (until, clauses) = (self.constraints.work + work, &self.constraints.clauses);
        let mut uses = vec![0u32; 2 * self.variables];
        let mut candidates: Vec<_> =
            clauses.to_vivify().into_iter().map(|it| (clauses.literals(it).to_vec(), it)).collect();
        candidates.iter().flat_map(|it| &it.0).for_each(|literal| uses[literal.index()] += 1);
        // Clauses that begin alike share their first decisions.
        let key = |literal: &Literal| (Reverse(uses[literal.index()]), *literal);
        candidates.iter_mut().for_each(|candidate| candidate.0.sort_unstable_by_key(key));
        candidates.sort_unstable_by(|a, b| a.0.iter().map(key).cmp(b.0.iter().map(key)));
        self.constraints.work +=
            (self.variables + 40 * candidates.iter().map(|it| it.0.len()).sum::<usize>()) as Work;
        let mut shortened = 0;
        for (literals, clause) in candidates {
            if self.constraints.work >= until || self.constraints.is_refuted {
                break;
            }
            let shorter = self.shorten(&literals).filter(|it| it.len() < literals.len());
            self.constraints.clauses.vivified(clause, shorter.is_some());
            if let Some(mut shorter) = shorter {
                self.retreat(0);
                shortened += 1;
                let glue = self.constraints.clauses.glue(clause).min(shorter.len() as u32);
                let id = self.publish(&shorter, glue);
                self.constraints.require(&mut shorter, glue, id);
                self.constraints.is_refuted |= !self.constraints.propagate();
            }
        }
        self.retreat(0);
        shortened
    }

    /// Goes back, and leaves the saved values alone.
    fn retreat(&mut self, level: u32) {
        self.constraints.backjump(level, |literal| self.decisions.reopen(literal.variable()));
    }

    /// The part of a clause that holds by itself, unless the clause is satisfied anyway.
    fn shorten(&mut self, literals: &[Literal]) -> Option<Vec<Literal>> {
        let mut level = 0;
        for &literal in literals {
            let trail = &self.constraints.trail;
            let (value, assignment) = (trail.value(literal), *trail.assignment(literal));
            if value < 0 && assignment.level == level + 1 && assignment.reason == Reason::Decision {
                level += 1;
                continue;
            } else if value < 0 && assignment.level <= level {
                continue;
            } else if value > 0 && assignment.level <= level {
                (assignment.level > 0).then_some(())?;
                return Some(self.blame(vec![literal], Some(literal)));
            }
            self.retreat(level);
            self.constraints.trail.decide(!literal);
            level += 1;
            if !self.constraints.propagate() {
                let shorter = self.blame(self.constraints.conflict.clone(), None);
                self.retreat(level - 1);
                return Some(shorter);
            }
        }
        None
    }

    fn blame(&mut self, mut causes: Vec<Literal>, implied: Option<Literal>) -> Vec<Literal> {
        self.analysis.trace_to_decisions(&mut causes, &mut self.constraints);
        causes.into_iter().map(|decision| !decision).chain(implied).collect()
    }
}
