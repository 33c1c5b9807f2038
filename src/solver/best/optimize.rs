//! A query for the cheapest solutions from start to end, with its reports and checkpoints.

use super::division::{Division, Plan};
use super::rounds::Rounds;
use crate::model::OptionId;
use crate::runtime::meter::{Halt, StopReason};
use crate::runtime::parallel::Monitor;
use crate::solver::error::Error;
use crate::solver::progress::{Progress, relative_gap};
use crate::solver::query::Query;
use crate::store::checkpoint::{Checkpoint, Optimizing};
use crate::work::Work;

/// Looking at a component between two rounds is repaid after this much work.
const REVIEW_WORK: Work = 2000;

#[derive(Default)]
pub(super) struct End {
    pub solutions: Vec<Vec<OptionId>>,
    pub bound: i128,
    pub found: u64,
    pub stop: Option<StopReason>,
}

/// Gets a cheaper solution and a bound.
type Report<'a> = &'a mut dyn FnMut(&[OptionId], i128);

pub(super) fn run(query: &mut Query<'_>, wanted: usize, report: Report<'_>) -> Result<End, Error> {
    let (settings, givens) = (query.settings, query.givens);
    if !settings.start.is_empty() && !query.walk.matrix().is_cover(&settings.start) {
        return Err(Error::InvalidStart);
    }
    let (checkpoint, saved) = Checkpoint::open_best(query, wanted)?;
    let plain_search = settings.methods().is_none();
    let division = match saved.as_ref().map(|saved| saved.components.is_empty()) {
        Some(false) if settings.pruner.is_some() => return Err(checkpoint.foreign()),
        Some(false) => Division::Components,
        _ if plain_search => Division::None,
        Some(true) => Division::Forced,
        None => Division::Components,
    };
    let Some(mut plan) = Plan::new(query, wanted, division) else {
        return checkpoint.save_best(Optimizing::default).map(|()| End::default());
    };
    saved.iter().for_each(|saved| plan.resume(saved));
    let start: foldhash::HashSet<_> = settings.start.iter().collect();
    if !start.is_empty()
        && givens.assumed.iter().all(|option| start.contains(option))
        && !givens.forbidden.iter().any(|option| start.contains(option))
        && settings.pruner.iter().all(|it| it.boxed_clone().allows(&settings.start, true))
    {
        plan.offer(&settings.start);
    }
    checkpoint.save_best(|| plan.save())?;
    let stop = search(query, &mut plan, &checkpoint, report);
    let stop = stop.and_then(|stop| checkpoint.save_best(|| plan.save()).map(|()| stop));
    plan.components.iter_mut().for_each(|component| component.close(&mut query.walk.stats));
    Ok(conclude(query, &plan, wanted, stop?))
}

/// Runs rounds to the end, or returns why not.
fn search(
    query: &mut Query<'_>,
    plan: &mut Plan,
    checkpoint: &Checkpoint,
    report: Report<'_>,
) -> Result<Option<StopReason>, Error> {
    let (mut rounds, mut stop) = (Rounds::new(plan), None);
    let mut monitor =
        Monitor::new(query.settings, checkpoint, query.meter.started, plan.fraction_done());
    let (mut reported, mut next_review) = (None, 0);
    loop {
        let is_over = rounds.is_finished() || stop.is_some();
        if is_over || rounds.work >= next_review {
            next_review =
                rounds.work + REVIEW_WORK * plan.components.len().saturating_sub(1) as Work;
            let cost = plan.cost();
            if std::mem::replace(&mut reported, cost) != cost {
                plan.solutions(1).for_each(|options| report(&options, plan.bound()));
            }
            if is_over {
                return Ok(stop);
            }
            let is_near = |cost: i128| {
                relative_gap(cost, cost.saturating_sub(plan.slack())) <= query.settings.gap
            };
            if (1..i128::MAX / 2).contains(&plan.slack()) && cost.is_some_and(is_near) {
                return Ok(Some(StopReason::Gap));
            }
            monitor.save(|checkpoint| checkpoint.save_best(|| plan.save()))?;
            monitor.show(|progress| Progress {
                fraction: plan.fraction_done(),
                solutions: plan.found().into(),
                nodes: query.walk.stats.nodes
                    + plan.components.iter().map(|it| it.nodes()).sum::<u64>(),
                cost,
                bound: Some(plan.bound()),
                ..progress
            });
        }
        stop = rounds.run(plan, query).err();
        if rounds.has_given_up {
            return Err(Error::Undecided { strategy: query.settings.strategy });
        }
    }
}

fn conclude(query: &Query<'_>, plan: &Plan, wanted: usize, mut stop: Option<StopReason>) -> End {
    // A few solutions of each component may make a great many of the whole, so the limits still hold.
    let always = plan.found().max(1000);
    let (mut meter, mut solutions) = (query.meter.clone(), Vec::new());
    for (number, solution) in (0..).zip(plan.solutions(wanted)) {
        if number >= always
            && let Err(Halt::Limit(reason)) = meter.poll(number)
        {
            stop = stop.or(Some(reason));
            break;
        }
        solutions.push(solution);
    }
    End { solutions, bound: plan.bound(), found: plan.found(), stop }
}
