//! A user's own reasoning within the search.

use super::OptionId;
use std::fmt;
use std::sync::Arc;

/// A rule that the items cannot express, such as "the edges form a single loop".
///
/// The search shows it each option that it takes, assumed and forced ones included, and undoes them
/// in the opposite order. When the pruner rejects the options so far, the search turns back.
///
/// Its verdicts must depend only on the set of options that are taken, not on their order, and it
/// may reject a set only if it would accept no solution that contains it. Every query, and every
/// thread, starts from a fresh clone. A solver with a pruner uses neither the memo nor symmetry,
/// since those take subproblems that look alike to be the same. It does learn from conflicts, and
/// much more so if the pruner gives a [`reason`](Self::reason).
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

    /// Like [`take`](Self::take), for a test that is too dear to make after each option. It is
    /// asked once the forced moves are made.
    fn is_viable(&mut self) -> bool {
        true
    }

    /// Has the last word on options that cover the problem.
    fn accepts(&mut self) -> bool {
        true
    }

    /// Asked just after a rejection: some of the options so far, such that it would accept no
    /// solution that has them all. The fewer they are, the more the search learns.
    fn reason(&mut self) -> Option<Vec<OptionId>> {
        None
    }
}

/// A pruner behind a pointer, which keeps up with the chosen options.
pub(crate) trait AnyPruner: Send + Sync + 'static {
    /// Undoes all but the first `kept` options.
    fn rewind(&mut self, kept: usize);

    /// Shows the options that it has not seen yet. Tells whether it allows them all.
    fn allows(&mut self, chosen: &[OptionId], is_cover: bool) -> bool;

    /// See [`Pruner::reason`].
    fn reason(&mut self) -> Option<Vec<OptionId>>;

    fn boxed_clone(&self) -> Box<dyn AnyPruner>;
}

impl dyn AnyPruner {
    /// A pruner that allows what both allow.
    pub fn and(first: Option<&Self>, second: impl Pruner) -> Arc<Self> {
        let second = Follower::new(second);
        match first {
            None => Arc::new(second),
            Some(first) => {
                Arc::new(Both { pruners: [first.boxed_clone(), Box::new(second)], asked: 0 })
            }
        }
    }

    /// The pruner for what is left once `given` are taken, where option `k` stands for
    /// `originals[k]`. It does not see any further options.
    pub fn renumbered(&self, given: &[OptionId], originals: &[OptionId]) -> Renumbered {
        let numbers = originals.iter().enumerate().map(|(number, &it)| (it, OptionId::new(number)));
        Renumbered {
            inner: self.boxed_clone(),
            chosen: given.to_vec(),
            originals: originals.into(),
            numbers: Arc::new(numbers.collect()),
            is_whole: true,
        }
    }
}

impl Clone for Box<dyn AnyPruner> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

impl fmt::Debug for dyn AnyPruner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Pruner")
    }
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
        !self.has_rejected && self.pruner.is_viable() && (!is_cover || self.pruner.accepts())
    }

    fn reason(&mut self) -> Option<Vec<OptionId>> {
        self.pruner.reason()
    }

    fn boxed_clone(&self) -> Box<dyn AnyPruner> {
        Box::new(self.clone())
    }
}

#[derive(Clone)]
struct Both {
    pruners: [Box<dyn AnyPruner>; 2],
    /// The one that was asked last.
    asked: usize,
}

impl AnyPruner for Both {
    fn rewind(&mut self, kept: usize) {
        self.pruners.iter_mut().for_each(|pruner| pruner.rewind(kept));
    }

    fn allows(&mut self, chosen: &[OptionId], is_cover: bool) -> bool {
        (0..2).all(|asked| {
            self.asked = asked;
            self.pruners[asked].allows(chosen, is_cover)
        })
    }

    fn reason(&mut self) -> Option<Vec<OptionId>> {
        self.pruners[self.asked].reason()
    }

    fn boxed_clone(&self) -> Box<dyn AnyPruner> {
        Box::new(self.clone())
    }
}

/// A pruner that sees the options of another matrix under its own ids.
#[derive(Clone)]
pub(crate) struct Renumbered {
    inner: Box<dyn AnyPruner>,
    chosen: Vec<OptionId>,
    originals: Arc<[OptionId]>,
    numbers: Arc<foldhash::HashMap<OptionId, OptionId>>,
    /// Whether a cover of that matrix is one of the pruner's own.
    pub is_whole: bool,
}

impl Pruner for Renumbered {
    fn take(&mut self, option: OptionId) -> bool {
        self.chosen.extend(self.originals.get(option.index()));
        true
    }

    fn undo(&mut self, option: OptionId) {
        self.chosen.pop_if(|_| option.index() < self.originals.len());
        self.inner.rewind(self.chosen.len());
    }

    fn is_viable(&mut self) -> bool {
        self.inner.allows(&self.chosen, false)
    }

    fn accepts(&mut self) -> bool {
        !self.is_whole || self.inner.allows(&self.chosen, true)
    }

    fn reason(&mut self) -> Option<Vec<OptionId>> {
        Some(self.inner.reason()?.iter().filter_map(|it| self.numbers.get(it).copied()).collect())
    }
}
