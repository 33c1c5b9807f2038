//! Decides when the memo and the search for components are worth their cost.
//!
//! Each may spend a small share of the search's effort, plus whatever it has saved. Effort is
//! counted, not timed, so a run on one thread repeats exactly. Its unit is a node of the endgame.

/// A node outside the endgame.
const WALK_NODE: f64 = 12.0;

/// A lookup and the store that follows it, without the making of the key.
const LOOKUP: f64 = 30.0;

/// How many lookups the memo gets to show what it can do.
const TRIAL_LOOKUPS: f64 = 1000.0;

const MEMO_SHARE: f64 = 0.03;
const COMPONENT_SHARE: f64 = 0.015;

/// Once the memo saves this many times the real effort, it beats the endgame on small trees too.
const DOMINANCE: f64 = 16.0;

pub(super) struct Ledger {
    lookup_cost: f64,
    nodes: u64,
    endgame_nodes: u64,
    saved: f64,
    spent_on_lookups: f64,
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
            spent_on_lookups: 0.0,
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

    /// Pays for a lookup, if the memo can afford one.
    pub fn buy_lookup(&mut self) -> bool {
        let earned = TRIAL_LOOKUPS * self.lookup_cost + MEMO_SHARE * self.effort() + self.saved;
        let affordable = self.spent_on_lookups < earned;
        if affordable {
            self.spent_on_lookups += self.lookup_cost;
        }
        affordable
    }

    pub fn memo_dominates(&self) -> bool {
        self.saved > DOMINANCE * self.effort()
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
