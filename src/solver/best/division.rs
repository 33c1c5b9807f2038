//! The whole problem, as its forced options and independent components.

use super::combinations::cheapest_first;
use super::component::Component;
use crate::engine::Residual;
use crate::model::{ItemId, OptionId};
use crate::presolve::{Splitter, without_offsets};
use crate::solver::query::Query;

#[derive(Default)]
pub(super) struct Division {
    pub wanted: usize,
    pub forced: Vec<OptionId>,
    forced_cost: i128,
    /// What was taken from the cost of each option of some items.
    pub shifts: Vec<(ItemId, i128)>,
    pub components: Vec<Component>,
}

impl Division {
    /// No division at all. The items keep their numbers, which a user's heuristic may know.
    pub fn whole(query: &Query<'_>, wanted: usize) -> Self {
        let setup = query.setup().with_memory(query.plan.memory / query.plan.threads);
        let whole = Component::new(setup, wanted, query.matrix.options().collect());
        Self { wanted, components: vec![whole], ..Self::default() }
    }

    /// The forced options and the rest, which it `splits` into components or not. `None` if the
    /// forced moves show that there is no solution.
    pub fn new(query: &mut Query<'_>, wanted: usize, splits: bool) -> Option<Self> {
        let setup = query.setup().with_memory(query.plan.memory / query.plan.threads);
        query.walk.start_settled(query.givens).then_some(())?;
        let forced = query.walk.chosen().to_vec();
        query.walk.stats.add_tree(0, &vec![1; forced.len()]);
        let mut rest = Residual::of_engine(query.matrix, query.walk.engine());
        let mut forced_cost = query.matrix.total_cost(&forced);
        let mut shifts = Vec::new();
        if let Some((matrix, taken)) = without_offsets(&rest.matrix) {
            for (item, shift) in taken {
                forced_cost += shift * i128::from(matrix.bounds(item).0);
                shifts.push((rest.items[item.index()], shift));
            }
            rest.matrix = matrix.into();
        }
        let setup = setup.for_residual(&rest);
        let all: Vec<_> = rest.matrix.options().collect();
        let components = match splits.then(|| Splitter::default().split(&rest.matrix, &all, 2)) {
            Some(Some(parts)) => Vec::from_iter(parts.into_iter().map(|part| {
                let part = Residual::of_component(&rest.matrix, &part.items, part.options);
                Component::new(
                    setup.for_residual(&part),
                    wanted,
                    rest.originals(&part.options).collect(),
                )
            })),
            _ if all.is_empty() => Vec::new(),
            _ => vec![Component::new(setup, wanted, rest.options)],
        };
        Some(Self { wanted, forced_cost, forced, shifts, components })
    }

    /// Offers each component its part of a solution of the whole problem.
    pub fn offer(&self, solution: &[OptionId]) {
        let solution: foldhash::HashSet<_> = solution.iter().collect();
        for component in &self.components {
            let places = (0..).zip(&component.options).filter(|it| solution.contains(it.1));
            component.incumbents.offer(&places.map(|it| OptionId::new(it.0)).collect::<Vec<_>>());
        }
    }

    /// Whether a component has turned out to have no solution.
    pub fn is_impossible(&self) -> bool {
        self.components.iter().any(Component::is_impossible)
    }

    /// The cost of the cheapest solution so far.
    pub fn cost(&self) -> Option<i128> {
        let costs = self.components.iter().map(|component| component.incumbents.least_cost());
        Some(self.forced_cost + costs.sum::<Option<i128>>()?)
    }

    /// None of the wanted solutions so far costs more.
    pub fn dearest(&self) -> Option<i128> {
        let costs = self.components.iter().map(|component| component.incumbents.greatest_cost());
        Some(self.forced_cost + costs.sum::<Option<i128>>()?)
    }

    pub fn options_held(&self) -> usize {
        self.components.iter().map(|component| component.incumbents.options_held()).sum()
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
        let more = self.components.iter().map(|it| it.incumbents.accepted().checked_sub(1));
        more.sum::<Option<u64>>().map_or(0, |more| more + 1)
    }

    /// The finished share, as the mean over the components.
    pub fn fraction_done(&self) -> f64 {
        let open: f64 = self.components.iter().map(Component::open_share).sum();
        (1.0 - open / self.components.len().max(1) as f64).clamp(0.0, 1.0)
    }

    /// Up to `most` of the solutions so far, cheapest first.
    pub fn solutions(&self, most: usize) -> impl Iterator<Item = Vec<OptionId>> {
        let lists: Vec<_> = self.components.iter().map(|it| it.incumbents.cheapest(most)).collect();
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
