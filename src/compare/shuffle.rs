//! The order of items and options that a seed gives a problem.

use crate::{ItemId, OptionId, Problem};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// The original id of each item and option, in their new order.
pub(super) struct Shuffle {
    pub items: Vec<ItemId>,
    pub options: Vec<OptionId>,
}

impl Shuffle {
    pub fn new<I, C>(problem: &Problem<I, C>, seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        // The random heuristic has the same seed, and must not see the same numbers.
        random.set_stream(1);
        let mut items: Vec<_> = problem.items().map(|(id, _)| id).collect();
        let (primary, secondary) = items.split_at_mut(problem.matrix().primary_count());
        primary.shuffle(&mut random);
        secondary.shuffle(&mut random);
        let mut options: Vec<_> = problem.matrix().options().collect();
        options.shuffle(&mut random);
        Self { items, options }
    }
}

/// The ids that some options have after a shuffle. Unknown ids stay, for the solver to refuse.
pub(super) fn permuted_ids(shuffle: Option<&Shuffle>, options: &[OptionId]) -> Vec<OptionId> {
    let moved = |option: &OptionId| {
        let place = shuffle.and_then(|it| it.options.iter().position(|old| old == option));
        place.map_or(*option, OptionId::new)
    };
    options.iter().map(moved).collect()
}
