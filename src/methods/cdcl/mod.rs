//! Conflict-driven learning.
//!
//! It decides one variable at a time, and draws the consequences. Each conflict yields a nogood,
//! which keeps the search from failing that way again, and says how far back to jump. A solution
//! that has been reported becomes a nogood too, so the method finds each one once.

mod activity;
mod analysis;
mod bounds;
mod clauses;
mod constraints;
mod pace;
mod pruning;
mod sums;
mod trail;

use crate::model::{AnyPruner, Matrix, OptionId};
use crate::runtime::method::{Finding, Method, Turn};
use crate::tuning::learning::{DECAY, POOR_TURNS, REDUCE_EVERY};
use crate::work::Work;
use activity::Activity;
use analysis::Analysis;
use constraints::Constraints;
use pace::Pace;
use pruning::Pruning;
use trail::{Literal, Reason};

pub(crate) struct Learning {
    options: usize,
    /// The options that are no helpers, if there are helpers.
    visible: Option<Vec<OptionId>>,
    pruning: Option<Pruning>,
    constraints: Constraints,
    analysis: Analysis,
    activity: Activity,
    pace: Pace,
    /// The value that each variable had last, and that in the longest trail without a conflict.
    saved_phases: Vec<bool>,
    target_phases: Vec<Option<bool>>,
    target_length: usize,
    reductions: u64,
    reduce_at: u64,
    memory: usize,
    /// How many literals of level 0 have been passed on.
    announced: usize,
}

impl Learning {
    /// The nogoods take at most about `memory` bytes.
    pub fn new(matrix: &Matrix, memory: usize) -> Self {
        let constraints = Constraints::new(matrix);
        let variables = constraints.variables;
        let visible = matrix.options().filter(|&option| !matrix.is_helper(option));
        Self {
            options: matrix.option_count(),
            visible: matrix.has_helpers().then(|| visible.collect()),
            pruning: None,
            constraints,
            analysis: Analysis::new(variables),
            activity: Activity::new(variables),
            pace: Pace::default(),
            saved_phases: vec![true; variables],
            target_phases: vec![None; variables],
            target_length: 0,
            reductions: 0,
            reduce_at: REDUCE_EVERY,
            memory,
            announced: 0,
        }
    }

    /// Finds only the solutions that a pruner allows.
    pub fn with_pruner(self, pruner: Option<&dyn AnyPruner>) -> Self {
        Self { pruning: pruner.map(|it| Pruning::new(it.boxed_clone(), self.options)), ..self }
    }

    /// Asks the pruner. If it objects, that becomes the conflict, at the level where it arose.
    fn is_allowed(&mut self) -> bool {
        let Constraints { trail, work, variables, .. } = &mut self.constraints;
        let is_cover = trail.literals.len() == *variables;
        let objection = self.pruning.as_mut().and_then(|it| it.objection(trail, is_cover, work));
        let Some(conflict) = objection else { return true };
        let level = conflict.iter().map(|&literal| trail.assignment(literal).level).max();
        self.backjump(level.unwrap_or(0));
        self.constraints.conflict = conflict;
        false
    }

    fn backjump(&mut self, level: u32) {
        self.constraints.backjump(level, |literal| {
            self.saved_phases[literal.variable()] = literal.is_positive();
            self.activity.insert(literal.variable());
        });
        if let Some(pruning) = &mut self.pruning {
            pruning.rewind(self.constraints.trail.literals.len());
        }
    }

    /// Forbids a nogood whose literals are true, the latest first and alone on its level. Jumps back
    /// to where that makes the first one false. A `glue` of 0 keeps the nogood for ever.
    fn forbid(&mut self, nogood: &[Literal], glue: u16) {
        let clause: Vec<_> = nogood.iter().map(|&literal| !literal).collect();
        let trail = &self.constraints.trail;
        self.backjump(nogood.get(1).map_or(0, |&second| trail.assignment(second).level));
        let Constraints { trail, clauses, is_refuted, .. } = &mut self.constraints;
        match clause[..] {
            [] => *is_refuted = true,
            [unit] => trail.assign(unit, Reason::Decision),
            [first, ..] => trail.assign(first, clauses.add(&clause, glue)),
        }
    }

    fn learn(&mut self) {
        let trail = &self.constraints.trail;
        let consistent = &trail.literals[..trail.end_of(trail.level() - 1)];
        if self.pace.is_stable() && consistent.len() > self.target_length {
            self.target_length = consistent.len();
            consistent
                .iter()
                .for_each(|it| self.target_phases[it.variable()] = Some(it.is_positive()));
        }
        let glue = self.analysis.run(&mut self.constraints);
        self.pace.note_conflict(glue);
        self.analysis.met.iter().for_each(|literal| self.activity.bump(literal.variable()));
        self.activity.decay(DECAY);
        let nogood = std::mem::take(&mut self.analysis.nogood);
        if self.constraints.clauses.reserve(nogood.len()) {
            self.forbid(&nogood, glue.try_into().unwrap_or(u16::MAX));
        } else {
            self.memory = self.constraints.clauses.learnt_bytes() / 2;
            self.backjump(0);
        }
        self.analysis.nogood = nogood;
    }

