//! Constraints of the form "at most so many of these literals are true", for two or more.
//!
//! An item's upper bound is one over its options, and its lower bound is one over their negations.

use super::exclusions::occurrences;
use super::trail::{Reason, Trail};
use crate::model::{Lists, Literal};
use crate::work::Work;

pub(super) struct Bounds {
    members: Lists<Literal>,
    /// How many more members may be propagated as true.
    rooms: Vec<i32>,
    /// The members that have been propagated as true, in the places of their bound's members.
    taken: Lists<Literal>,
    limits: Vec<i32>,
    bounds_of: Lists<u32>,
}

impl Bounds {
    pub fn new(variables: usize, members: Lists<Literal>, rooms: Vec<i32>) -> Self {
        let bounds_of = occurrences(variables, &members);
        Self { bounds_of, taken: members.clone(), members, limits: rooms.clone(), rooms }
    }

    pub fn has(&self, literal: Literal) -> bool {
        !self.bounds_of[literal.index()].is_empty()
    }

    /// Makes false what a true literal leaves no room for. A conflict is written to `conflict`, as
    /// true literals that cannot all be, unless there is one already.
    #[inline]
    pub fn propagate(
        &mut self,
        literal: Literal,
        trail: &mut Trail,
        conflict: &mut Vec<Literal>,
        work: &mut Work,
    ) {
        for bound in self.bounds_of[literal.index()].iter().map(|&bound| bound as usize) {
            let (first, room) = (self.taken.span(bound).start, &mut self.rooms[bound]);
            self.taken.values_mut()[first + (self.limits[bound] - *room) as usize] = literal;
            *room -= 1;
            *work += 4;
            if *room > 0 || !conflict.is_empty() {
                continue;
            } else if *room < 0 {
                conflict.extend(&self.taken[bound][..=self.limits[bound] as usize]);
                continue;
            }
            *work += 5 + self.members[bound].len() as Work;
            for &other in &self.members[bound] {
                if trail.value(other) == 0 {
                    trail.assign(!other, Reason::Bound(bound as u32));
                }
            }
        }
    }

    /// Gives back the room that a propagated literal took.
    #[inline]
    pub fn undo(&mut self, literal: Literal) {
        self.bounds_of[literal.index()].iter().for_each(|&bound| self.rooms[bound as usize] += 1);
    }

    /// The members that have filled a bound.
    #[inline]
    pub fn causes(&self, bound: u32) -> &[Literal] {
        &self.taken[bound as usize][..self.limits[bound as usize] as usize]
    }
}
