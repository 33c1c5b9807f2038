//! Decides when the memo and the search for components are worth their cost.
//!
//! Each may spend a small share of the search's effort, plus whatever it has saved. Effort is
//! counted, not timed, so a run on one thread repeats exactly. Its unit is a node of the endgame.

/// A node outside the endgame.
const WALK_NODE: f64 = 12.0;

/// A lookup and the store that follows it, without the making of the key.
const LOOKUP: f64 = 30.0;

/// How many lookups the memo gets to show what it can do.
const TRIAL_LOOKUPS: u64 = 1000;
const SHORTEST_RUN: u64 = 500;
const REVIEW_EVERY: usize = 128;

const MEMO_SHARE: f64 = 0.02;
const COMPONENT_SHARE: f64 = 0.015;

/// Once the memo saves this many times the real effort, it beats the endgame on small trees too.
const DOMINANCE: f64 = 8.0;

pub(super) struct Ledger {
    lookup_cost: f64,
    nodes: u64,
    endgame_nodes: u64,
    saved: f64,
    /// The open nodes at each level.
    visits: Vec<u64>,
    until_review: usize,
    /// Nodes above this level are always looked up.
    shallow_levels: usize,
    /// The lookups granted for runs since the trial, and those not yet used.
    granted: u64,
    run_left: u64,
    /// The effort at which components are next looked for.
    split_at: f64,
}

impl Ledger {
    pub fn new(key_words: usize) -> Self {
        let lookup_cost = LOOKUP + key_words as f64 / 4.0;
        Self {
            lookup_cost,
            nodes: 0,
            endgame_nodes: 0,
            saved: 0.0,
            visits: Vec::new(),
            until_review: 0,
            shallow_levels: 0,
            granted: 0,
            run_left: TRIAL_LOOKUPS,
            split_at: 0.0,
        }
    }

    pub fn note_nodes(&mut self, nodes: u64) {
        self.nodes = nodes;
    }

    pub fn note_endgame(&mut self, nodes: u64) {
        self.endgame_nodes += nodes;
        self.nodes += nodes;
    }

    pub fn note_hit(&mut self, effort: u32) {
        self.saved += f64::from(effort);
    }

    fn effort(&self) -> f64 {
        (self.nodes - self.endgame_nodes) as f64 * WALK_NODE + self.endgame_nodes as f64
    }

    /// The effort so far, had there been no memo.
    pub fn plain_effort(&self) -> f64 {
        self.effort() + self.saved
    }

    /// The lookups that each of the two ways of spending can afford by now.
    fn allowance(&self) -> f64 {
        (MEMO_SHARE * self.effort() + self.saved / 2.0) / self.lookup_cost
    }

    /// Whether the memo can afford a lookup at a node of this level.
    ///
    /// It spends in two ways. All nodes near the root are looked up, because their trees are large
    /// and their repeats far apart. Below, runs of neighbouring nodes are, which finds the repeats
    /// in a deep search that never gets back up.
    #[inline]
    pub fn buy_lookup(&mut self, level: usize) -> bool {
        if self.visits.len() <= level {
            self.visits.resize(level + 1, 0);
        }
        self.visits[level] += 1;
        self.until_review = self.until_review.saturating_sub(1);
        if self.until_review == 0 {
            self.review();
        }
        let in_run = level >= self.shallow_levels && self.run_left > 0;
        self.run_left -= u64::from(in_run);
        in_run || level < self.shallow_levels
    }

    fn review(&mut self) {
        let (allowance, mut visits) = (self.allowance(), 0);
        let affordable = |&&more: &&u64| {
            visits += more;
            visits as f64 <= allowance
        };
        self.shallow_levels = self.visits.iter().take_while(affordable).count();
        let due = (allowance as u64).saturating_sub(self.granted);
        if due >= SHORTEST_RUN {
            self.granted += due;
            self.run_left = self.run_left.saturating_add(due);
        }
        self.until_review = REVIEW_EVERY.max(self.visits.len());
    }

    /// Whether the memo should see the small trees too: during its trial, or if it saves a lot.
    pub fn memo_dominates(&self) -> bool {
        (self.granted == 0 && self.run_left > 0) || self.saved > DOMINANCE * self.effort()
    }

    pub fn split_is_due(&self) -> bool {
        self.effort() >= self.split_at
    }

    /// Notes a search for components that read so many entries and gained nothing.
    pub fn note_vain_split(&mut self, entries: usize) {
        self.split_at = self.effort() + (LOOKUP + entries as f64) / COMPONENT_SHARE;
    }

    pub fn split_soon(&mut self) {
        self.split_at = 0.0;
    }
}
