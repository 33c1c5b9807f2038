//! Builds the methods that look for any solution, or show that there is none.

use super::method::Method;
use super::scheduler::{Entrant, Role, Scheduler};
use super::setup::Setup;
use crate::methods::arguments::Arguing;
use crate::methods::by_component::ByComponent;
use crate::methods::cdcl::{Assuming, Exchange, Kept, Learning};
use crate::methods::local_search::LocalSearch;
use crate::methods::restarts::Restarts;
use crate::model::OptionId;
use crate::presolve::Splitter;
use crate::solver::strategy::Strategy;
use crate::symmetry::reduction::Refutation;
use crate::tuning::schedule::{MOST_LEARNERS, weight};

/// A learner from earlier queries, the whole problem's setup, and the ids there of the options left.
type Earlier = (Kept, Setup, Vec<OptionId>);

/// Those of the plan, for a setup without givens. Each component gets methods of its own.
/// A learner that is `kept` from earlier queries takes the place of a new one.
pub(crate) fn entrants(setup: &Setup, kept: Option<Earlier>) -> Vec<Entrant> {
    let options: Vec<_> = setup.matrix.options().collect();
    let split = || Splitter::default().split(&setup.matrix, &options, 2);
    let Some(components) =
        (setup.plan.strategy == Strategy::Auto && !setup.plan.is_pruned).then(split).flatten()
    else {
        return for_connected(setup, learners(setup, setup.plan.threads, kept));
    };
    let half = setup.with_memory(setup.plan.memory / 2);
    let each = half.with_memory(half.plan.memory / components.len());
    let build = move || Box::new(ByComponent::new(each, components)) as _;
    let by_component = Entrant::new(Strategy::Auto, build).weighing(weight::BY_COMPONENT);
    [by_component].into_iter().chain(learners(&half, setup.plan.threads, kept)).collect()
}

/// All of them as one method.
pub(crate) fn of_component(setup: &Setup) -> Scheduler {
    Scheduler::of(Role::Finders, for_connected(setup, learners(setup, 1, None)))
}

fn for_connected(setup: &Setup, mut learners: Vec<Entrant>) -> Vec<Entrant> {
    let entrants = |method| match method {
        Strategy::Learning => std::mem::take(&mut learners),
        _ => entrant(method, setup).into_iter().collect(),
    };
    setup.plan.finders().flat_map(entrants).collect()
}

/// One for each thread, up to a few. They share their short nogoods.
fn learners(setup: &Setup, threads: usize, kept: Option<Earlier>) -> Vec<Entrant> {
    let count = if setup.plan.runs(Strategy::Learning) { threads.min(MOST_LEARNERS) } else { 0 };
    let (setup, exchange) =
        (setup.with_memory(setup.plan.memory / count.max(1)), Exchange::default());
    let new = (0..count - usize::from(kept.is_some())).map(|member| {
        let (setup, exchange) = (setup.clone(), exchange.for_member(member));
        Entrant::new(Strategy::Learning, move || Box::new(Learning::deferred(setup, exchange)) as _)
    });
    let kept = kept.map(|(kept, whole, options)| {
        let whole = whole.with_memory(setup.plan.memory);
        Entrant::new(Strategy::Learning, move || {
            Box::new(Assuming::deferred(kept, whole, options)) as _
        })
    });
    let has_colors = setup.matrix.entry_bound() > setup.matrix.item_count();
    let weight = if has_colors { weight::LEARNING_WITH_COLORS } else { weight::LEARNING };
    kept.into_iter().chain(new).map(|learner| learner.weighing(weight)).collect()
}

fn entrant(method: Strategy, setup: &Setup) -> Option<Entrant> {
    let has_bounds = || setup.matrix.multiplicities().iter().any(|times| times.max() > 1);
    type Build = fn(Setup) -> Box<dyn Method>;
    let (weight, build): (_, Build) = match method {
        Strategy::Restarts => (weight::RESTARTS, |it| Box::new(Restarts::new(&it))),
        Strategy::LocalSearch => {
            (weight::LOCAL_SEARCH, |it| Box::new(LocalSearch::new(&it.matrix, it.plan.seed)))
        }
        Strategy::Counting => {
            (if has_bounds() { weight::COUNTING } else { weight::ARGUMENT }, |it| {
                Box::new(Arguing::by_counting(it))
            })
        }
        Strategy::Coloring => (weight::ARGUMENT, |it| Box::new(Arguing::by_coloring(it))),
        Strategy::Symmetry => (weight::SYMMETRY, |it| Box::new(Refutation::new(it))),
        _ => return None,
    };
    let setup = setup.clone();
    Some(Entrant::new(method, move || build(setup)).weighing(weight))
}
