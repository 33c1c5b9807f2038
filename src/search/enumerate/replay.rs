//! Remembers the solutions of small subproblems, so that visiting can repeat them without a search.
//!
//! It starts only once solutions flow, and rests whenever its lookups stop paying.

use crate::model::{Lists, Matrix, OptionId};
use crate::search::key::KeyMaker;
use crate::search::walk::Walk;
use foldhash::HashMap;
use smallvec::SmallVec;
use std::ops::Range;

/// Subproblems with more live options than this seldom repeat.
const MOST_LIVE: usize = 256;

/// Everything is forgotten when this many options are logged or subproblems known: a few MiB.
const MOST_LOGGED: usize = 1 << 19;
const MOST_KNOWN: usize = 1 << 13;

/// The solutions before the first trial, the lookups of a trial, and the solutions between trials.
const FIRST_REST: u64 = 64;
const TRIAL_LOOKUPS: u64 = 500;
const REST: u64 = 32 * TRIAL_LOOKUPS;

type Key = SmallVec<[u64; 16]>;

/// The solutions below a node, as a range of the log, and the options chosen above that node.
#[derive(Clone)]
struct Below {
    solutions: Range<usize>,
    depth: usize,
}

struct Unfinished {
    level: usize,
    key: Key,
    below: Below,
}

pub(super) struct Replay {
    key_maker: KeyMaker,
    key: Vec<u64>,
    known: HashMap<Key, Below>,
    unfinished: Vec<Unfinished>,
    log: Lists<OptionId>,
    lookups_left: u64,
    rest_left: u64,
}

impl Replay {
    /// Whether a visit that has found this many solutions is long enough to try replaying.
    pub fn is_due(found: u64) -> bool {
        found == FIRST_REST
    }

    pub fn new(matrix: &Matrix) -> Self {
        let (key, known, unfinished, log) = Default::default();
        Self {
            key_maker: KeyMaker::new(matrix),
            key,
            known,
            unfinished,
            log,
            lookups_left: TRIAL_LOOKUPS,
            rest_left: REST,
        }
    }

    /// Finishes the nodes that the walk has left, now that it is at `level`.
    #[inline]
    pub fn arrive(&mut self, level: usize) {
        while let Some(Unfinished { key, mut below, .. }) =
            self.unfinished.pop_if(|node| node.level >= level)
        {
            below.solutions.end = self.log.len();
            self.known.insert(key, below);
        }
        if self.log.values().len() > MOST_LOGGED || self.known.len() > MOST_KNOWN {
            self.abandon();
            self.known.clear();
            self.log.clear();
        }
    }

    /// Drops the unfinished nodes, some of whose solutions will not pass by.
    pub fn abandon(&mut self) {
        self.unfinished.clear();
    }

    #[inline]
    pub fn note(&mut self, solution: &[OptionId]) {
        if !self.unfinished.is_empty() {
            self.log.push(solution.iter().copied());
        }
        if self.lookups_left == 0 {
            self.rest_left -= 1;
            if self.rest_left == 0 {
                (self.lookups_left, self.rest_left) = (TRIAL_LOOKUPS, REST);
            }
        }
    }

    /// The log's solutions for the current open node, if it is known, with the depth at which their
    /// part of it starts. Otherwise the node's solutions are logged from here on.
    #[inline]
    pub fn look_up(&mut self, walk: &mut Walk) -> Option<(Range<usize>, usize)> {
        if self.lookups_left == 0 || walk.engine().live_count()? > MOST_LIVE {
            return None;
        }
        self.lookups_left -= 1;
        self.key.clear();
        self.key_maker.append(walk.engine(), &mut self.key);
        let Some(Below { solutions, depth }) = self.known.get(self.key.as_slice()).cloned() else {
            let below =
                Below { solutions: self.log.len()..self.log.len(), depth: walk.chosen().len() };
            self.unfinished.push(Unfinished {
                level: walk.level(),
                key: Key::from_slice(&self.key),
                below,
            });
            return None;
        };
        // Each solution stands for at least one node, which costs a few lookups.
        self.lookups_left = (self.lookups_left + 2 * (1 + solutions.len() as u64)).min(REST);
        Some((solutions, depth))
    }

    pub fn logged(&self, solution: usize) -> &[OptionId] {
        &self.log[solution]
    }
}
