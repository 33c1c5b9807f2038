//! Clauses, given and learnt, each watched by two of its literals.

use super::trail::{Literal, Reason, Trail};
use crate::platform::memory::has_room;
use crate::tuning::learning::{CORE_GLUE, USEFUL_GLUE};
use crate::work::Work;
use std::cmp::Reverse;

/// Stands for the clause of a watch that holds the whole of a given clause of two literals.
const BINARY: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Literal,
    clause: u32,
}

#[derive(Clone, Copy)]
struct Clause {
    start: u32,
    len: u32,
    /// Where the last search for a new watch ended, so that long clauses are not read twice.
    cursor: u32,
    /// The number of levels among its literals, or 0 for a clause that must stay.
    glue: u16,
    /// How many reductions it survives without being used.
    grace: u8,
}

pub(super) struct Clauses {
    clauses: Vec<Clause>,
    /// The first two literals of each clause are its watches.
    literals: Vec<Literal>,
    /// For each literal, what to look at when it becomes false.
    watches: Vec<Vec<Watch>>,
    learnt_bytes: usize,
}

fn bytes(literals: usize) -> usize {
    // Vectors may be half empty.
    2 * (size_of::<Clause>() + 2 * size_of::<Watch>() + literals * size_of::<Literal>())
}

impl Clauses {
    pub fn new(variables: usize) -> Self {
        let watches = vec![Vec::new(); 2 * variables];
        Self { clauses: Vec::new(), literals: Vec::new(), watches, learnt_bytes: 0 }
    }

    #[inline]
    pub fn literals(&self, clause: u32) -> &[Literal] {
        let Clause { start, len, .. } = self.clauses[clause as usize];
        &self.literals[start as usize..][..len as usize]
    }

    pub fn learnt_bytes(&self) -> usize {
        self.learnt_bytes
    }

    /// Makes room for a clause, and tells whether the system had it.
    pub fn reserve(&mut self, literals: usize) -> bool {
        let length = self.literals.len() + literals;
        let fits =
            length <= self.literals.capacity() && self.clauses.len() < self.clauses.capacity();
        length < u32::MAX as usize
            && (fits || has_room(self.learnt_bytes))
            && self.literals.try_reserve(literals).is_ok()
            && self.clauses.try_reserve(1).is_ok()
    }

    /// Adds a clause of at least two literals. Returns the reason that it gives for its first.
    pub fn add(&mut self, literals: &[Literal], glue: u16) -> Reason {
        if let (&[first, second], 0) = (literals, glue) {
            self.watch(first, second, BINARY);
            return Reason::Literal(!second);
        }
        let (clause, start) = (self.clauses.len() as u32, self.literals.len() as u32);
        self.clauses.push(Clause { start, len: literals.len() as u32, cursor: 2, glue, grace: 1 });
        self.literals.extend_from_slice(literals);
        self.learnt_bytes += if glue > 0 { bytes(literals.len()) } else { 0 };
        self.watch(literals[0], literals[1], clause);
        Reason::Clause(clause)
    }

    fn watch(&mut self, first: Literal, second: Literal, clause: u32) {
        self.watches[first.index()].push(Watch { blocker: second, clause });
        self.watches[second.index()].push(Watch { blocker: first, clause });
    }

    /// Notes that a conflict rested on a clause.
    pub fn used(&mut self, clause: u32) {
        let clause = &mut self.clauses[clause as usize];
        clause.grace = 1 + u8::from(clause.glue <= USEFUL_GLUE);
    }

