//! A solution as its difference from the one before.

use crate::model::OptionId;

/// What turns one solution into the next, in [`Solver::visit_changes`](crate::Solver::visit_changes).
///
/// Think of a solution as a stack of options: cut it down to [`kept`](Self::kept) options, and push
/// the [`added`](Self::added) ones. An option may be cut and pushed again.
#[derive(Clone, Copy, Debug)]
pub struct Change<'a> {
    pub(super) kept: usize,
    pub(super) added: &'a [OptionId],
}

impl<'a> Change<'a> {
    pub(super) fn whole(solution: &'a [OptionId]) -> Self {
        Self { kept: 0, added: solution }
    }

    /// How many options, from the first on, stay as they were. It is 0 for the first solution.
    #[inline]
    pub fn kept(&self) -> usize {
        self.kept
    }

    /// The options that follow those.
    #[inline]
    pub fn added(&self) -> &'a [OptionId] {
        self.added
    }
}
