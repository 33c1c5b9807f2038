//! Asks a solver whether some of the primary items can be covered, whatever becomes of the others.

use super::budget::Deadline;
use super::deduce::Deductions;
use crate::model::Slot;
use crate::{Builder, ItemId, OptionId, Problem, Solution, Solver};

/// The answer of a search that may have run out of nodes or time.
pub(super) enum Answer {
    Covered(Solution<OptionId>),
    Impossible,
    Unknown,
}

/// The problem of covering a set of primary items. Other items keep only their upper bounds, so a
/// subset of a set that can be covered can be covered too.
pub(super) struct Part {
    /// The choice of each option is its id in the whole problem.
    pub problem: Problem<ItemId, OptionId>,
}

impl Part {
    /// Takes the options that contain one of `items` and pass `keep`.
    pub fn new(known: &Deductions<'_>, items: &[ItemId], keep: impl Fn(OptionId) -> bool) -> Self {
        let matrix = known.matrix;
        let mut options: Vec<OptionId> = (items.iter().flat_map(|&item| known.column(item)))
            .filter(|&option| keep(option))
            .collect();
        options.sort_unstable();
        options.dedup();

        let mut builder = Builder::new();
        for &item in items {
            builder.primary([item]).times(matrix.multiplicities()[item.index()]);
        }
        let mut declared = items.len();
        let mut entries: Vec<(Slot, _)> = Vec::new();
        for id in options {
            for &entry in matrix.row(id) {
                let item = matrix.item(entry);
                let Some(slot) = builder.slot_for(item) else { break };
                if slot.index() == declared {
                    declared += 1;
                    let max = matrix.multiplicities().get(item.index()).map(|times| times.max());
                    builder.declare(slot, max.filter(|&max| max != 1).map(|max| (..=max).into()));
                }
                let color = matrix.color(entry).map(|it| builder.color_named(&it.0.to_string()));
                entries.push((slot, color));
            }
            let mut option = builder.option(id, []);
            entries.drain(..).for_each(|(slot, color)| option.entry(slot, color));
        }
        Self { problem: builder.build().expect("a part of a valid problem is valid") }
    }

    /// A solver that gives up after `nodes` more than it takes to walk straight to a solution.
    pub fn solver(&self, nodes: u64) -> Solver<OptionId> {
        let matrix = self.problem.matrix();
        let straight = matrix.multiplicities().iter().map(|times| times.min().max(1) as u64);
        let straight = straight.fold(0, u64::saturating_add);
        Solver::new(&self.problem).max_nodes(nodes.saturating_add(straight))
    }
}

/// Looks for one solution, and hands the solver back for the next question.
pub(super) fn ask(solver: Solver<OptionId>, deadline: Deadline) -> (Answer, Solver<OptionId>) {
    let mut solver = match deadline.remaining() {
        Some(time) => solver.timeout(time),
        None => solver,
    };
    let answer = match solver.first() {
        Ok(Some(solution)) => Answer::Covered(solution),
        Ok(None) => Answer::Impossible,
        Err(_) => Answer::Unknown,
    };
    (answer, solver)
}
