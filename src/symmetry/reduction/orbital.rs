//! Orbital branching, for searches that want only one solution of each class.

use super::budget::Budget;
use crate::methods::depth_first::walk::{Node, Walk};
use crate::model::OptionId;
use crate::runtime::meter::Meter;
use crate::runtime::task::{Givens, Step, Task};
use crate::symmetry::automorphism::{Orbits, Whole};
use crate::tuning::symmetry::{MOST_ORBITAL_TASKS, STEP};
use crate::work::Work;
use std::collections::VecDeque;

/// Tasks that hold a member of each class: for each orbit that meets `options`, one that takes an
/// option of it and skips the orbits before, and a last one that skips them all.
pub(crate) fn orbital_branches(task: &Task, orbits: &Orbits, options: &[OptionId]) -> Vec<Task> {
    let classes = orbits.among(options);
    let mut rest = Task { share: task.share / (classes.len() + 1) as f64, ..task.clone() };
    let mut branches = Vec::new();
    for (first, _) in classes {
        branches.push(rest.then([Step::Take(first)], 1));
        rest.steps.extend(orbits.of(first).into_iter().map(Step::Skip));
    }
    branches.push(rest);
    branches.reverse();
    branches
}

/// Tasks that hold an equally cheap image of every solution, as far as so much work finds them.
/// There are none if no symmetry turns up.
pub(crate) fn cheapest_up_to_symmetry(
    mut walk: Walk,
    meter: &Meter,
    mut work: Work,
) -> Option<Vec<Task>> {
    let (matrix, meter) = (&*walk.matrix().clone(), &mut meter.aside(None));
    let mut costs: Vec<_> = matrix.options().map(|option| matrix.cost(option)).collect();
    costs.sort_unstable();
    let (mut waiting, mut kept, mut has_gained) = (VecDeque::from([Task::ROOT]), Vec::new(), false);
    while work > 0
        && waiting.len() + kept.len() < MOST_ORBITAL_TASKS
        && let Some(task) = waiting.pop_front()
    {
        walk.start(&Givens::default(), task.clone());
        match walk.next() {
            None => continue,
            Some(Node::Open) => {}
            Some(_) => {
                kept.push(task);
                continue;
            }
        }
        // A symmetry must keep the costs, and the options that are taken or ruled out.
        let mut states: Vec<_> =
            matrix.options().map(|option| u64::from(walk.engine().is_live(option))).collect();
        walk.chosen().iter().for_each(|option| states[option.index()] = 2);
        let option_mark = |option: OptionId| {
            let rank = costs.partition_point(|&cost| cost < matrix.cost(option));
            3 * rank as u64 + states[option.index()]
        };
        let mut budget = Budget::new(meter, work / STEP);
        let group = Whole { matrix, option_mark, item_marks: &[] }.automorphisms(&mut budget);
        work = work.saturating_sub(STEP * budget.finish().ok()? + super::price(matrix));

        let (orbits, item, mut options) = (group.orbits(), walk.choose().item, Vec::new());
        walk.engine().options_of(item, &mut options);
        let classes = orbits.among(&options).len();
        let is_moved = options.iter().any(|&option| orbits.of(option).len() > 1);
        if is_moved && classes <= MOST_ORBITAL_TASKS {
            waiting.extend(orbital_branches(&task, &orbits, &options));
            has_gained = true;
        } else {
            kept.push(task);
        }
    }
    kept.extend(waiting);
    has_gained.then_some(kept)
}
