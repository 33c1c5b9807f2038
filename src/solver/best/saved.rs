//! A plan as a checkpoint holds it, in the ids of the whole problem.

use super::component::Component;
use super::division::Plan;
use crate::model::OptionId;
use crate::runtime::task::{Step, Task};
use crate::store::checkpoint::{Optimizing, SavedComponent};

/// Renames the options of a task. A step that has no new name is dropped, which can only add to the
/// task, and finding a solution twice does no harm.
fn renamed(task: &Task, name: impl Fn(OptionId) -> Option<OptionId>) -> Task {
    let rename = |step: &Step| {
        let option = name(step.option())?;
        Some(match *step {
            Step::Take(_) => Step::Take(option),
            Step::Skip(_) => Step::Skip(option),
            Step::Try(_, share) => Step::Try(option, share),
        })
    };
    Task { steps: task.steps.iter().filter_map(rename).collect(), ..task.clone() }
}

fn tasks(component: &Component) -> Vec<Task> {
    component.tasks().iter().map(|task| renamed(task, |it| Some(component.global(it)))).collect()
}

fn resume(component: &mut Component, tasks: &[Task], cheapest: &[Vec<OptionId>]) {
    for solution in cheapest {
        let options: Vec<_> = solution.iter().filter_map(|&it| component.local(it)).collect();
        component.incumbents().offer(&options);
    }
    let tasks = tasks.iter().map(|task| renamed(task, |it| component.local(it))).collect();
    component.resume(tasks);
}

impl Plan {
    pub(super) fn save(&self) -> Optimizing {
        if self.components.len() <= 1 {
            let tasks = self.components.iter().flat_map(tasks).collect();
            let cheapest = self.solutions(usize::MAX).collect();
            return Optimizing { tasks, cheapest, components: Vec::new() };
        }
        let save = |component: &Component| {
            let global =
                |(_, it): (_, Vec<_>)| it.into_iter().map(|it| component.global(it)).collect();
            let cheapest = component.incumbents().cheapest(usize::MAX).into_iter().map(global);
            SavedComponent {
                first_option: component.options[0],
                tasks: tasks(component),
                cheapest: cheapest.collect(),
            }
        };
        Optimizing {
            components: self.components.iter().map(save).collect(),
            ..Optimizing::default()
        }
    }

    /// Goes on from a checkpoint. A component that it does not have starts afresh.
    pub(super) fn resume(&mut self, saved: &Optimizing) {
        if let ([whole], []) = (&mut self.components[..], &saved.components[..]) {
            return resume(whole, &saved.tasks, &saved.cheapest);
        }
        let by_first: foldhash::HashMap<_, _> =
            saved.components.iter().map(|it| (it.first_option, it)).collect();
        for component in &mut self.components {
            if let Some(saved) = by_first.get(&component.options[0]) {
                resume(component, &saved.tasks, &saved.cheapest);
            }
        }
    }
}