    /// Follows up the clauses that watch a literal which has become false. A conflict is written to
    /// `conflict`, as true literals that cannot all be.
    #[inline]
    pub fn propagate(
        &mut self,
        falsified: Literal,
        trail: &mut Trail,
        conflict: &mut Vec<Literal>,
        work: &mut Work,
    ) {
        if self.watches[falsified.index()].is_empty() {
            return;
        }
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        *work += 10 + 3 * watches.len() as Work;
        let (mut kept, mut next) = (0, 0);
        while let Some(&Watch { blocker, clause }) =
            watches.get(next).filter(|_| conflict.is_empty())
        {
            next += 1;
            watches[kept] = Watch { blocker, clause };
            kept += 1;
            match trail.value(blocker) {
                1 => continue,
                0 if clause == BINARY => trail.assign(blocker, Reason::Literal(!falsified)),
                _ if clause == BINARY => conflict.extend([!blocker, !falsified]),
                _ => {
                    let (other, new_watch) = self.rewatch(clause, falsified, trail, work);
                    watches[kept - 1].blocker = other;
                    match (new_watch, trail.value(other)) {
                        (Some(literal), _) => {
                            kept -= 1;
                            self.watches[literal.index()].push(watches[kept]);
                        }
                        (None, 1) => {}
                        (None, 0) => trail.assign(other, Reason::Clause(clause)),
                        (None, _) => {
                            self.used(clause);
                            conflict.extend(self.literals(clause).iter().map(|&it| !it));
                        }
                    }
                }
            }
        }
        watches.drain(kept..next);
        self.watches[falsified.index()] = watches;
    }

    /// Returns a clause's other watch, and unless that is true, a new one in place of `falsified`.
    #[inline]
    fn rewatch(
        &mut self,
        clause: u32,
        falsified: Literal,
        trail: &Trail,
        work: &mut Work,
    ) -> (Literal, Option<Literal>) {
        let Clause { start, len, cursor, .. } = &mut self.clauses[clause as usize];
        let literals = &mut self.literals[*start as usize..][..*len as usize];
        let other = Literal(literals[0].0 ^ literals[1].0 ^ falsified.0);
        *work += 20;
        if trail.value(other) > 0 {
            return (other, None);
        }
        let (from, is_free) = (*cursor as usize, |&it: &Literal| trail.value(it) >= 0);
        let later = literals[from..].iter().position(is_free).map(|at| from + at);
        let Some(found) = later.or_else(|| Some(2 + literals[2..from].iter().position(is_free)?))
        else {
            *work += Work::from(*len);
            return (other, None);
        };
        *work += (if found >= from { found } else { found + literals.len() } - from) as Work;
        (literals[0], literals[1], literals[found]) = (other, literals[found], falsified);
        *cursor = found as u32;
        (other, Some(literals[1]))
    }

    /// Drops the worse half of the idle learnt clauses, and more until the rest take at most
    /// `most_bytes`. The trail must be at level 0, and propagated. Returns the work.
    pub fn reduce(&mut self, trail: &Trail, most_bytes: usize) -> Work {
        let is_idle = |clause: &Clause| clause.grace == 0 && clause.glue > CORE_GLUE;
        let mut learnt: Vec<_> = self.clauses.iter_mut().filter(|clause| clause.glue > 0).collect();
        learnt.sort_by_key(|clause| Reverse((is_idle(clause), clause.glue, clause.len)));
        let idle = learnt.partition_point(|clause| is_idle(clause));
        for (rank, clause) in learnt.into_iter().enumerate() {
            if rank < idle * 3 / 4 || self.learnt_bytes > most_bytes {
                self.learnt_bytes -= bytes(std::mem::take(&mut clause.len) as usize);
            }
        }
        self.watches.iter_mut().for_each(|list| list.retain(|watch| watch.clause == BINARY));
        let (old, mut end) = (std::mem::take(&mut self.clauses), 0);
        self.learnt_bytes = 0;
        for clause in old.into_iter().filter(|clause| clause.len > 0) {
            let span = clause.start as usize..(clause.start + clause.len) as usize;
            if self.literals[span.clone()].iter().any(|&literal| trail.value(literal) > 0) {
                continue;
            }
            // After propagation, a clause that is not satisfied has two open literals.
            let start = end;
            for place in span {
                self.literals[end] = self.literals[place];
                end += usize::from(trail.value(self.literals[place]) == 0);
            }
            self.watch(self.literals[start], self.literals[start + 1], self.clauses.len() as u32);
            self.learnt_bytes += if clause.glue > 0 { bytes(end - start) } else { 0 };
            let (len, grace) = ((end - start) as u32, clause.grace.saturating_sub(1));
            self.clauses.push(Clause { start: start as u32, len, cursor: 2, grace, ..clause });
        }
        self.literals.truncate(end);
        (4 * end + 100 * self.clauses.len() + 5 * self.watches.len()) as Work
    }
}
