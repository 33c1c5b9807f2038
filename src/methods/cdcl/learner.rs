//! The search itself, under assumptions if there are any.
//!
//! All assumptions share level 1. The first is a *selector*, a variable of no other use. A clause
//! that holds only for the current query has its negation, and so has all that is learnt from it.

use super::analysis::Analysis;
use super::constraints::Constraints;
use super::decisions::Decisions;
use super::encoding::{Encoding, Subsets, Tables, Wanted};
use super::exchange::Exchange;
use super::objective::Objective;
use super::pace::Pace;
use super::pruning::Pruning;
use super::trail::Reason;
use crate::model::{Literal, Matrix, OptionId};
use crate::proof::{Id, Log};
use crate::runtime::method::Turn;
use crate::runtime::setup::Setup;
use crate::tuning::learning::{SETUP_ENTRY, SHARED_GLUE, VIVIFY_ONE_IN, promise};
use crate::work::Work;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Paused,
    /// The trail is a solution.
    Solved,
    /// No solution is left under the assumptions.
    Refuted,
}

pub(super) struct Learner {
    pub matrix: Arc<Matrix>,
    pub variables: usize,
    pub constraints: Constraints,
    pub analysis: Analysis,
    pub decisions: Decisions,
    pub pace: Pace,
    pub tables: Tables,
    pruning: Option<Pruning>,
    /// They begin with the selector, unless there are none.
    assumptions: Vec<Literal>,
    /// After a refutation, the assumptions that it rests on. Without the selector, it rests on no
    /// solution's having been ruled out.
    pub core: Vec<Literal>,
    pub exchange: Option<Exchange>,
    log: Option<Log>,
    /// How many literals of level 0 the proof has as units.
    logged: usize,
    pub memory: usize,
    /// The work that turns have been charged, and all work at the end of the latest vivification.
    charged: Work,
    vivified_at: Work,
    /// The literals of level 0 before the first conflict.
    first_facts: usize,
}

impl Learner {
    /// The nogoods take at most about the plan's memory.
    pub fn new(
        setup: &Setup,
        subsets: Subsets,
        wanted: Wanted,
        objective: Option<Objective>,
    ) -> Self {
        let matrix = &setup.matrix;
        let mut encoding = Encoding::new(matrix, subsets, wanted, setup.log.as_ref());
        let variables = encoding.variables + 1;
        let mut preferred = vec![true; variables];
        for &(literal, _) in objective.iter().flat_map(|objective| &objective.terms) {
            preferred[literal.variable()] = !literal.is_positive();
        }
        let mut this = Self {
            matrix: matrix.clone(),
            variables,
            tables: std::mem::take(&mut encoding.tables),
            log: encoding.log.take(),
            constraints: Constraints::new(encoding, variables, objective),
            analysis: Analysis::new(variables),
            decisions: Decisions::new(preferred),
            pace: Pace::default(),
            pruning: Pruning::of(setup),
            assumptions: Vec::new(),
            core: Vec::new(),
            exchange: None,
            logged: 0,
            memory: setup.plan.memory,
            charged: 0,
            vivified_at: 0,
            first_facts: 0,
        };
        this.assume([]);
        this
    }

    /// About what building one takes.
    pub fn price(setup: &Setup, subsets: &Subsets) -> Work {
        subsets.price + SETUP_ENTRY * setup.entries()
    }

    pub fn keep_to_mode(&mut self, is_stable: bool) {
        (self.pace.is_stable, self.pace.is_fixed) = (is_stable, true);
        self.decisions.set_mode(is_stable);
    }

    pub fn selector(&self) -> Literal {
        Literal::positive(self.variables - 1)
    }

    /// Begins a query. What held only for the last one is forgotten.
    pub fn assume(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let selector = self.selector();
        self.backjump(0);
        if !self.assumptions.is_empty() && self.settle() {
            let Constraints { trail, clauses, work, .. } = &mut self.constraints;
            *work += clauses.collect(trail, |it| trail.value(it) > 0 || it == !selector, None);
        }
        self.constraints.trail.retract(selector);
        self.pruning.iter_mut().for_each(|pruning| pruning.rewind(0));
        self.assumptions.clear();
        self.assumptions.extend(literals);
        match self.assumptions.is_empty() {
            true => self.constraints.trail.assign(selector, Reason::Decision),
            false => self.assumptions.insert(0, selector),
        }
    }

    /// Drops some of the assumptions, while the query goes on.
    pub fn release(&mut self, mut is_released: impl FnMut(Literal) -> bool) {
        self.backjump(0);
        let selector = self.selector();
        self.assumptions.retain(|&literal| literal == selector || !is_released(literal));
    }

    /// The levels that only hold assumptions.
    fn base(&self) -> u32 {
        u32::from(!self.assumptions.is_empty())
    }

