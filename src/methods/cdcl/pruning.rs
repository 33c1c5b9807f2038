//! Shows the trail to a pruner, and turns its objections into conflicts.

use super::trail::Trail;
use crate::model::{AnyPruner, Literal, OptionId};
use crate::runtime::setup::Setup;
use crate::work::Work;

pub(super) struct Pruning {
    pruner: Box<dyn AnyPruner>,
    options: usize,
    /// The options among the first `shown` literals of the trail, and their positions.
    chosen: Vec<OptionId>,
    positions: Vec<usize>,
    shown: usize,
}

impl Pruning {
    pub fn of(setup: &Setup) -> Option<Self> {
        let (pruner, options) = (setup.pruner.as_ref()?.boxed_clone(), setup.matrix.option_count());
        Some(Self { pruner, options, chosen: Vec::new(), positions: Vec::new(), shown: 0 })
    }

    /// Follows a backjump that has left so many literals.
    pub fn rewind(&mut self, literals: usize) {
        let kept = self.positions.partition_point(|&position| position < literals);
        self.chosen.truncate(kept);
        self.positions.truncate(kept);
        self.pruner.rewind(kept);
        self.shown = self.shown.min(literals);
    }

    /// True literals that cannot all be, if the pruner objects.
    pub fn objection(&mut self, trail: &Trail, work: &mut Work) -> Option<Vec<Literal>> {
        let known = self.chosen.len();
        for (position, literal) in trail.literals.iter().enumerate().skip(self.shown) {
            if literal.is_positive() && literal.variable() < self.options {
                self.chosen.push(OptionId::new(literal.variable()));
                self.positions.push(position);
            }
        }
        self.shown = trail.literals.len();
        *work += 200 + 50 * (self.chosen.len() - known) as Work;
        if self.pruner.allows(&self.chosen, trail.is_complete()) {
            return None;
        }
        *work += 20 * self.chosen.len() as Work;
        let taken = |option: OptionId| {
            let literal =
                (option.index() < self.options).then(|| Literal::positive(option.index()));
            literal.filter(|&literal| trail.value(literal) > 0)
        };
        // Without a reason that holds, the decisions are to blame.
        let reason =
            self.pruner.reason().and_then(|reason| reason.into_iter().map(taken).collect());
        reason.or_else(|| Some(trail.all_decisions().collect()))
    }
}
