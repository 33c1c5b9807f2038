//! The short nogoods that learners on several threads pass to one another.

use crate::model::{Lists, Literal};
use crate::tuning::learning::MOST_SHARED_LITERALS;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Default)]
struct Pool {
    clauses: Lists<Literal>,
    /// For each clause, its glue and the learner that it came from.
    origins: Vec<(u32, usize)>,
    /// The clauses that were dropped to make room.
    forgotten: usize,
    breaks_symmetry: bool,
}

/// One learner's access to a pool. All who share one must have the same encoding.
#[derive(Clone, Default)]
pub(crate) struct Exchange {
    pool: Arc<Mutex<Pool>>,
    pub(super) member: usize,
    read: usize,
}

impl Exchange {
    pub fn for_member(&self, member: usize) -> Self {
        Self { member, ..self.clone() }
    }

    fn lock(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.pool) > 1
    }

    /// Whether the clauses may rule out solutions that are images of others.
    pub(super) fn breaks_symmetry(&self) -> bool {
        self.lock().breaks_symmetry
    }

    pub(super) fn begin_breaking_symmetry(&self) {
        self.lock().breaks_symmetry = true;
    }

    pub(super) fn send(&self, clause: &[Literal], glue: u32) {
        let pool = &mut *self.lock();
        if pool.clauses.values().len() > MOST_SHARED_LITERALS {
            pool.forgotten += pool.origins.drain(..).len();
            pool.clauses.clear();
        }
        pool.clauses.push_slice(clause);
        pool.origins.push((glue, self.member));
    }

    /// The others' clauses since the last call, with their glue.
    pub(super) fn receive(&mut self) -> Vec<(Vec<Literal>, u32)> {
        let pool = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        let unread = self.read.saturating_sub(pool.forgotten)..pool.origins.len();
        self.read = pool.forgotten + pool.origins.len();
        let foreign = unread.filter(|&at| pool.origins[at].1 != self.member);
        foreign.map(|at| (pool.clauses[at].to_vec(), pool.origins[at].0)).collect()
    }
}
