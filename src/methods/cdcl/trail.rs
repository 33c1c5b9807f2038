//! The literals that are true, in the order in which they became so, each with its reason.

use std::ops::Not;

/// A variable or its negation. The options are the first variables, and the colours and the
/// thresholds of sums follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal(pub u32);

impl Literal {
    pub fn positive(variable: usize) -> Self {
        Self(2 * variable as u32)
    }

    #[inline]
    pub fn variable(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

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

    pub fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.literals.len() as u32);
        self.assign(literal, Reason::Decision);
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
