//! All constraints of a learner, and what follows from them.

use super::bounds::Bounds;
use super::clauses::Clauses;
use super::encoding::Encoding;
use super::exclusions::Exclusions;
use super::objective::Objective;
use super::sums::Sums;
use super::trail::{Reason, Trail};
use crate::model::Literal;
use crate::work::Work;

/// The kinds of constraint that a true literal uses up room in.
const EXCLUSIVE: u8 = 1;
const COUNTED: u8 = 2;
const SUMMED: u8 = 4;
const COSTLY: u8 = 8;

pub(super) struct Constraints {
    pub trail: Trail,
    pub clauses: Clauses,
    exclusions: Exclusions,
    bounds: Bounds,
    sums: Sums,
    pub objective: Option<Objective>,
    /// By literal.
    kinds: Vec<u8>,
    has_rooms: bool,
    /// True literals that cannot all be. It is empty unless there is a conflict.
    pub conflict: Vec<Literal>,
    /// Whether a conflict needs no decision, so that there is no further solution.
    pub is_refuted: bool,
    pub work: Work,
}

impl Constraints {
    /// It has room for `variables`.
    pub fn new(encoding: Encoding, variables: usize, objective: Option<Objective>) -> Self {
        let Encoding { clauses, exclusive, counted, rooms, sums, work, .. } = encoding;
        let exclusions = Exclusions::new(variables, exclusive);
        let bounds = Bounds::new(variables, counted, rooms);
        let kind = |literal| {
            (EXCLUSIVE * u8::from(exclusions.has(literal)))
                | (COUNTED * u8::from(bounds.has(literal)))
                | (SUMMED * u8::from(sums.has(literal)))
        };
        let mut kinds: Vec<_> = (0..2 * variables as u32).map(Literal).map(kind).collect();
        objective.iter().flat_map(|it| &it.terms).for_each(|term| kinds[term.0.index()] |= COSTLY);
        let mut this = Self {
            trail: Trail::new(variables),
            clauses: Clauses::new(variables),
            exclusions,
            bounds,
            sums,
            objective,
            has_rooms: kinds.iter().any(|&kind| kind > EXCLUSIVE),
            kinds,
            conflict: Vec::new(),
            is_refuted: false,
            work: work + 100 * variables as Work,
        };
        let mut open = Vec::new();
        for clause in clauses.iter() {
            clause.clone_into(&mut open);
            this.require(&mut open, 0, 0);
        }
        this
    }

    /// Adds a clause at level 0, and leaves its open literals in `clause`. See [`Clauses::add`].
    pub fn require(&mut self, clause: &mut Vec<Literal>, glue: u32, id: u64) {
        if clause.iter().any(|&literal| self.trail.value(literal) > 0) {
            return;
        }
        clause.retain(|&literal| self.trail.value(literal) == 0);
        match clause[..] {
            [] => self.is_refuted = true,
            [unit] => self.trail.assign(unit, Reason::Decision),
            _ => _ = self.clauses.add(clause, glue, id),
        }
    }

    /// Draws all consequences. Tells whether that led to no conflict.
    pub fn propagate(&mut self) -> bool {
        let Self { trail, conflict, .. } = self;
        let (work, first) = (&mut 0, trail.head);
        conflict.clear();
        while let Some(&literal) = trail.literals.get(trail.head) {
            trail.head += 1;
            let kind = self.kinds[literal.index()];
            if kind & EXCLUSIVE != 0
                && let Some(rival) = self.exclusions.propagate(literal, trail, work)
            {
                conflict.extend([literal, rival]);
            }
            if kind > EXCLUSIVE {
                if kind & COUNTED != 0 {
                    self.bounds.propagate(literal, trail, conflict, work);
                }
                if kind & SUMMED != 0 {
                    self.sums.propagate(literal, trail, conflict, work);
                }
                if let Some(objective) = self.objective.as_mut().filter(|_| kind & COSTLY != 0) {
                    objective.propagate(literal, trail, conflict, work);
                }
            }
            if !(conflict.is_empty() && self.clauses.propagate(!literal, trail, conflict, work)) {
                break;
            }
        }
        self.work += *work + 10 * (trail.head - first) as Work;
        conflict.is_empty()
    }

    #[inline]
    pub fn backjump(&mut self, level: u32, undone: impl FnMut(Literal)) {
        let end = self.trail.end_of(level);
        let head = if self.has_rooms { self.trail.head.max(end) } else { end };
        for &literal in &self.trail.literals[end..head] {
            let kind = self.kinds[literal.index()];
            if kind & COUNTED != 0 {
                self.bounds.undo(literal);
            }
            if kind & SUMMED != 0 {
                self.sums.undo(literal);
            }
            if let Some(objective) = self.objective.as_mut().filter(|_| kind & COSTLY != 0) {
                objective.undo();
            }
        }
        self.trail.backjump(level, undone);
    }

    /// Whether all the true literals that made `literal` true pass a test. A decision fails.
    #[inline]
    pub fn all_causes(&self, literal: Literal, mut test: impl FnMut(Literal) -> bool) -> bool {
        let assignment = self.trail.assignment(literal);
        match assignment.reason {
            Reason::Decision => false,
            Reason::Literal(cause) => test(cause),
            Reason::Clause(clause) => {
                self.clauses.literals(clause).iter().all(|&other| other == literal || test(!other))
            }
            Reason::Bound(bound) => self.bounds.causes(bound).iter().copied().all(test),
            Reason::Sum(sum) => {
                self.sums.true_before(sum, assignment.position, &self.trail).all(test)
            }
            Reason::Objective(count) => {
                self.objective.iter().flat_map(|it| it.causes(count)).all(test)
            }
        }
    }

    /// What it costs to go through the causes of a literal.
    #[inline]
    pub fn reading(&self, literal: Literal) -> Work {
        match self.trail.assignment(literal).reason {
            Reason::Decision | Reason::Literal(_) => 10,
            Reason::Clause(clause) => 20 + 4 * self.clauses.literals(clause).len() as Work,
            Reason::Bound(bound) => 20 + 4 * self.bounds.causes(bound).len() as Work,
            Reason::Sum(sum) => 20 + 2 * self.sums.len(sum) as Work,
            Reason::Objective(count) => 20 + 4 * Work::from(count),
        }
    }
}
