//! The proof of a depth-first search.
//!
//! A finished branch adds the nogood of the decisions that led to it, and what was added below it
//! can then go. A node's last branch is no decision, because the nogoods of the others imply it.

use super::{Combination, Id, Log};
use crate::model::Literal;

pub(crate) struct Path {
    pub log: Log,
    decisions: Vec<Literal>,
    /// The constraints that the open branches still need.
    lemmas: Vec<Id>,
    /// For each open branch, the decisions and the lemmas before it.
    marks: Vec<(usize, usize)>,
}

impl Path {
    pub fn new(log: &Log) -> Box<Self> {
        let (decisions, lemmas, marks) = Default::default();
        Box::new(Self { log: log.clone(), decisions, lemmas, marks })
    }

    /// Enters the branch in which all these literals are true.
    #[inline(never)]
    pub fn open(&mut self, literals: &[Literal]) {
        self.marks.push((self.decisions.len(), self.lemmas.len()));
        self.decisions.extend(literals);
    }

    /// Leaves the innermost branch, in which propagation now meets a conflict. Returns its nogood.
    #[inline(never)]
    pub fn close(&mut self) -> Option<Id> {
        let (decisions, lemmas) = self.marks.pop()?;
        let nogood = self.log.clause(self.decisions.iter().map(|&literal| !literal));
        self.log.delete(&self.lemmas[lemmas..]);
        self.decisions.truncate(decisions);
        self.lemmas.splice(lemmas.., [nogood]);
        Some(nogood)
    }

    /// Adds a sum of constraints for the rest of the current branch.
    pub fn add(&mut self, sum: &Combination) {
        self.lemmas.extend(self.log.sum(sum));
    }

    /// Leaves all branches unfinished. What holds at the root stays.
    pub fn abandon(&mut self) {
        self.log.delete(&self.lemmas[self.marks.first().map_or(self.lemmas.len(), |it| it.1)..]);
        self.decisions.clear();
        self.lemmas.clear();
        self.marks.clear();
    }
}
