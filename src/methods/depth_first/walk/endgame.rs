//! Hands the current open node of a walk to the endgame.

use super::Walk;
use crate::engine::Wanted;
use crate::heuristic::Consult;

impl Walk {
    /// Counts the solutions below the current open node in one go, if that is within reach.
    #[inline]
    pub fn try_endgame(&mut self, budget: u64) -> Option<u64> {
        let solutions = self.finish(Wanted::Count, budget)?;
        self.stats.solutions += solutions;
        Some(solutions)
    }

    /// Finds the solutions below the current open node in one go, for [`Self::next_listed`]. Tells
    /// whether that was within reach.
    #[inline]
    pub fn try_listing(&mut self, budget: u64) -> bool {
        let is_listed = self.finish(Wanted::Solutions, budget).is_some();
        self.listed_below = is_listed.then_some(self.chosen.len());
        is_listed
    }

    /// Makes the next listed solution the chosen options, and tells whether there was one.
    #[inline]
    pub fn next_listed(&mut self) -> bool {
        let Some(depth) = self.listed_below else { return false };
        let Some((kept, added)) = self.endgame.next_solution() else {
            self.listed_below = None;
            return false;
        };
        self.chosen.truncate(depth + kept);
        self.marked = self.marked.min(depth + kept);
        self.chosen.extend(added);
        self.stats.solutions += 1;
        true
    }

    #[inline]
    fn finish(&mut self, wanted: Wanted, budget: u64) -> Option<u64> {
        let is_allowed =
            self.consult == Consult::Never || self.yields_to_endgame || self.hands_over;
        if !is_allowed || self.pruner.is_some() || self.merges_helpers {
            return None;
        }
        let tally = self.endgame.finish(&self.matrix, &mut *self.engine, wanted, budget)?;
        self.stats.add_tree(self.chosen.len(), &tally.nodes_by_depth);
        self.stats.dead_ends += tally.dead_ends;
        Some(tally.solutions)
    }
}
