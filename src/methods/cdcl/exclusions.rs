//! Constraints of the form "at most one of these literals is true".
//!
//! They take room for each member, where clauses would take it for each pair. But a literal often
//! meets the same rival in many of them, so it gets a list of its rivals when it is first true.

use super::trail::{Reason, Trail};
use crate::model::{Lists, Literal};
use crate::tuning::learning::{MOST_RIVALS, SHORT_SET};
use crate::work::Work;

#[derive(Clone, Copy)]
enum Rivals {
    Unknown,
    /// A list would save too little.
    InSets,
    Listed {
        start: u32,
        end: u32,
    },
}

pub(super) struct Exclusions {
    sets: Lists<Literal>,
    sets_of: Lists<u32>,
    rivals: Vec<Rivals>,
    listed: Vec<Literal>,
    /// For each literal, the latest one among whose rivals it was found.
    seen_by: Vec<Literal>,
}

/// For each literal of so many variables, the sets that hold it.
pub(super) fn occurrences(variables: usize, sets: &Lists<Literal>) -> Lists<u32> {
    let pairs = |set: usize| sets[set].iter().map(move |it| (it.index(), set as u32));
    Lists::grouped(2 * variables, (0..sets.len()).flat_map(pairs))
}

impl Exclusions {
    pub fn new(variables: usize, sets: Lists<Literal>) -> Self {
        Self {
            sets_of: occurrences(variables, &sets),
            sets,
            rivals: vec![Rivals::Unknown; 2 * variables],
            listed: Vec::new(),
            seen_by: vec![Literal(u32::MAX); 2 * variables],
        }
    }

    pub fn has(&self, literal: Literal) -> bool {
        !self.sets_of[literal.index()].is_empty()
    }

    #[cold]
    fn list(&mut self, literal: Literal, work: &mut Work) -> Rivals {
        let (sets, start, mut met) = (&self.sets_of[literal.index()], self.listed.len(), 0);
        if sets.len() == 1 || start > MOST_RIVALS {
            return Rivals::InSets;
        }
        self.seen_by[literal.index()] = literal;
        for &rival in sets.iter().flat_map(|&set| &self.sets[set as usize]) {
            met += 1;
            if std::mem::replace(&mut self.seen_by[rival.index()], literal) != literal {
                self.listed.push(rival);
            }
        }
        *work += 50 + 3 * met as Work;
        if met > SHORT_SET * sets.len() && 3 * (self.listed.len() - start) > 2 * met {
            self.listed.truncate(start);
            return Rivals::InSets;
        }
        Rivals::Listed { start: start as u32, end: self.listed.len() as u32 }
    }

    /// Makes the rivals of a true literal false. Returns one that is true, if there is any.
    #[inline]
    pub fn propagate(
        &mut self,
        literal: Literal,
        trail: &mut Trail,
        work: &mut Work,
    ) -> Option<Literal> {
        if let Rivals::Unknown = self.rivals[literal.index()] {
            self.rivals[literal.index()] = self.list(literal, work);
        }
        let mut exclude = |rivals: &[Literal]| {
            *work += 5 + rivals.len() as Work;
            for &rival in rivals {
                match trail.value(rival) {
                    0 => trail.assign(!rival, Reason::Literal(literal)),
                    1 if rival != literal => return Some(rival),
                    _ => {}
                }
            }
            None
        };
        if let Rivals::Listed { start, end } = self.rivals[literal.index()] {
            return exclude(&self.listed[start as usize..end as usize]);
        }
        self.sets_of[literal.index()].iter().find_map(|&set| exclude(&self.sets[set as usize]))
    }
}
