//! Finds a solution of each independent component apart, or a component that has none.

use crate::engine::Residual;
use crate::model::OptionId;
use crate::presolve::Component;
use crate::runtime::finders;
use crate::runtime::method::{Finding, Method, Turn};
use crate::runtime::scheduler::Scheduler;
use crate::runtime::setup::Setup;
use std::collections::VecDeque;

pub(crate) struct ByComponent {
    setup: Setup,
    /// The components that have had no turn yet, the smallest last, and those that need more.
    untried: Vec<Component>,
    unsolved: VecDeque<(Residual, Scheduler)>,
    solution: Vec<OptionId>,
}

impl ByComponent {
    /// Each item that needs an option must be in one of the components, which come smallest first.
    pub fn new(setup: Setup, mut untried: Vec<Component>) -> Self {
        untried.reverse();
        Self { setup, untried, unsolved: VecDeque::new(), solution: Vec::new() }
    }

    fn next_component(&mut self) -> Option<(Residual, Scheduler)> {
        let Some(Component { items, options }) = self.untried.pop() else {
            return self.unsolved.pop_front();
        };
        let residual = Residual::of_component(&self.setup.matrix, &items, options);
        let finders = finders::of_component(&self.setup.for_residual(&residual));
        Some((residual, finders))
    }
}

impl Method for ByComponent {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        while turn.work_left() > 0 {
            let Some((residual, mut finders)) = self.next_component() else {
                return Finding::GaveUp;
            };
            match finders.run(turn) {
                Finding::Nothing => self.unsolved.push_back((residual, finders)),
                Finding::Solution(part) => {
                    self.solution.extend(residual.originals(&part));
                    if self.untried.is_empty() && self.unsolved.is_empty() {
                        return Finding::Solution(std::mem::take(&mut self.solution));
                    }
                }
                // An argument names the items of its component alone.
                Finding::Exhausted | Finding::Refuted(_) => return Finding::Exhausted,
                Finding::GaveUp | Finding::Handover(_) => return Finding::GaveUp,
            }
        }
        Finding::Nothing
    }
}
