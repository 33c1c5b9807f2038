//! Heuristics behind a pointer, so that the search is compiled once for all of them.

use super::renumbered::Renumbered;
use super::{Branches, Candidate, Consult, DeadEnd, Heuristic};
use crate::engine::OpenItem;
use crate::model::{ItemId, OptionId};
use std::fmt;

/// The object-safe side of [`Heuristic`]. It scores a whole node in one call.
pub(crate) trait Chooser: Send + Sync {
    fn choose(&mut self, items: &[OpenItem], depth: u32) -> Option<Candidate>;
    fn score_one(&mut self, item: &Candidate) -> u64;
    fn wants(&self) -> Consult;
    fn hands_over(&self) -> bool;
    fn branched(&mut self, item: &Candidate);
    fn arrange(&mut self, item: &Candidate, branches: &mut Branches<'_>);
    fn failed(&mut self, at: &DeadEnd);
    fn boxed_clone(&self) -> Box<dyn Chooser>;
}

impl<H: Heuristic> Chooser for H {
    fn choose(&mut self, items: &[OpenItem], depth: u32) -> Option<Candidate> {
        let candidate =
            |&OpenItem { item, branches }: &OpenItem| Candidate { item, branches, depth };
        let (mut best, mut lowest) = (0, u64::MAX);
        for (place, item) in items.iter().enumerate() {
            let score = self.score(&candidate(item));
            best = std::hint::select_unpredictable(score < lowest, place, best);
            lowest = lowest.min(score);
        }
        items.get(best).map(candidate)
    }

    fn score_one(&mut self, item: &Candidate) -> u64 {
        self.score(item)
    }

    fn wants(&self) -> Consult {
        self.consult()
    }

    fn hands_over(&self) -> bool {
        self.allows_endgame()
    }

    fn branched(&mut self, item: &Candidate) {
        self.on_branch(item);
    }

    fn arrange(&mut self, item: &Candidate, branches: &mut Branches<'_>) {
        self.order(item, branches);
    }

    fn failed(&mut self, at: &DeadEnd) {
        self.on_dead_end(at);
    }

    fn boxed_clone(&self) -> Box<dyn Chooser> {
        Box::new(self.clone())
    }
}

impl dyn Chooser {
    /// Boxes a heuristic, unwrapping a [`Named`] so that it costs no second indirection.
    pub(crate) fn boxed(heuristic: impl Heuristic) -> Box<Self> {
        match (&heuristic as &dyn std::any::Any).downcast_ref::<Named>() {
            Some(named) => named.chooser.boxed_clone(),
            None => Box::new(heuristic),
        }
    }
}

/// Any heuristic under a name, for lists of heuristics and for choosing one at run time.
///
/// ```
/// use excover::heuristic::{Leftmost, Mrv, Named};
///
/// let both = [Named::new("left", Leftmost), Named::new("fewest", Mrv)];
/// assert_eq!(both[1].name(), "fewest");
/// ```
pub struct Named {
    name: String,
    chooser: Box<dyn Chooser>,
}

impl Named {
    /// Gives `heuristic` a name.
    pub fn new(name: impl Into<String>, heuristic: impl Heuristic) -> Self {
        Self { name: name.into(), chooser: <dyn Chooser>::boxed(heuristic) }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// This heuristic for a permuted problem, whose items and options had these ids before.
    pub(crate) fn renumbered(&self, items: &[ItemId], options: &[OptionId]) -> Self {
        let chooser = Box::new(Renumbered::new(self.chooser.boxed_clone(), items, options));
        Self { name: self.name.clone(), chooser }
    }
}

impl Clone for Named {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), chooser: self.chooser.boxed_clone() }
    }
}

impl fmt::Debug for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Named").field(&self.name).finish()
    }
}

impl Heuristic for Named {
    fn score(&mut self, item: &Candidate) -> u64 {
        self.chooser.score_one(item)
    }

    fn consult(&self) -> Consult {
        self.chooser.wants()
    }

    fn allows_endgame(&self) -> bool {
        self.chooser.hands_over()
    }

    fn on_branch(&mut self, item: &Candidate) {
        self.chooser.branched(item);
    }

    fn order(&mut self, item: &Candidate, branches: &mut Branches<'_>) {
        self.chooser.arrange(item, branches);
    }

    fn on_dead_end(&mut self, at: &DeadEnd) {
        self.chooser.failed(at);
    }
}
