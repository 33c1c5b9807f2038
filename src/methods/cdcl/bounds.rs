//! Constraints of the form "at most so many of these literals are true".
//!
//! An item's upper bound is one over its options, and a lower bound above 1 is one over their
//! negations. They take room for each entry, where clauses would take it for each pair of options.

use super::trail::{Literal, Reason, Trail};
use crate::model::Lists;
use crate::work::Work;

pub(super) struct Bounds {
    members: Lists<Literal>,
    /// How many more members may be propagated as true. It is not kept for a bound of 1.
    rooms: Vec<i32>,
    /// For each literal, its bounds of 1, and its other bounds.
    exclusive: Lists<u32>,
    counted: Lists<u32>,
}

impl Bounds {
    /// Each of `rooms` is at least 1.
    pub fn new(variables: usize, members: Lists<Literal>, rooms: Vec<i32>) -> Self {
        let by_literal = |exclusive: bool| {
            let bounds = members.iter().zip(0..);
            let bounds = bounds.filter(|&(_, bound)| (rooms[bound as usize] == 1) == exclusive);
            let pairs =
                bounds.flat_map(|(list, bound)| list.iter().map(move |it| (it.index(), bound)));
            Lists::grouped(2 * variables, pairs)
        };
        Self { exclusive: by_literal(true), counted: by_literal(false), members, rooms }
    }

    /// Makes false what a true literal leaves no room for. A conflict is written to `conflict`, as
    /// true literals that cannot all be.
    #[inline]
    pub fn propagate(
        &mut self,
        literal: Literal,
        trail: &mut Trail,
        conflict: &mut Vec<Literal>,
        work: &mut Work,
    ) {
        let counted = &self.counted[literal.index()];
        counted.iter().for_each(|&bound| self.rooms[bound as usize] -= 1);
        for &bound in &self.exclusive[literal.index()] {
            let members = &self.members[bound as usize];
            *work += 5 + members.len() as Work;
            for &other in members {
                match trail.value(other) {
                    0 => trail.assign(!other, Reason::Literal(literal)),
                    1 if other != literal => return conflict.extend([literal, other]),
                    _ => {}
                }
            }
        }
        for &bound in counted.iter().filter(|&&bound| self.rooms[bound as usize] <= 0) {
            let members = &self.members[bound as usize];
            *work += 5 + members.len() as Work;
            if self.rooms[bound as usize] < 0 {
                return conflict.extend(self.true_before(bound, trail.head as u32, trail));
            }
            for &other in members {
                if trail.value(other) == 0 {
                    trail.assign(!other, Reason::Bound(bound));
                }
            }
        }
    }

    /// Gives back the room that these propagated literals took.
    pub fn undo(&mut self, literals: &[Literal]) {
        if self.counted.values().is_empty() {
            return;
        }
        for literal in literals {
            self.counted[literal.index()].iter().for_each(|&bound| self.rooms[bound as usize] += 1);
        }
    }

    /// The members that were true before a position of the trail.
    pub fn true_before(
        &self,
        bound: u32,
        end: u32,
        trail: &Trail,
    ) -> impl Iterator<Item = Literal> {
        let is_early =
            move |&it: &Literal| trail.value(it) > 0 && trail.assignment(it).position < end;
        self.members[bound as usize].iter().copied().filter(is_early)
    }

    pub fn len(&self, bound: u32) -> usize {
        self.members[bound as usize].len()
    }
}
