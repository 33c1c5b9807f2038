//! Builds the methods that look for any solution, or show that there is none.

use super::method::Method;
use super::scheduler::{Entrant, Role, Scheduler};
use super::setup::Setup;
use crate::methods::arguments::{Colorings, Shortages};
use crate::methods::by_component::ByComponent;
use crate::methods::cdcl::Learning;
use crate::methods::local_search::LocalSearch;
use crate::methods::restarts::Restarts;
use crate::presolve::Splitter;
use crate::solver::strategy::Strategy;
use crate::symmetry::reduction::Refutation;
use crate::tuning::schedule::weight;

/// Those of the plan, for a setup without givens. Each component gets methods of its own.
pub(crate) fn entrants(setup: &Setup) -> Vec<Entrant> {
    let options: Vec<_> = setup.matrix.options().collect();
    let split = || Splitter::default().split(&setup.matrix, &options, 2);
    let Some(components) =
        (setup.plan.strategy == Strategy::Auto && !setup.plan.is_pruned).then(split).flatten()
    else {
        return for_connected(setup);
    };
    let half = setup.with_memory(setup.plan.memory / 2);
    let each = half.with_memory(half.plan.memory / components.len());
    let build = move || Box::new(ByComponent::new(each, components)) as _;
    let learning = setup.plan.finders().filter(|&method| method == Strategy::Learning);
    let by_component = Entrant::new(Strategy::Auto, build).weighing(weight::BY_COMPONENT);
    [by_component].into_iter().chain(learning.filter_map(|it| entrant(it, &half))).collect()
}

/// All of them as one method.
pub(crate) fn of_component(setup: &Setup) -> Scheduler {
    Scheduler::of(Role::Finders, for_connected(setup))
}

fn for_connected(setup: &Setup) -> Vec<Entrant> {
    setup.plan.finders().filter_map(|method| entrant(method, setup)).collect()
}

fn entrant(method: Strategy, setup: &Setup) -> Option<Entrant> {
    let has_bounds = || setup.matrix.multiplicities().iter().any(|times| times.max() > 1);
    type Build = fn(Setup) -> Box<dyn Method>;
    let (weight, build): (_, Build) = match method {
        Strategy::Restarts => (weight::RESTARTS, |it| Box::new(Restarts::new(&it))),
        Strategy::Learning => (weight::LEARNING, |it| {
            Box::new(Learning::new(&it.matrix, it.plan.memory).with_pruner(it.pruner.as_deref()))
        }),
        Strategy::LocalSearch => {
            (weight::LOCAL_SEARCH, |it| Box::new(LocalSearch::new(&it.matrix, it.plan.seed)))
        }
        Strategy::Counting => {
            (if has_bounds() { weight::COUNTING } else { weight::ARGUMENT }, |it| {
                Box::new(Shortages::new(&it.matrix))
            })
        }
        Strategy::Coloring => (weight::ARGUMENT, |it| Box::new(Colorings::new(&it.matrix))),
        Strategy::Symmetry => (weight::SYMMETRY, |it| Box::new(Refutation::new(it))),
        _ => return None,
    };
    let setup = setup.clone();
    Some(Entrant::new(method, move || build(setup)).weighing(weight))
}
