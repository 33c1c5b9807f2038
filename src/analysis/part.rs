//! Asks a solver whether some of the primary items can be covered, whatever becomes of the others.

use crate::engine::Residual;
use crate::model::{AnyPruner, Matrix};
use crate::runtime::budget::Deadline;
use crate::{ItemId, OptionId, Solver};

/// What all searches of one check share.
#[derive(Clone, Copy)]
pub(super) struct Inquiry<'a> {
    pub matrix: &'a Matrix,
    pub pruner: Option<&'a dyn AnyPruner>,
    pub deadline: &'a Deadline,
}

impl Inquiry<'_> {
    /// Node limits for rounds of searches, so that no hard question holds up the easy ones after it.
    pub fn rounds(self) -> impl Iterator<Item = u64> {
        crate::work::rising_limits(2000, 8).take_while(move |_| !self.deadline.has_passed())
    }

    /// A solver that gives up after `nodes` more than it takes to walk straight to a solution. The
    /// problem's pruner has its last word only if the part `is_whole`. The choice of each option is
    /// its id in the whole problem.
    pub fn solver(self, part: &Residual, is_whole: bool, nodes: u64) -> Solver<OptionId> {
        let straight = part.matrix.multiplicities().iter().map(|times| times.min().max(1) as u64);
        let straight = straight.fold(0, u64::saturating_add).min(part.options.len() as u64);
        let solver = Solver::of_residual(part).max_nodes(nodes.saturating_add(straight));
        let solver = self.in_time(solver.cancel_with(self.deadline.cancel.clone()));
        let Some(mut pruner) = self.pruner.map(|it| it.renumbered(&[], &part.options)) else {
            return solver;
        };
        pruner.is_whole = is_whole;
        solver.pruner(pruner)
    }

    /// Gives a solver the time that is left for its next search.
    pub fn in_time(self, solver: Solver<OptionId>) -> Solver<OptionId> {
        solver.timeout(self.deadline.remaining().unwrap_or(std::time::Duration::MAX))
    }
}

/// The problem of covering `items` with their options that pass `keep`. Other items keep only their
/// upper bounds, so a subset of a set that can be covered can be covered too.
pub(super) fn part(matrix: &Matrix, items: &[ItemId], keep: impl Fn(OptionId) -> bool) -> Residual {
    part_with(matrix, items, keep, |_| true)
}

/// The same, where only the other items that pass `counts` restrict anything.
pub(super) fn part_with(
    matrix: &Matrix,
    items: &[ItemId],
    keep: impl Fn(OptionId) -> bool,
    counts: impl Fn(ItemId) -> bool,
) -> Residual {
    let columns = items.iter().flat_map(|&item| matrix.column(item));
    let mut options: Vec<_> = columns.filter(|&option| keep(option)).collect();
    options.sort_unstable();
    options.dedup();
    let times = |item: ItemId| matrix.multiplicities()[item.index()];
    let mut seen: foldhash::HashSet<_> = items.iter().copied().collect();
    let others = options.iter().flat_map(|&option| matrix.primaries(option));
    let is_counted = |item| times(item).max() != 1 || matrix.is_weighted(item);
    let others = others.filter(|&item| is_counted(item) && counts(item) && seen.insert(item));
    let capped = others.map(|item| (item, (..=times(item).max()).into()));
    let primaries: Vec<_> = items.iter().map(|&item| (item, times(item))).chain(capped).collect();
    Residual::keeping(matrix, primaries, options, counts)
}
