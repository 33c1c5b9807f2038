//! Remembers the solutions of small subproblems, so that visiting can repeat them without a search.
//!
//! It starts only once solutions flow, and rests whenever its lookups stop paying.

use super::Change;
use super::log::{Below, Log};
use crate::methods::depth_first::key::KeyMaker;
use crate::methods::depth_first::walk::Walk;
use crate::model::{Lists, Matrix};
use crate::tuning::replay::{MOST_KNOWN, MOST_LIVE, MOST_LOGGED, TERMS};
use crate::work::Account;
use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use std::hash::BuildHasher;
use std::ops::ControlFlow;

/// A node that was searched, or still is.
struct Subproblem {
    hash: u64,
    is_finished: bool,
    below: Below,
}

/// A subproblem on the walk's path.
struct Unfinished {
    place: u32,
    level: u32,
}

pub(super) struct Replay {
    key_maker: KeyMaker,
    key: Vec<u64>,
    subproblems: Vec<Subproblem>,
    /// One for each subproblem.
    keys: Lists<u64>,
    /// The places in `subproblems`, by key.
    places: HashTable<u32>,
    unfinished: Vec<Unfinished>,
    log: Log,
    account: Account,
    /// The solutions that the search has found itself.
    searched: u64,
}

impl Replay {
    pub fn new(matrix: &Matrix) -> Self {
        let (key, subproblems, keys, unfinished) = Default::default();
        Self {
            key_maker: KeyMaker::new(matrix),
            key,
            subproblems,
            keys,
            places: HashTable::with_capacity(MOST_KNOWN / 2),
            unfinished,
            // Unused room costs nothing, while growing would copy the log and touch fresh pages.
            log: Log::with_capacity(MOST_LOGGED),
            account: Account::new(TERMS),
            searched: 0,
        }
    }

    /// Finishes the nodes that the walk has left, now that it is at `level`.
    #[inline]
    pub fn arrive(&mut self, level: usize) {
        while let Some(left) = self.unfinished.pop_if(|node| node.level as usize >= level) {
            let subproblem = &mut self.subproblems[left.place as usize];
            (subproblem.is_finished, subproblem.below.solutions.end) = (true, self.log.solutions());
        }
        let known = self.subproblems.len() - self.unfinished.len();
        if self.log.size() > MOST_LOGGED || known > MOST_KNOWN {
            self.forget();
        }
    }

    /// Starts afresh, as it must for a new task, and when some solutions of an unfinished node will
    /// not pass by.
    #[cold]
    pub fn forget(&mut self) {
        self.subproblems.clear();
        self.keys.clear();
        self.places.clear();
        self.unfinished.clear();
        self.log.cut(0);
    }

    /// Takes note of a solution that the search has found.
    #[inline]
    pub fn note(&mut self, solution: Change<'_>) {
        if !self.unfinished.is_empty() {
            self.log.push(solution);
        }
        self.searched += 1;
    }

    /// The logged solutions of the current open node, if it is known. Otherwise they are logged
    /// from here on.
    #[inline]
    pub fn look_up(&mut self, walk: &mut Walk) -> Option<Below> {
        if !self.account.allows(self.searched) || walk.engine().live_count()? > MOST_LIVE {
            return None;
        }
        self.account.spend(1, self.searched);
        let (level, depth) = (walk.level() as u32, walk.chosen().len() as u32);
        let key = self.key_maker.quick(walk.engine(), &mut self.key);
        let hash = FixedState::default().hash_one(key);
        let Self { subproblems, keys, .. } = self;
        let (place, logged) = (subproblems.len() as u32, self.log.solutions());
        let has_key = |&place: &u32| keys[place as usize] == *key;
        match self.places.entry(hash, has_key, |&place| subproblems[place as usize].hash) {
            Entry::Vacant(vacant) => _ = vacant.insert(place),
            Entry::Occupied(known) => {
                // A node has its parent's key if the branch only closed an item without options.
                let Subproblem { is_finished, below, .. } = &subproblems[*known.get() as usize];
                if *is_finished {
                    // Each solution stands for at least one node, which costs a few lookups.
                    self.account.earn(2 * (1 + below.solutions.len() as u64));
                    return Some(below.clone());
                }
            }
        }
        let below = Below { solutions: logged..logged, depth };
        subproblems.push(Subproblem { hash, is_finished: false, below });
        keys.push_slice(key);
        self.unfinished.push(Unfinished { place, level });
        None
    }

    /// Hands over logged solutions, of which there must be one, as if they lay below `path`.
    #[inline]
    pub fn repeat(
        &mut self,
        below: Below,
        path: Change<'_>,
        accept: impl FnMut(Change<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let end = self.log.solutions();
        self.log.repeat(below, path);
        let flow = self.log.since(end).try_for_each(accept);
        if self.unfinished.is_empty() {
            self.log.cut(end);
        }
        flow
    }
}
