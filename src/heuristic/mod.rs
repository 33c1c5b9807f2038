//! Rules for choosing the item to branch on.
//!
//! A heuristic changes how long a search takes and the order of its solutions, never which
//! solutions there are: it only scores items, and the solver branches on the lowest score.
//!
//! ```
//! use excover::heuristic::{Candidate, Heuristic};
//! use excover::{Builder, Solver};
//!
//! /// Fewest branches first, and the rightmost item on ties.
//! #[derive(Clone)]
//! struct Rightmost;
//!
//! impl Heuristic for Rightmost {
//!     fn score(&mut self, item: &Candidate) -> u64 {
//!         ((item.branches() as u64) << 32) | (u32::MAX as u64 - item.item().index() as u64)
//!     }
//! }
//!
//! let mut builder = Builder::new();
//! builder.primary([1, 2]);
//! for items in [vec![1], vec![2], vec![1, 2]] {
//!     builder.option((), items);
//! }
//! assert_eq!(Solver::new(&builder.build()?).heuristic(Rightmost).count()?, 2);
//! # Ok::<(), excover::Error>(())
//! ```

mod adaptive;
mod conflict_history;
mod context;
mod dom_wdeg;
mod failure_rate;
mod last_conflict;
mod leftmost;
mod mrv;
mod named;
mod per_item;
mod preferred;
mod random_mrv;
mod renumbered;

pub use adaptive::Adaptive;
pub use conflict_history::ConflictHistory;
pub use context::{Branches, Candidate, DeadEnd};
pub use dom_wdeg::DomWdeg;
pub use failure_rate::FailureRate;
pub use last_conflict::LastConflict;
pub use leftmost::Leftmost;
pub use mrv::Mrv;
pub use named::Named;
pub use preferred::Preferred;
pub use random_mrv::RandomMrv;

pub(crate) use named::Chooser;

/// Scores the items that a search could branch on.
///
/// Every query starts from a fresh clone, and so does every thread.
pub trait Heuristic: Clone + Send + Sync + 'static {
    /// The lowest score wins, and the leftmost item on ties.
    fn score(&mut self, item: &Candidate) -> u64;

    /// Which choices this heuristic wants to make. The fewer, the faster the engine runs.
    /// The answer may change during a search.
    fn consult(&self) -> Consult {
        Consult::Always
    }

    /// Whether the solver may finish small subtrees alone, by the fewest branches and without calling
    /// the hooks. Most nodes lie in them, so this is often several times faster, but the lower part
    /// of the tree is then not this heuristic's. It is asked once, before a search.
    fn allows_endgame(&self) -> bool {
        false
    }

    /// Called when the search branches on an item.
    fn on_branch(&mut self, _item: &Candidate) {}

    /// May change the order in which the options of that item are tried. Of an item with a
    /// multiplicity and over a thousand branches, it sees only the first 64 options at a time.
    fn order(&mut self, _item: &Candidate, _branches: &mut Branches<'_>) {}

    /// Called when an item can no longer be covered.
    fn on_dead_end(&mut self, _at: &DeadEnd) {}
}

/// Which choices the solver leaves to a [`Heuristic`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Consult {
    /// All of them: every open item is scored at every node.
    Always,
    /// The solver makes forced moves itself. When none is left, every open item is scored.
    OnBranches,
    /// The solver makes forced moves itself. Only the items with the fewest branches are scored.
    OnTies,
    /// None: the solver takes the leftmost item with the fewest branches. It may then finish small
    /// subproblems without calling the hooks.
    Never,
    /// As `Always`, from a heuristic whose scores are all the same. The solver need not ask for them.
    Leftmost,
}

/// The built-in heuristics that need no arguments but a seed, the default first.
///
/// ```
/// let names: Vec<_> = excover::heuristic::built_ins(0).iter().map(|h| h.name().to_owned()).collect();
/// assert!(names.contains(&"dom-wdeg".to_owned()));
/// ```
pub fn built_ins(seed: u64) -> Vec<Named> {
    vec![
        Named::new("adaptive", Adaptive::default()),
        Named::new("mrv", Mrv),
        Named::new("leftmost", Leftmost),
        Named::new("random", RandomMrv::new(seed)),
        Named::new("dom-wdeg", DomWdeg::default()),
        Named::new("failure-rate", FailureRate::default()),
        Named::new("last-conflict", LastConflict::default()),
        Named::new("conflict-history", ConflictHistory::default()),
    ]
}
