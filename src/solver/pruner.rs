//! A user's own reasoning within the search.

use crate::model::OptionId;

/// A rule that the items cannot express, such as "the edges form a single loop".
///
/// The search shows it each option that it takes, assumed and forced ones included, and undoes them
/// in the opposite order. When the pruner rejects the options so far, the search turns back.
///
/// Its verdicts must depend only on the set of options that are taken, not on their order, and it
/// may reject a set only if it would accept no solution that contains it. Every query, and every
/// thread, starts from a fresh clone. A solver with a pruner searches depth-first, and uses neither
/// the memo nor symmetry, since those take subproblems that look alike to be the same.
///
/// ```
/// use excover::{Builder, OptionId, Pruner, Solver};
///
/// /// Three dice that show at most 5 together.
/// #[derive(Clone)]
/// struct Low(usize);
///
/// impl Pruner for Low {
///     fn take(&mut self, option: OptionId) -> bool {
///         self.0 += option.index() % 6 + 1;
///         self.0 <= 5
///     }
///
///     fn undo(&mut self, option: OptionId) {
///         self.0 -= option.index() % 6 + 1;
///     }
/// }
///
/// let mut builder = Builder::new();
/// builder.primary(0..3);
/// (0..18).for_each(|face| _ = builder.option((), [face / 6]));
/// assert_eq!(Solver::new(&builder.build()?).pruner(Low(0)).count()?, 10);
/// # Ok::<(), excover::Error>(())
/// ```
pub trait Pruner: Clone + Send + Sync + 'static {
    /// Sees one more option, and tells whether the options so far may lead to a solution.
    fn take(&mut self, option: OptionId) -> bool;

    /// Forgets the latest option that it has seen, also if it rejected it.
    fn undo(&mut self, option: OptionId);

    /// Has the last word on options that cover the problem.
    fn accepts(&mut self) -> bool {
        true
    }
}

/// A pruner behind a pointer, which keeps up with the chosen options.
pub(crate) trait AnyPruner: Send + Sync {
    /// Undoes all but the first `kept` options.
    fn rewind(&mut self, kept: usize);

    /// Shows the options that it has not seen yet. Tells whether it allows them all.
    fn allows(&mut self, chosen: &[OptionId], is_cover: bool) -> bool;

    fn boxed_clone(&self) -> Box<dyn AnyPruner>;
}

#[derive(Clone)]
pub(crate) struct Follower<P> {
    pruner: P,
    seen: Vec<OptionId>,
    /// Whether it rejected the last of those.
    has_rejected: bool,
}

impl<P> Follower<P> {
    pub fn new(pruner: P) -> Self {
        Self { pruner, seen: Vec::new(), has_rejected: false }
    }
}

impl<P: Pruner> AnyPruner for Follower<P> {
    fn rewind(&mut self, kept: usize) {
        for option in self.seen.drain(kept.min(self.seen.len())..).rev() {
            self.pruner.undo(option);
            self.has_rejected = false;
        }
    }

    fn allows(&mut self, chosen: &[OptionId], is_cover: bool) -> bool {
        while let Some(&option) = chosen.get(self.seen.len()).filter(|_| !self.has_rejected) {
            self.seen.push(option);
            self.has_rejected = !self.pruner.take(option);
        }
        !self.has_rejected && (!is_cover || self.pruner.accepts())
    }

    fn boxed_clone(&self) -> Box<dyn AnyPruner> {
        Box::new(self.clone())
    }
}
