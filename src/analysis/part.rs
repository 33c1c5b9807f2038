//! Asks a solver whether some of the primary items can be covered, whatever becomes of the others.

use crate::engine::Residual;
use crate::model::{AnyPruner, Matrix};
use crate::runtime::budget::Deadline;
use crate::{ItemId, OptionId, Solution, Solver};

/// The answer of a search that may have run out of nodes or time.
pub(super) enum Answer {
    /// The choice of each option is its id in the whole problem.
    Covered(Solution<OptionId>),
    Impossible,
    Unknown,
}

/// Node limits for rounds of searches, so that no hard question holds up the easy ones after it.
pub(super) fn rounds(deadline: &Deadline) -> impl Iterator<Item = u64> {
    crate::work::rising_limits(2000, 8).take_while(move |_| !deadline.has_passed())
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

/// A solver that gives up after `nodes` more than it takes to walk straight to a solution. The
/// problem's pruner has its last word only if the part `is_whole`.
pub(super) fn solver(
    part: &Residual,
    pruner: Option<&dyn AnyPruner>,
    is_whole: bool,
    nodes: u64,
) -> Solver<OptionId> {
    let straight = part.matrix.multiplicities().iter().map(|times| times.min().max(1) as u64);
    let straight = straight.fold(0, u64::saturating_add).min(part.options.len() as u64);
    let solver = Solver::of_residual(part).max_nodes(nodes.saturating_add(straight));
    let Some(mut pruner) = pruner.map(|it| it.renumbered(&[], &part.options)) else {
        return solver;
    };
    pruner.is_whole = is_whole;
    solver.pruner(pruner)
}

/// Looks for one solution, and hands the solver back for the next question.
pub(super) fn ask(solver: Solver<OptionId>, deadline: &Deadline) -> (Answer, Solver<OptionId>) {
    let time = deadline.remaining().unwrap_or(std::time::Duration::MAX);
    let mut solver = solver.timeout(time).cancel_with(deadline.cancel.clone());
    let answer = match solver.find_first() {
        Ok(Some(solution)) => Answer::Covered(solution),
        Ok(None) => Answer::Impossible,
        Err(_) => Answer::Unknown,
    };
    (answer, solver)
}
