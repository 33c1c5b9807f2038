//! Finds a solution of each independent component apart, or a component that has none.

use crate::engine::Residual;
use crate::model::{Matrix, OptionId};
use crate::presolve::Component;
use crate::runtime::method::{Finding, Method, Turn};
use crate::runtime::scheduler::Scheduler;
use std::collections::VecDeque;
use std::sync::Arc;

type NewScheduler = Box<dyn Fn(&Arc<Matrix>) -> Scheduler + Send>;

pub(crate) struct Apart {
    matrix: Arc<Matrix>,
    new_scheduler: NewScheduler,
    /// The components that have had no turn yet, the smallest last, and those that need more.
    untried: Vec<Component>,
    unsolved: VecDeque<(Residual, Scheduler)>,
    solution: Vec<OptionId>,
}

impl Apart {
    /// Each item that needs an option must be in one of the components, which come smallest first.
    pub fn new(
        matrix: &Arc<Matrix>,
        mut untried: Vec<Component>,
        new_scheduler: NewScheduler,
    ) -> Self {
        untried.reverse();
        let (unsolved, solution) = Default::default();
        Self { matrix: matrix.clone(), new_scheduler, untried, unsolved, solution }
    }

    fn next_component(&mut self) -> Option<(Residual, Scheduler)> {
        let Some(component) = self.untried.pop() else { return self.unsolved.pop_front() };
        let residual = Residual::of_component(&self.matrix, &component.items, component.options);
        let scheduler = (self.new_scheduler)(&residual.matrix);
        Some((residual, scheduler))
    }
}

impl Method for Apart {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        while turn.work_left() > 0 {
            let Some((residual, scheduler)) = self.next_component() else { return Finding::GaveUp };
            match scheduler.run(turn) {
                Finding::Nothing => self.unsolved.push_back((residual, scheduler)),
                Finding::Solution(part) => {
                    self.solution.extend(residual.originals(&part));
                    if self.untried.is_empty() && self.unsolved.is_empty() {
                        return Finding::Solution(std::mem::take(&mut self.solution));
                    }
                }
                end @ (Finding::Exhausted | Finding::GaveUp) => return end,
            }
        }
        Finding::Nothing
    }
}
