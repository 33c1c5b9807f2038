//! Remembers the solutions of small subproblems, so that visiting can repeat them without a search.
//!
//! It starts only once solutions flow, and rests whenever its lookups stop paying.

use super::log::{Log, Successor};
use crate::model::{Lists, Matrix};
use crate::search::key::KeyMaker;
use crate::search::walk::Walk;
use foldhash::fast::FixedState;
use hashbrown::HashTable;
use std::hash::BuildHasher;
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

/// The solutions below a node, as a range of the log, and the options chosen above that node.
#[derive(Clone)]
pub(super) struct Below {
    pub solutions: Range<usize>,
    pub depth: usize,
}

/// A node that was searched, or still is.
struct Subproblem {
    hash: u64,
    level: u32,
    depth: u32,
    solutions: Range<u32>,
}

pub(super) struct Replay {
    key_maker: KeyMaker,
    key: Vec<u64>,
    subproblems: Vec<Subproblem>,
    /// One for each subproblem.
    keys: Lists<u64>,
    /// The places in `subproblems` of the finished ones, and of those on the walk's path.
    known: HashTable<u32>,
    unfinished: Vec<u32>,
    log: Log,
    lookups_left: u64,
    rest_left: u64,
}

impl Replay {
    /// Whether a visit that has found this many solutions is long enough to try replaying.
    pub fn is_due(found: u64) -> bool {
        found == FIRST_REST
    }

    pub fn new(matrix: &Matrix) -> Self {
        let (key, subproblems, keys, unfinished) = Default::default();
        Self {
            key_maker: KeyMaker::new(matrix),
            key,
            subproblems,
            keys,
            known: HashTable::with_capacity(MOST_KNOWN / 2),
            unfinished,
            // Unused room costs nothing, while growing would copy the log and touch fresh pages.
            log: Log::with_capacity(MOST_LOGGED),
            lookups_left: TRIAL_LOOKUPS,
            rest_left: REST,
        }
    }

    /// Finishes the nodes that the walk has left, now that it is at `level`.
    #[inline]
    pub fn arrive(&mut self, level: usize) {
        let subproblems = &mut self.subproblems;
        while let Some(place) =
            self.unfinished.pop_if(|place| subproblems[*place as usize].level as usize >= level)
        {
            subproblems[place as usize].solutions.end = self.log.len() as u32;
            let hash = |&place: &u32| subproblems[place as usize].hash;
            self.known.insert_unique(hash(&place), place, hash);
        }
        if self.log.options() > MOST_LOGGED || self.known.len() > MOST_KNOWN {
            self.forget();
        }
    }

    /// Starts afresh, as it must when some solutions of an unfinished node will not pass by.
    #[cold]
    pub fn forget(&mut self) {
        self.subproblems.clear();
        self.keys.clear();
        self.known.clear();
        self.unfinished.clear();
        self.log.clear();
    }

    #[inline]
    pub fn note(&mut self, solution: Successor<'_>) {
        if !self.unfinished.is_empty() {
            self.log.push(solution);
        }
        if self.lookups_left == 0 {
            self.rest_left -= 1;
            if self.rest_left == 0 {
                (self.lookups_left, self.rest_left) = (TRIAL_LOOKUPS, REST);
            }
        }
    }

    /// The logged solutions of the current open node, if it is known. Otherwise they are logged
    /// from here on.
    #[inline]
    pub fn look_up(&mut self, walk: &mut Walk) -> Option<Below> {
        if self.lookups_left == 0 || walk.engine().live_count()? > MOST_LIVE {
            return None;
        }
        self.lookups_left -= 1;
        let (level, depth) = (walk.level() as u32, walk.chosen().len() as u32);
        let key = self.key_maker.quick(walk.engine(), &mut self.key);
        let hash = FixedState::default().hash_one(key);
        let Some(&place) = self.known.find(hash, |&place| self.keys[place as usize] == *key) else {
            let logged = self.log.len() as u32;
            self.unfinished.push(self.subproblems.len() as u32);
            self.subproblems.push(Subproblem { hash, level, depth, solutions: logged..logged });
            self.keys.push_slice(key);
            return None;
        };
        let Subproblem { depth, solutions, .. } = &self.subproblems[place as usize];
        // Each solution stands for at least one node, which costs a few lookups.
        self.lookups_left = (self.lookups_left + 2 * (1 + solutions.len() as u64)).min(REST);
        Some(Below {
            solutions: solutions.start as usize..solutions.end as usize,
            depth: *depth as usize,
        })
    }

    pub fn log(&self) -> &Log {
        &self.log
    }
}
