//! Clauses, given and learnt, each watched by two of its literals.
//!
//! Learnt clauses fall into tiers by their *glue*, the number of levels among their literals. The
//! lower the tier, the longer a clause stays without being used.

use super::trail::{Reason, Trail};
use crate::model::Literal;
use crate::platform::memory::has_room;
use crate::proof::{Id, Log};
use crate::tuning::learning::{CORE_GLUE, CORE_GRACE, USEFUL_GLUE};
use crate::work::Work;
use std::cmp::Reverse;

/// Stands for the clause of a watch that holds the whole of a clause of two literals.
const BINARY: u32 = u32::MAX;

/// A clause is named by the place of its first literal. These words come before that.
const LENGTH: usize = 1;
/// Where the last search for a new watch ended, so that long clauses are not read twice.
const CURSOR: usize = 2;
/// It is 0 for a clause that must stay.
const GLUE: usize = 3;
/// How many reductions it survives without being used, and the two flags below.
const GRACE: usize = 4;
/// Two words for its step in a proof.
const ID: usize = 6;
const HEADER: usize = 6;

const VIVIFIED: u32 = 1 << 8;
const DROPPED: u32 = 1 << 9;

#[derive(Clone, Copy)]
struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Literal,
    clause: u32,
}

pub(super) struct Clauses {
    /// Headers and literals. The first two literals of each clause are its watches.
    words: Vec<Literal>,
    /// For each literal, what to look at when it becomes false.
    watches: Vec<Vec<Watch>>,
    pub learnt_bytes: usize,
}

fn bytes(literals: usize) -> usize {
    // Vectors may be half empty.
    2 * (2 * size_of::<Watch>() + (HEADER + literals) * size_of::<Literal>())
}

impl Clauses {
    pub fn new(variables: usize) -> Self {
        Self { words: Vec::new(), watches: vec![Vec::new(); 2 * variables], learnt_bytes: 0 }
    }

    #[inline]
    fn field(&self, clause: u32, field: usize) -> u32 {
        self.words[clause as usize - field].0
    }

    #[inline]
    fn field_mut(&mut self, clause: u32, field: usize) -> &mut u32 {
        &mut self.words[clause as usize - field].0
    }

    #[inline]
    pub fn literals(&self, clause: u32) -> &[Literal] {
        &self.words[clause as usize..][..self.field(clause, LENGTH) as usize]
    }

    #[inline]
    pub fn glue(&self, clause: u32) -> u32 {
        self.field(clause, GLUE)
    }

    fn id(&self, clause: u32) -> Id {
        Id::from(self.field(clause, ID)) << 32 | Id::from(self.field(clause, ID - 1))
    }

    fn all(&self) -> impl Iterator<Item = u32> {
        let within = |clause: u32| Some(clause).filter(|&it| (it as usize) < self.words.len());
        let next = move |&clause: &u32| within(clause + self.field(clause, LENGTH) + HEADER as u32);
        std::iter::successors(within(HEADER as u32), next)
    }

    /// Makes room for a clause, and tells whether the system had it.
    pub fn reserve(&mut self, literals: usize) -> bool {
        let length = self.words.len() + HEADER + literals;
        length < u32::MAX as usize / 2
            && (length <= self.words.capacity() || has_room(self.learnt_bytes))
            && self.words.try_reserve(HEADER + literals).is_ok()
    }

    /// Adds a clause of at least two literals, with its step in a proof or 0. A `glue` of 0 keeps
    /// it for ever. Returns the reason that it gives for its first literal.
    pub fn add(&mut self, literals: &[Literal], glue: u32, id: Id) -> Reason {
        if let &[first, second] = literals {
            self.watch(first, second, BINARY);
            return Reason::Literal(!second);
        }
        let header: [u32; HEADER] =
            [(id >> 32) as u32, id as u32, 1, glue, 2, literals.len() as u32];
        self.words.extend(header.map(Literal));
        let clause = self.words.len() as u32;
        self.words.extend_from_slice(literals);
        self.learnt_bytes += if glue > 0 { bytes(literals.len()) } else { 0 };
        self.watch(literals[0], literals[1], clause);
        Reason::Clause(clause)
    }

    fn watch(&mut self, first: Literal, second: Literal, clause: u32) {
        self.watches[first.index()].push(Watch { blocker: second, clause });
        self.watches[second.index()].push(Watch { blocker: first, clause });
    }

    /// Notes that a conflict rested on a learnt clause, which had so many levels then.
    #[inline]
    pub fn used(&mut self, clause: u32, levels: u32) {
        let glue = self.glue(clause).min(levels.max(1));
        *self.field_mut(clause, GLUE) = glue;
        let grace = match glue {
            _ if glue <= CORE_GLUE => CORE_GRACE,
            ..=USEFUL_GLUE => 2,
            _ => 1,
        };
        *self.field_mut(clause, GRACE) = self.field(clause, GRACE) & !0xff | grace;
    }

