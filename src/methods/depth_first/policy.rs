//! Decides at which nodes the memo is worth a lookup.
//!
//! It spends in two ways. All nodes near the root are looked up, because their trees are large and
//! their repeats far apart. Below, runs of neighbouring nodes are, which finds the repeats in a deep
//! search that never gets back up. Each way gets a share of the work, and half of what is saved.

use crate::tuning::memo::{DOMINANCE, KEY_WORD, LOOKUP, ONE_IN, REVIEW_EVERY, TRIAL_LOOKUPS};
use crate::work::{Account, Terms, Work};

pub(crate) struct Policy {
    pub lookup: Work,
    runs: Account,
    saved: Work,
    /// The work of the walk at its first node.
    began: Option<Work>,
    /// The open nodes at each level.
    visits: Vec<u64>,
    until_review: usize,
    /// Nodes above this level are always looked up.
    shallow_levels: usize,
}

impl Policy {
    pub fn new(key_words: usize) -> Self {
        let lookup = LOOKUP + KEY_WORD * key_words as Work;
        let terms = Terms { trial: TRIAL_LOOKUPS * lookup, one_in: ONE_IN, most: Work::MAX };
        let runs = Account::new(terms);
        Self {
            lookup,
            runs,
            saved: 0,
            began: None,
            visits: Vec::new(),
            until_review: 0,
            shallow_levels: 0,
        }
    }

    pub fn note_hit(&mut self, saved: Work) {
        self.saved = self.saved.wrapping_add(saved);
        self.runs.earn(saved / 2);
    }

    /// The work so far, had there been no memo. Only differences mean anything, as it may wrap.
    pub fn plain_work(&self, now: Work) -> Work {
        now.wrapping_add(self.saved)
    }

    /// Whether the memo can afford a lookup at a node of this level.
    #[inline]
    pub fn buy_lookup(&mut self, level: usize, now: Work) -> bool {
        self.began.get_or_insert(now);
        if self.visits.len() <= level {
            self.visits.resize(level + 1, 0);
        }
        self.visits[level] += 1;
        self.until_review = self.until_review.saturating_sub(1);
        if self.until_review == 0 {
            self.review(now);
        }
        let in_run = level >= self.shallow_levels && self.runs.allows(now);
        if in_run {
            self.runs.spend(self.lookup, now);
        }
        in_run || level < self.shallow_levels
    }

    fn since(&self, now: Work) -> Work {
        now.saturating_sub(self.began.unwrap_or(0))
    }

    fn review(&mut self, now: Work) {
        let (allowance, mut visits) =
            ((self.since(now) / ONE_IN + self.saved / 2) / self.lookup, 0);
        let affordable = |&&more: &&u64| {
            visits += more;
            visits <= allowance
        };
        self.shallow_levels = self.visits.iter().take_while(affordable).count();
        self.until_review = REVIEW_EVERY.max(self.visits.len());
    }

    pub fn gain(&self, now: Work) -> f64 {
        self.saved as f64 / self.since(now).max(1) as f64
    }

    /// Whether the memo should see the small trees too: at first, or if it saves a lot.
    pub fn dominates(&self, now: Work) -> bool {
        self.since(now) < TRIAL_LOOKUPS * self.lookup || self.saved / DOMINANCE > self.since(now)
    }
}
