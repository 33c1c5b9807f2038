//! The literals that are true, in the order in which they became so, each with its reason.

use crate::model::Literal;

/// Why a literal is true. A bound's reason is spelt out only if a conflict needs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Decision,
    /// This other literal is true.
    Literal(Literal),
    /// All other literals of this clause are false.
    Clause(u32),
    /// This bound has no room left.
    Bound(u32),
    /// This sum has too little room left.
    Sum(u32),
    /// The first so many terms of the objective that became true leave too little room.
    Objective(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Assignment {
    pub level: u32,
    pub position: u32,
    pub reason: Reason,
}

pub(super) struct Trail {
    /// For each literal: 1 if it is true, -1 if false, and 0 if open.
    values: Vec<i8>,
    assignments: Vec<Assignment>,
    pub literals: Vec<Literal>,
    /// Where each decision is in `literals`.
    pub decisions: Vec<u32>,
    /// The literals before this position have been propagated.
    pub head: usize,
}

impl Trail {
    pub fn new(variables: usize) -> Self {
        let blank = Assignment { level: 0, position: 0, reason: Reason::Decision };
        Self {
            values: vec![0; 2 * variables],
            assignments: vec![blank; variables],
            literals: Vec::with_capacity(variables),
            decisions: Vec::new(),
            head: 0,
        }
    }

    #[inline]
    pub fn value(&self, literal: Literal) -> i8 {
        self.values[literal.index()]
    }

    /// It means something only while the literal has a value.
    #[inline]
    pub fn assignment(&self, literal: Literal) -> &Assignment {
        &self.assignments[literal.variable()]
    }

    pub fn level(&self) -> u32 {
        self.decisions.len() as u32
    }

    /// Whether every variable has a value.
    pub fn is_complete(&self) -> bool {
        self.literals.len() == self.assignments.len()
    }

    /// How many literals the first so many levels hold.
    pub fn end_of(&self, level: u32) -> usize {
        self.decisions.get(level as usize).map_or(self.literals.len(), |&end| end as usize)
    }

    #[inline]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        self.values[literal.index()] = 1;
        self.values[(!literal).index()] = -1;
        let (level, position) = (self.level(), self.literals.len() as u32);
        self.assignments[literal.variable()] = Assignment { level, position, reason };
        self.literals.push(literal);
    }

    /// The decisions and the assumptions, the earliest first.
    pub fn all_decisions(&self) -> impl DoubleEndedIterator<Item = Literal> {
        let above_root = self.literals[self.end_of(0)..].iter().copied();
        above_root.filter(|&literal| self.assignment(literal).reason == Reason::Decision)
    }

    pub fn open_level(&mut self) {
        self.decisions.push(self.literals.len() as u32);
    }

    pub fn decide(&mut self, literal: Literal) {
        self.open_level();
        self.assign(literal, Reason::Decision);
    }

    /// Takes the value from a variable of level 0 that has no consequences.
    pub fn retract(&mut self, literal: Literal) {
        if self.value(literal) != 0 {
            let position = self.assignment(literal).position as usize;
            self.literals.remove(position);
            self.head -= usize::from(position < self.head);
            (self.values[literal.index()], self.values[(!literal).index()]) = (0, 0);
            let later = self.literals[position..].iter();
            later.for_each(|it| self.assignments[it.variable()].position -= 1);
        }
    }

    /// Undoes the levels above `level`, and shows each literal that it undoes.
    #[inline]
    pub fn backjump(&mut self, level: u32, mut undone: impl FnMut(Literal)) {
        let end = self.end_of(level);
        for literal in self.literals.drain(end..) {
            self.values[literal.index()] = 0;
            self.values[(!literal).index()] = 0;
            undone(literal);
        }
        self.decisions.truncate(level as usize);
        self.head = self.head.min(end);
    }
}