    /// Follows up the clauses that watch a literal which has become false. Tells whether there was
    /// no conflict. One is written to `conflict`, as true literals that cannot all be.
    #[inline(always)]
    pub fn propagate(
        &mut self,
        falsified: Literal,
        trail: &mut Trail,
        conflict: &mut Vec<Literal>,
        work: &mut Work,
    ) -> bool {
        if self.watches[falsified.index()].is_empty() {
            return true;
        }
        let mut list = std::mem::take(&mut self.watches[falsified.index()]);
        let (watches, mut kept, mut next, mut is_consistent) = (&mut list[..], 0, 0, true);
        *work += 8 + 2 * watches.len() as Work;
        while let Some(&watch) = watches.get(next) {
            watches[kept] = watch;
            (kept, next) = (kept + 1, next + 1);
            let (Watch { blocker, clause }, value) = (watch, trail.value(watch.blocker));
            if value > 0 {
                continue;
            } else if clause == BINARY && value == 0 {
                trail.assign(blocker, Reason::Literal(!falsified));
                continue;
            } else if clause == BINARY {
                conflict.extend([!blocker, !falsified]);
                is_consistent = false;
                break;
            }
            *work += 18;
            let (header, rest) = self.words[clause as usize - CURSOR..].split_at_mut(CURSOR);
            let literals = &mut rest[..header[1].0 as usize];
            let other = Literal(literals[0].0 ^ literals[1].0 ^ falsified.0);
            let value = trail.value(other);
            watches[kept - 1].blocker = other;
            if value > 0 {
                continue;
            }
            let (from, is_free) = (header[0].0 as usize, |&it: &Literal| trail.value(it) >= 0);
            let later = literals[from..].iter().position(is_free).map(|at| from + at);
            if let Some(found) =
                later.or_else(|| Some(2 + literals[2..from].iter().position(is_free)?))
            {
                *work +=
                    (if found >= from { found } else { found + literals.len() } - from) as Work;
                let new = literals[found];
                (literals[0], literals[1], literals[found]) = (other, new, falsified);
                header[0].0 = found as u32;
                kept -= 1;
                self.watches[new.index()].push(Watch { blocker: other, clause });
                continue;
            }
            *work += literals.len() as Work;
            if value == 0 {
                trail.assign(other, Reason::Clause(clause));
                continue;
            }
            conflict.extend(literals.iter().map(|&it| !it));
            self.used(clause, u32::MAX);
            is_consistent = false;
            break;
        }
        if kept < next {
            list.drain(kept..next);
        }
        self.watches[falsified.index()] = list;
        is_consistent
    }

    /// The learnt clauses of the lower tiers that have yet to be vivified.
    pub fn to_vivify(&self) -> Vec<u32> {
        let is_fresh = |grace: u32| grace > 0 && grace & (VIVIFIED | DROPPED) == 0;
        let useful = self.all().filter(|&clause| (1..=USEFUL_GLUE).contains(&self.glue(clause)));
        useful.filter(|&clause| is_fresh(self.field(clause, GRACE))).collect()
    }

    /// Marks a clause as vivified. If it `is_replaced`, the next reduction drops it.
    pub fn vivified(&mut self, clause: u32, is_replaced: bool) {
        *self.field_mut(clause, GRACE) |= if is_replaced { DROPPED } else { VIVIFIED };
    }

    /// Marks the worse of the idle learnt clauses, and more until the rest take at most `most_bytes`.
    pub fn choose_victims(&mut self, most_bytes: usize) {
        let is_kept =
            |&clause: &u32| self.glue(clause) > 0 && self.field(clause, GRACE) & DROPPED == 0;
        let key = |it: u32| {
            Reverse((self.field(it, GRACE) & 0xff == 0, self.glue(it), self.field(it, LENGTH), !it))
        };
        let mut learnt: Vec<_> = self.all().filter(is_kept).map(key).collect();
        learnt.sort_unstable();
        let (idle, mut left) = (learnt.partition_point(|it| it.0.0), self.learnt_bytes);
        for (rank, Reverse((_, _, length, clause))) in learnt.into_iter().enumerate() {
            if rank < idle * 3 / 4 || left > most_bytes {
                left -= bytes(length as usize);
                *self.field_mut(!clause, GRACE) |= DROPPED;
            }
        }
    }

    /// Drops the marked clauses and those that have a literal that `is_true`, and from the others
    /// the false literals. The trail must be at level 0, and propagated. Returns the work.
    pub fn collect(
        &mut self,
        trail: &Trail,
        is_true: impl Fn(Literal) -> bool,
        log: Option<&Log>,
    ) -> Work {
        let mut work = 4 * self.words.len() + 5 * self.watches.len();
        for (list, literal) in self.watches.iter_mut().zip((0..).map(Literal)) {
            work += 2 * list.len();
            list.retain(|it| it.clause == BINARY && !is_true(it.blocker) && !is_true(literal));
        }
        let (mut end, mut dropped) = (0, Vec::new());
        self.learnt_bytes = 0;
        for clause in self.all().collect::<Vec<_>>() {
            let (grace, glue) = (self.field(clause, GRACE), self.glue(clause));
            if grace & DROPPED != 0 || self.literals(clause).iter().any(|&it| is_true(it)) {
                dropped.extend(Some(self.id(clause)).filter(|&id| id > 0));
                continue;
            }
            let (old, start) = (clause as usize, end + HEADER);
            let length = self.field(clause, LENGTH) as usize;
            self.words.copy_within(old - HEADER..old, end);
            end = start;
            for place in old..old + length {
                self.words[end] = self.words[place];
                end += usize::from(trail.value(self.words[place]) == 0);
            }
            // After propagation, a clause that is not satisfied has two open literals.
            let (first, second, clause) = (self.words[start], self.words[start + 1], start as u32);
            if end - start == 2 {
                self.watch(first, second, BINARY);
                end = start - HEADER;
                continue;
            }
            self.watch(first, second, clause);
            *self.field_mut(clause, LENGTH) = (end - start) as u32;
            *self.field_mut(clause, CURSOR) = 2;
            *self.field_mut(clause, GRACE) = grace - u32::from(grace & 0xff > 0);
            self.learnt_bytes += if glue > 0 { bytes(end - start) } else { 0 };
            work += 60;
        }
        self.words.truncate(end);
        log.inspect(|log| log.delete(&dropped));
        work as Work
    }
}
