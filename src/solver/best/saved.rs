//! A division as a checkpoint holds it, in the ids of the whole problem.

use super::component::Component;
use super::division::Division;
use crate::model::OptionId;
use crate::runtime::task::{Step, Task};
use crate::solver::query::Query;
use crate::store::checkpoint::{Saved, SavedComponent};

/// A task in other names, or a larger one: finding a solution twice does no harm. An option without
/// a new name is either `forced` or in no solution.
fn renamed(
    task: &Task,
    name: impl Fn(OptionId) -> Option<OptionId>,
    forced: &foldhash::HashSet<OptionId>,
) -> Task {
    let mut renamed = Task { steps: Vec::new(), ..task.clone() };
    for &step in &task.steps {
        match (step, name(step.option())) {
            (Step::Take(_), Some(option)) => renamed.steps.push(Step::Take(option)),
            (Step::Skip(_), Some(option)) => renamed.steps.push(Step::Skip(option)),
            (Step::Try(_, share), Some(option)) => renamed.steps.push(Step::Try(option, share)),
            // Only its other branch is left, to which the rest of the path does not apply.
            (Step::Try(option, share), None) if !forced.contains(&option) => {
                return Task { share, ..renamed };
            }
            (_, None) => {}
        }
    }
    renamed
}

fn tasks(component: &Component) -> Vec<Task> {
    let global = |task| renamed(task, |it| Some(component.global(it)), &Default::default());
    component.tasks().iter().map(global).collect()
}

impl Division {
    /// The division that the plan allows, as far as a checkpoint has brought it. `None` if the forced
    /// moves show that there is no solution.
    pub(super) fn resumed(
        query: &mut Query<'_>,
        wanted: usize,
        saved: Option<Saved>,
    ) -> Option<Self> {
        let divides = query.plan.divides;
        let Some(mut saved) = saved else {
            return if divides {
                Self::new(query, wanted, true)
            } else {
                Some(Self::whole(query, wanted))
            };
        };
        if !saved.components.is_empty() {
            let mut division = Self::new(query, wanted, true)?;
            division.resume(&saved);
            if divides {
                return Some(division);
            }
            // A cheaper solution differs from these in some component, and so lies in one of its tasks.
            saved = division.save_as_whole();
        }
        let mut division =
            if divides { Self::new(query, wanted, false)? } else { Self::whole(query, wanted) };
        division.resume(&saved);
        Some(division)
    }

    fn save_as_whole(&self) -> Saved {
        let tasks = self.components.iter().flat_map(tasks).collect();
        Saved { tasks, cheapest: self.solutions(self.wanted).collect(), ..Saved::default() }
    }

    pub(super) fn save(&self) -> Saved {
        if self.components.len() <= 1 {
            return self.save_as_whole();
        }
        let save = |component: &Component| {
            let global =
                |(_, it): (_, Vec<_>)| it.into_iter().map(|it| component.global(it)).collect();
            let cheapest = component.incumbents.cheapest(usize::MAX).into_iter().map(global);
            SavedComponent {
                first_option: component.options[0],
                tasks: tasks(component),
                cheapest: cheapest.collect(),
            }
        };
        Saved { components: self.components.iter().map(save).collect(), ..Saved::default() }
    }

    /// A component that the checkpoint does not have starts afresh.
    fn resume(&mut self, saved: &Saved) {
        let forced = self.forced.iter().copied().collect();
        let resume = |component: &mut Component, tasks: &[Task], cheapest: &[Vec<OptionId>]| {
            for solution in cheapest {
                let options: Vec<_> =
                    solution.iter().filter_map(|&it| component.local(it)).collect();
                component.incumbents.offer(&options);
            }
            let local = |task| renamed(task, |it| component.local(it), &forced);
            component.resume(tasks.iter().map(local).collect());
        };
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_try_of_an_impossible_option_keeps_its_other_branch() {
        let [kept, gone, deeper] = [0, 1, 2].map(OptionId::new);
        let steps = vec![Step::Try(kept, 0.5), Step::Try(gone, 0.25), Step::Take(deeper)];
        let (task, name) = (Task { steps, ..Task::ROOT }, |it| Some(it).filter(|&it| it != gone));
        assert_eq!(renamed(&task, name, &Default::default()).steps, [Step::Try(kept, 0.5)]);
        let forced = renamed(&task, name, &[gone].into_iter().collect());
        assert_eq!(forced.steps, [Step::Try(kept, 0.5), Step::Take(deeper)]);
    }
}