    /// The literals that are true in all solutions that are left under the assumptions.
    pub fn facts(&self) -> &[Literal] {
        let trail = &self.constraints.trail;
        &trail.literals[..trail.end_of(self.base())]
    }

    pub fn work(&self) -> Work {
        self.constraints.work
    }

    /// How many times its usual share of the work it deserves. Short nogoods prune much, and each
    /// variable that they decide for good is progress.
    pub fn promise(&self) -> f64 {
        if self.pace.conflicts == 0 {
            return 1.0;
        }
        let facts = self.constraints.trail.end_of(0).saturating_sub(self.first_facts);
        let decided = facts as f64 / (self.variables - self.first_facts).max(1) as f64;
        let shortness = promise::EVEN_GLUE / self.pace.usual_glue;
        (shortness * shortness * (1.0 + promise::DECIDED * decided))
            .clamp(promise::LEAST, promise::MOST)
    }

    pub fn backjump(&mut self, level: u32) {
        self.constraints.backjump(level, |literal| self.decisions.undo(literal));
        if let Some(pruning) = &mut self.pruning {
            pruning.rewind(self.constraints.trail.literals.len());
        }
    }

    /// Propagates at level 0, and tells whether there may be solutions.
    fn settle(&mut self) -> bool {
        self.constraints.is_refuted = self.constraints.is_refuted || !self.constraints.propagate();
        !self.constraints.is_refuted
    }

    /// Adds a clause for the rest of the query.
    pub fn require(&mut self, clause: impl IntoIterator<Item = Literal>) {
        self.backjump(0);
        let mut clause = clause.into_iter().chain([!self.selector()]).collect();
        self.constraints.require(&mut clause, 0, 0);
    }

    /// Writes a new clause to the proof, and shares it if it is short. Returns its step.
    pub fn publish(&self, clause: &[Literal], glue: u32) -> Id {
        if let Some(exchange) = self.exchange.as_ref().filter(|_| glue <= SHARED_GLUE) {
            exchange.send(clause, glue);
        }
        self.log.as_ref().map_or(0, |log| log.clause(clause.iter().copied()))
    }

    /// Takes in the clauses of other learners. It must be at level 0.
    fn import(&mut self) {
        for (mut clause, glue) in self.exchange.iter_mut().flat_map(Exchange::receive) {
            self.constraints.work += 100;
            self.constraints.require(&mut clause, glue, 0);
        }
    }

    /// Asks the pruner. If it objects, that becomes the conflict, at the level where it arose.
    fn is_allowed(&mut self) -> bool {
        let Constraints { trail, work, .. } = &mut self.constraints;
        let objection = self.pruning.as_mut().and_then(|it| it.objection(trail, work));
        let Some(conflict) = objection else { return true };
        let level = conflict.iter().map(|&literal| trail.assignment(literal).level).max();
        self.backjump(level.unwrap_or(0));
        self.constraints.conflict = conflict;
        false
    }

    /// Adds a clause whose literals are false, the latest first and alone on its level. Jumps back
    /// to where it makes the first one true. A `glue` of 0 keeps it for ever.
    fn assert(&mut self, clause: &[Literal], glue: u32, id: Id) {
        let trail = &self.constraints.trail;
        self.backjump(clause.get(1).map_or(0, |&second| trail.assignment(second).level));
        let Constraints { trail, clauses, is_refuted, .. } = &mut self.constraints;
        match clause {
            [] => *is_refuted = true,
            &[unit] => trail.assign(unit, Reason::Decision),
            &[first, ..] => trail.assign(first, clauses.add(clause, glue, id)),
        }
    }

    fn learn(&mut self) {
        if self.pace.conflicts == 0 {
            self.first_facts = self.constraints.trail.end_of(0);
        }
        let glue = self.analysis.run(&mut self.constraints, self.pace.is_stable);
        self.pace.note_conflict(glue);
        self.constraints.work +=
            200 + self.decisions.note_conflict(&self.constraints.trail, &self.analysis.met);
        let mut clause = std::mem::take(&mut self.analysis.nogood);
        clause.iter_mut().for_each(|literal| *literal = !*literal);
        if self.constraints.clauses.reserve(clause.len()) {
            let glue = (glue - 1).max(1);
            let id = self.publish(&clause, glue);
            self.assert(&clause, glue, id);
        } else {
            self.memory = self.constraints.clauses.learnt_bytes / 2;
            self.backjump(0);
        }
        self.analysis.nogood = clause;
    }

    /// Does what is due after a conflict: restarts, changes the mode, forgets and shortens nogoods.
    fn tidy(&mut self) {
        let is_full = self.constraints.clauses.learnt_bytes > self.memory;
        if self.pace.switch(self.work()) {
            self.backjump(0);
            self.decisions.set_mode(self.pace.is_stable);
        }
        if self.pace.rephase() {
            self.backjump(0);
            self.decisions.rephase();
        }
        if self.pace.reduce(is_full) {
            self.backjump(0);
            self.reduce();
        } else if self.pace.restart() {
            let (base, Constraints { trail, work, .. }) = (self.base(), &mut self.constraints);
            let level = self.decisions.reusable(trail, base, work);
            self.backjump(level);
        }
    }