    /// Restarts and forgets nogoods, when it is time to.
    fn tidy(&mut self) {
        let is_full = self.constraints.clauses.learnt_bytes() > self.memory;
        let must_reduce = is_full || self.pace.conflicts >= self.reduce_at;
        if self.pace.restart() || must_reduce {
            self.backjump(0);
            if !self.pace.is_stable() {
                self.target_length = 0;
            }
        }
        if must_reduce {
            let Constraints { trail, clauses, work, .. } = &mut self.constraints;
            *work += clauses.reduce(trail, self.memory / 2);
            self.reductions += 1;
            self.reduce_at = self.pace.conflicts + REDUCE_EVERY * (1 + self.reductions).isqrt();
            // However little memory there is, the search must get further each time to end at all.
            self.memory = self.memory.max(1024 * self.reductions.isqrt() as usize);
        }
    }

    fn decision(&mut self) -> Option<Literal> {
        let Constraints { trail, work, .. } = &mut self.constraints;
        if trail.literals.len() == self.saved_phases.len() {
            return None;
        }
        let popped = std::iter::from_fn(|| self.activity.pop()).inspect(|_| *work += 100);
        let literal = popped.map(Literal::positive).find(|&literal| trail.value(literal) == 0)?;
        let target = self.target_phases[literal.variable()].filter(|_| self.pace.is_stable());
        Some(if target.unwrap_or(self.saved_phases[literal.variable()]) {
            literal
        } else {
            !literal
        })
    }

    fn options_among(
        &self,
        literals: &[Literal],
        positive: bool,
    ) -> impl Iterator<Item = OptionId> {
        let matching = literals.iter().filter(move |literal| literal.is_positive() == positive);
        matching.map(|it| it.variable()).filter(|&it| it < self.options).map(OptionId::new)
    }

    /// The solution on the trail, which it then leaves behind.
    fn take_solution(&mut self) -> Vec<OptionId> {
        let trail = &self.constraints.trail;
        let solution = self.options_among(&trail.literals, true).collect();
        let Some(visible) = &self.visible else {
            let decisions = trail.decisions.iter().rev().map(|&at| trail.literals[at as usize]);
            self.forbid(&decisions.collect::<Vec<_>>(), 0);
            return solution;
        };
        // Other helpers would give the same solution, so one of the other options must change.
        let literals = visible.iter().map(|option| Literal::positive(option.index()));
        let open = literals.filter(|&literal| trail.assignment(literal).level > 0);
        let clause: Vec<_> = open.map(|it| if trail.value(it) > 0 { !it } else { it }).collect();
        self.backjump(0);
        self.constraints.require(&clause);
        solution
    }

    fn search(&mut self, turn: &mut Turn, work: Work) -> Finding {
        while !self.constraints.is_refuted {
            if self.constraints.work >= work {
                return Finding::Nothing;
            }
            if !self.constraints.propagate() || !self.is_allowed() {
                turn.dead_ends += 1;
                match self.constraints.trail.level() {
                    0 => self.constraints.is_refuted = true,
                    _ => self.learn(),
                }
                continue;
            }
            self.tidy();
            let Some(decision) = self.decision() else {
                return Finding::Solution(self.take_solution());
            };
            turn.nodes += 1;
            self.constraints.trail.decide(decision);
        }
        Finding::Exhausted
    }
}

impl Method for Learning {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        turn.work += std::mem::take(&mut self.constraints.work);
        let finding = self.search(turn, turn.work_left());
        let turns = if self.pace.learns_little() { POOR_TURNS } else { 1 };
        turn.work += turns * std::mem::take(&mut self.constraints.work);
        let trail = &self.constraints.trail;
        let facts = &trail.literals[self.announced..trail.end_of(0)];
        turn.ruled_out.extend(self.options_among(facts, false));
        self.announced += facts.len();
        finding
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn each_solution_comes_once_however_much_is_forgotten() {
        let mut builder = crate::Builder::new();
        builder.primary(0..16);
        builder.secondary(16..46);
        for (rank, file) in (0..64).map(|at| (at / 8, at % 8)) {
            builder.option((), [rank, 8 + file, 16 + rank + file, 38 + rank - file]);
        }
        let queens = builder.build().unwrap();
        for memory in [256, 1 << 20] {
            let (mut learning, mut found) =
                (Learning::new(queens.matrix(), memory), BTreeSet::new());
            loop {
                let mut turn = Turn::new(10_000);
                match learning.run(&mut turn) {
                    Finding::Solution(mut options) => {
                        queens.verify(&options).unwrap();
                        options.sort();
                        assert!(found.insert(options));
                    }
                    Finding::Exhausted => break,
                    _ => {}
                }
            }
            assert_eq!(found.len(), 92);
            assert!(learning.pace.conflicts > 100 && (memory > 256 || learning.reductions > 0));
        }
    }
}
