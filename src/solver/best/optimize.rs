//! A query for the cheapest solutions from start to end, with its reports and checkpoints.

use super::division::Division;
use super::ranking::unscaled;
use super::rounds::Rounds;
use crate::model::OptionId;
use crate::runtime::meter::{Halt, Meter, StopReason};
use crate::runtime::parallel::Monitor;
use crate::runtime::task::Task;
use crate::solver::error::Error;
use crate::solver::progress::{Progress, relative_gap};
use crate::solver::query::Query;
use crate::store::checkpoint::{Checkpoint, Saved};
use crate::work::Work;

/// Looking at a component between two rounds is repaid after this much work.
const REVIEW_WORK: Work = 2000;

/// After a stop, solutions are still put together from the components up to this many options.
const OPTIONS_AFTER_STOP: usize = 1 << 22;

#[derive(Default)]
pub(super) struct End {
    pub solutions: Vec<Vec<OptionId>>,
    pub bound: i128,
    pub found: u64,
    pub halt: Option<Halt>,
}

/// Gets a cheaper solution and a bound.
pub(super) type Report<'a> = &'a mut dyn FnMut(&[OptionId], i128);

pub(super) fn run(query: &mut Query<'_>, wanted: usize, report: Report<'_>) -> Result<End, Error> {
    let (settings, givens) = (query.settings, query.givens);
    if !settings.start.is_empty() && !query.matrix.is_solution(&settings.start) {
        return Err(Error::InvalidStart);
    }
    let (checkpoint, saved) = Checkpoint::open(query, &[Task::ROOT])?;
    let Some(mut division) = Division::resumed(query, wanted, saved) else {
        return checkpoint.save(Saved::default).map(|()| End::default());
    };
    let start: foldhash::HashSet<_> = settings.start.iter().collect();
    if !start.is_empty()
        && givens.assumed.iter().all(|option| start.contains(option))
        && !givens.forbidden.iter().any(|option| start.contains(option))
        && settings.pruner.iter().all(|it| it.boxed_clone().allows(&settings.start, true))
    {
        division.offer(&settings.start);
    }
    checkpoint.save(|| division.save())?;
    let halt = search(query, &mut division, &checkpoint, report);
    let halt = halt.and_then(|halt| checkpoint.save(|| division.save()).map(|()| halt));
    division.components.iter_mut().for_each(|component| component.close(&mut query.walk.stats));
    Ok(conclude(query, &division, wanted, halt?))
}

/// Whether each wanted solution is within `gap` of the true one of its rank.
fn is_near(division: &Division, gap: f64, unscaled: impl Fn(i128) -> i128) -> bool {
    let slack = division.slack();
    let Some((cheapest, dearest)) = division.cost().zip(division.dearest()) else { return false };
    if !(1..i128::MAX / 2).contains(&slack) {
        return false;
    }
    let [slack, cheapest, dearest] = [slack, cheapest, dearest].map(unscaled);
    // The same slack is a larger share of a cost that is nearer to 0.
    let worst = (slack / 2).clamp(cheapest, dearest);
    relative_gap(worst, worst - slack) <= gap
}

/// Runs rounds to the end, or returns why not.
fn search(
    query: &mut Query<'_>,
    division: &mut Division,
    checkpoint: &Checkpoint,
    report: Report<'_>,
) -> Result<Option<Halt>, Error> {
    let (mut rounds, mut halt) = (Rounds::new(division), None);
    let mut monitor = Monitor::new(query.settings, query.meter.started, division.fraction_done());
    let (mut reported, mut next_review) = (None, 0);
    let plan_size = query.settings.near.len();
    let unscaled = |cost| unscaled(cost, plan_size);
    loop {
        let is_over = rounds.is_finished() || halt.is_some();
        if is_over || rounds.work >= next_review {
            next_review =
                rounds.work + REVIEW_WORK * division.components.len().saturating_sub(1) as Work;
            let cost = division.cost();
            if std::mem::replace(&mut reported, cost) != cost {
                division.solutions(1).for_each(|options| report(&options, division.bound()));
            }
            if is_over {
                return Ok(halt.filter(|_| division.slack() > 0));
            } else if is_near(division, query.settings.gap, unscaled) {
                return Ok(Some(Halt::Limit(StopReason::Gap)));
            } else if division.options_held() > query.settings.most_options_held() {
                return Ok(Some(Halt::Limit(StopReason::Memory)));
            }
            monitor.save(|| checkpoint.save(|| division.save()))?;
            monitor.show(|progress| Progress {
                fraction: division.fraction_done(),
                solutions: division.found().into(),
                nodes: query.walk.stats.nodes,
                cost: cost.map(unscaled),
                bound: Some(unscaled(division.bound())),
                ..progress
            });
        }
        halt = rounds.run(division, query).err();
    }
}

/// A few solutions of each component may make a great many of the whole, so the limits still hold.
fn conclude(query: &Query<'_>, division: &Division, wanted: usize, mut halt: Option<Halt>) -> End {
    let (mut meter, mut solutions, mut held) =
        (Meter::since(query.meter.started, &query.settings.limits), Vec::new(), 0);
    let always = division.options_held().max(OPTIONS_AFTER_STOP);
    for solution in division.solutions(wanted) {
        let limit = match () {
            _ if held <= always => Ok(()),
            _ if held > query.settings.most_options_held() => Err(Halt::Limit(StopReason::Memory)),
            _ => meter
                .poll(solutions.len() as u64)
                .and(halt.filter(|&it| it != Halt::Limit(StopReason::Gap)).map_or(Ok(()), Err)),
        };
        if let Err(limit) = limit {
            halt = Some(limit);
            break;
        }
        held += solution.len() + 1;
        solutions.push(solution);
    }
    End { solutions, bound: division.bound(), found: division.found(), halt }
}
