//! The whole problem, as its forced options and independent components.

use super::combinations::cheapest_first;
use super::component::{Component, Methods};
use crate::engine::{Engine, Residual};
use crate::heuristic::Adaptive;
use crate::model::{ItemId, Matrix, OptionId};
use crate::presolve::Splitter;
use crate::runtime::incumbents::Incumbents;
use crate::runtime::prover::Setup;
use crate::solver::query::Query;
use crate::solver::strategy::Strategy;
use std::sync::Arc;

/// How to divide the problem.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Division {
    /// Not at all, and the items keep their numbers, which a user's heuristic may know.
    None,
    /// Into the forced options and the rest.
    Forced,
    Components,
}

pub(crate) struct Plan {
    pub forced: Vec<OptionId>,
    forced_cost: i128,
    pub components: Vec<Component>,
}

impl Plan {
    /// `None` if the forced moves show that there is no solution.
    pub fn new(query: &mut Query<'_>, wanted: usize, division: Division) -> Option<Self> {
        let (matrix, settings, simd) =
            (query.walk.matrix().clone(), query.settings, query.walk.simd());
        let setup = |matrix: &Arc<Matrix>| Setup {
            matrix: matrix.clone(),
            givens: Arc::default(),
            incumbents: Incumbents::new(matrix, wanted),
            engine: settings.engine.resolve(matrix).unwrap_or(Engine::Cells),
            simd,
            chooser: Arc::new(Adaptive::default()),
            pruner: settings.pruner.clone(),
            seed: settings.seed,
            memory: settings.memory / settings.threads,
        };
        if division == Division::None {
            let (givens, chooser) = (query.givens.clone().into(), settings.chooser().into());
            let setup = Setup { givens, chooser, ..setup(&matrix) };
            let whole = Component::new(setup, Methods::DepthFirst, matrix.options().collect());
            return Some(Self { forced: Vec::new(), forced_cost: 0, components: vec![whole] });
        }
        if !query.walk.start_settled(query.givens) {
            return None;
        }
        let forced = query.walk.chosen().to_vec();
        query.walk.stats.add_tree(0, &vec![1; forced.len()]);
        let (engine, mut options) = (query.walk.engine(), Vec::new());
        engine.live_options(&mut options);
        let residuals = match Splitter::default().split(&matrix, &options, 2) {
            Some(parts) if division == Division::Components => {
                let bounds = |&item: &ItemId| {
                    let demand = engine.demand(item);
                    (item, (demand.need as usize..=demand.room as usize).into())
                };
                let residual = |part: &crate::presolve::Component| {
                    Residual::new(
                        &matrix,
                        part.primaries(&matrix).iter().map(bounds),
                        part.options.clone(),
                    )
                };
                parts.iter().map(residual).collect()
            }
            _ if options.is_empty() => Vec::new(),
            _ => vec![Residual::of_engine(&matrix, engine)],
        };
        let methods = match settings.strategy {
            Strategy::BranchAndCut => Methods::Tree,
            Strategy::Auto | Strategy::Frozen | Strategy::DepthFirst => Methods::All,
            alone => Methods::Finder(alone),
        };
        let component = |rest: Residual| Component::new(setup(&rest.matrix), methods, rest.options);
        let components = residuals.into_iter().map(component).collect();
        Some(Self { forced_cost: matrix.total_cost(&forced), forced, components })
    }

    /// Offers each component its part of a solution of the whole problem.
    pub fn offer(&self, solution: &[OptionId]) {
        let solution: foldhash::HashSet<_> = solution.iter().collect();
        for component in &self.components {
            let places = (0..).zip(&component.options).filter(|it| solution.contains(it.1));
            component.incumbents().offer(&places.map(|it| OptionId::new(it.0)).collect::<Vec<_>>());
        }
    }

    /// Whether a component has turned out to have no solution.
    pub fn is_impossible(&self) -> bool {
        self.components.iter().any(Component::is_impossible)
    }

    /// The cost of the cheapest solution so far.
    pub fn cost(&self) -> Option<i128> {
        let costs = self.components.iter().map(|component| component.incumbents().least_cost());
        Some(self.forced_cost + costs.sum::<Option<i128>>()?)
    }

    /// No solution costs less.
    pub fn bound(&self) -> i128 {
        self.components.iter().map(Component::bound).fold(self.forced_cost, i128::saturating_add)
    }

    /// By how much any of the wanted solutions could still get cheaper.
    pub fn slack(&self) -> i128 {
        self.components.iter().map(Component::slack).fold(0, i128::saturating_add)
    }

    /// The problem has at least this many solutions.
    pub fn found(&self) -> u64 {
        let more = self.components.iter().map(|it| it.incumbents().accepted().checked_sub(1));
        more.sum::<Option<u64>>().map_or(0, |more| more + 1)
    }

    /// The finished share, as the mean over the components.
    pub fn fraction_done(&self) -> f64 {
        let open: f64 = self.components.iter().map(Component::open_share).sum();
        (1.0 - open / self.components.len().max(1) as f64).clamp(0.0, 1.0)
    }

    /// Up to `most` of the solutions so far, cheapest first.
    pub fn solutions(&self, most: usize) -> impl Iterator<Item = Vec<OptionId>> {
        let lists: Vec<_> =
            self.components.iter().map(|it| it.incumbents().cheapest(most)).collect();
        let most = if lists.iter().any(Vec::is_empty) { 0 } else { most };
        let costs = lists.iter().map(|list| list.iter().map(|it| it.0).collect()).collect();
        cheapest_first(costs).take(most).map(move |ranks| {
            let mut options = self.forced.clone();
            for ((component, list), rank) in self.components.iter().zip(&lists).zip(ranks) {
                options.extend(list[rank].1.iter().map(|&option| component.global(option)));
            }
            options.sort_unstable();
            options
        })
    }
}
