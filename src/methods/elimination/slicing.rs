//! Cuts a task whose tables are too large into tasks with narrower boundaries.

use super::decomposition::Part;
use super::graph::Kind;
use super::method::{Elimination, Purpose};
use super::pass::Pass;
use crate::model::{ItemId, OptionId};
use crate::runtime::frontier::Frontier;
use crate::runtime::meter::Halt;
use crate::runtime::setup::Setup;
use crate::runtime::task::{Step, Task};
use crate::tuning::elimination::SPLIT_WORK;
use std::collections::VecDeque;

/// Branches on the item that is on the boundary for most of the work. `names` has the task's id for
/// each option of the pass.
pub(super) fn branches(pass: &Pass, names: &[OptionId], task: &Task) -> Vec<Task> {
    let (graph, program) = (&pass.graph, &pass.program);
    // The cost of all steps before each, the first step of each item, and the step of each option.
    let mut before = vec![0.0];
    let (mut spans, mut places) = (vec![None; graph.kinds.len()], vec![0; names.len()]);
    for (place, step) in program.steps.iter().enumerate() {
        before.push(before[place] + f64::from(step.load).exp2());
        for link in &program.links[place] {
            spans[link.item as usize].get_or_insert(place..place).end = place;
        }
        if let Part::Options(options) = &step.part {
            options.iter().for_each(|option| places[option.index()] = place);
        }
    }
    let cost = |at: usize| spans[at].as_ref().map_or(-1.0, |it| before[it.end] - before[it.start]);
    let item = (0..spans.len()).max_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(0);
    let mut options: Vec<_> = graph.matrix.column(ItemId::new(item)).collect();
    options.sort_by_key(|option| places[option.index()]);
    // It is best cut where it waits longest for its next option.
    let time = |at: usize| before[places[options[at].index()]];
    let wait = |cut: usize| time(cut) - time(cut - 1);
    let cut = (1..options.len()).max_by(|&a, &b| wait(a).total_cmp(&wait(b))).unwrap_or(0);
    let options: Vec<_> = options.iter().map(|option| names[option.index()]).collect();
    let (early, late) = options.split_at(cut);

    let skipping = |options: &[OptionId]| task.then(options.iter().copied().map(Step::Skip), 1);
    let mut branches = match graph.kinds[item] {
        Kind::Once { required: true } if cut > 0 => vec![skipping(early), skipping(late)],
        kind => {
            let side = if early.is_empty() || late.len() < early.len() { late } else { early };
            let side = if side.is_empty() { &names[..1] } else { side };
            let side = if matches!(kind, Kind::Once { .. }) { side } else { &side[..1] };
            let taking = |&option| task.then([Step::Take(option)], 1);
            side.iter().map(taking).chain([skipping(side)]).collect()
        }
    };
    let share = task.share / branches.len() as f64;
    branches.iter_mut().for_each(|branch| branch.share = share);
    branches
}

/// About so many tasks for the parts of a count, if elimination seems to take less than `rival`.
pub(crate) fn slices(setup: &Setup, wanted: usize, rival: f64) -> Result<Option<Vec<Task>>, Halt> {
    let (mut open, mut ended, mut work) = (VecDeque::from([Task::ROOT]), Vec::new(), 0);
    while open.len() + ended.len() < wanted
        && work < 30 * SPLIT_WORK
        && let Some(task) = open.pop_front()
    {
        let is_root = task == Task::ROOT;
        let mut elimination =
            Elimination::new(setup.clone(), Purpose::Count, Frontier::new(vec![task.clone()]));
        work += elimination.probe(if is_root { SPLIT_WORK } else { 0 })?;
        match elimination.branches() {
            _ if is_root && elimination.work_left() > rival => return Ok(None),
            Some(branches) => open.extend(branches),
            None => ended.push(task),
        }
    }
    Ok(Some(open.into_iter().chain(ended).collect()))
}