    fn reduce(&mut self) {
        self.import();
        if !self.settle() {
            return;
        }
        self.constraints.clauses.choose_victims(self.memory / 2);
        self.vivify((self.work() - self.vivified_at) / VIVIFY_ONE_IN);
        let Constraints { trail, clauses, work, is_refuted: false, .. } = &mut self.constraints
        else {
            return;
        };
        if let Some(log) = &self.log {
            // The clauses that they follow from are about to go.
            let facts = trail.literals[self.logged..].iter().copied();
            let derived =
                facts.filter(|&it| matches!(trail.assignment(it).reason, Reason::Clause(_)));
            derived.for_each(|literal| _ = log.clause([literal]));
            self.logged = trail.literals.len();
        }
        *work += clauses.collect(trail, |literal| trail.value(literal) > 0, self.log.as_ref());
        self.vivified_at = *work;
        // However little memory there is, the search must get further each time to end at all.
        self.memory = self.memory.max(1024 * self.pace.reductions.isqrt() as usize);
    }

    /// Makes the assumptions true, and tells whether they can be. If not, it sets the core.
    fn enter_assumptions(&mut self) -> bool {
        self.constraints.trail.open_level();
        for place in 0..self.assumptions.len() {
            let literal = self.assumptions[place];
            match self.constraints.trail.value(literal) {
                0 => self.constraints.trail.assign(literal, Reason::Decision),
                1 => continue,
                _ => {
                    self.refute(vec![!literal]);
                    self.core.push(literal);
                    return false;
                }
            }
            if !self.constraints.propagate() {
                self.refute(self.constraints.conflict.clone());
                return false;
            }
        }
        true
    }

    fn refute(&mut self, mut conflict: Vec<Literal>) {
        self.analysis.trace_to_decisions(&mut conflict, &mut self.constraints);
        self.core = conflict;
        self.backjump(0);
    }

    /// Searches on for the rest of a turn.
    pub fn run(&mut self, turn: &mut Turn) -> Outcome {
        if self.constraints.trail.level() == 0 {
            self.import();
        }
        let outcome = self.search(self.work().saturating_add(turn.work_left()), turn);
        turn.work += self.work() - std::mem::replace(&mut self.charged, self.constraints.work);
        outcome
    }

    fn search(&mut self, until: Work, turn: &mut Turn) -> Outcome {
        let mut has_learnt = false;
        while !self.constraints.is_refuted {
            if !self.constraints.propagate() || !self.is_allowed() {
                turn.dead_ends += 1;
                match self.constraints.trail.level() {
                    0 => self.constraints.is_refuted = true,
                    level if level == self.base() => {
                        self.refute(self.constraints.conflict.clone());
                        return Outcome::Refuted;
                    }
                    _ => self.learn(),
                }
                has_learnt = true;
            } else if std::mem::take(&mut has_learnt) {
                self.tidy();
            } else if self.work() >= until {
                return Outcome::Paused;
            } else if self.constraints.trail.level() < self.base() {
                if !self.enter_assumptions() {
                    return Outcome::Refuted;
                }
            } else {
                let Constraints { trail, work, .. } = &mut self.constraints;
                let Some(decision) = self.decisions.next(trail, work) else {
                    return Outcome::Solved;
                };
                turn.nodes += 1;
                trail.decide(decision);
            }
        }
        self.core.clear();
        Outcome::Refuted
    }

    /// The options of the solution on the trail.
    pub fn solution(&self) -> Vec<OptionId> {
        let trail = &self.constraints.trail;
        let chosen =
            self.matrix.options().filter(|&option| trail.value(Literal::chosen(option)) > 0);
        chosen.chain(self.tables.complete(trail)).collect()
    }

    /// Rules out the solution on the trail, for the rest of the query.
    pub fn leave_solution(&mut self) {
        let (matrix, trail) = (&self.matrix, &self.constraints.trail);
        self.constraints.work += 4 * self.variables as Work;
        if !matrix.has_helpers() {
            let clause: Vec<_> = trail.all_decisions().rev().map(|decision| !decision).collect();
            return match trail.level() > self.base() {
                true => self.assert(&clause, 0, 0),
                false => self.require(clause.into_iter().rev().skip(1)),
            };
        }
        // Other helpers would give the same solution, so one of the other options must change.
        let visible = matrix.options().filter(|&it| !matrix.is_helper(it)).map(Literal::chosen);
        let changed: Vec<_> =
            visible.map(|it| if trail.value(it) > 0 { !it } else { it }).collect();
        self.require(changed);
    }
}
