//! A learner that a solver keeps from one query to the next, and that takes their givens as
//! assumptions. A generator's many nearly equal questions then share what was learnt.

use super::encoding::{Subsets, Wanted};
use super::learner::{Learner, Outcome};
use crate::model::{Literal, OptionId};
use crate::runtime::method::{Deferred, Finding, Method, Turn};
use crate::runtime::setup::Setup;
use itertools::Itertools;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Default)]
struct State {
    learner: Option<Learner>,
    /// The givens of the latest query that needed a learner, ascending.
    givens: Vec<Literal>,
    /// Those that its refutation rested on, if this learner found one.
    core: Option<Vec<Literal>>,
    has_answered: bool,
}

/// It belongs to one matrix and one pruner.
#[derive(Clone, Default)]
pub(crate) struct Kept(Arc<Mutex<State>>);

fn literals(assumed: &[OptionId], forbidden: &[OptionId]) -> Vec<Literal> {
    let forbidden = forbidden.iter().map(|&option| !Literal::chosen(option));
    let assumed = assumed.iter().copied().map(Literal::chosen);
    assumed.chain(forbidden).sorted_unstable().dedup().collect()
}

impl Kept {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Announces queries with these givens, so that even the first of them uses it.
    pub fn expect(&self, assumed: &[OptionId], forbidden: &[OptionId]) {
        let state = &mut *self.lock();
        (state.givens, state.core) = (literals(assumed, forbidden), None);
    }

    /// Whether it has answered the latest query that it took part in.
    pub fn has_answered(&self) -> bool {
        self.lock().has_answered
    }

    /// The assumed options that its latest refutation rested on.
    pub fn take_core(&self) -> Option<Vec<OptionId>> {
        let assumed = self.lock().core.take()?.into_iter().filter(|literal| literal.is_positive());
        Some(assumed.map(|literal| OptionId::new(literal.variable())).collect())
    }

    /// Whether a query's givens are mostly those of the last. If not, a new learner on what they
    /// leave of the problem is better.
    pub fn suits(&self, setup: &Setup) -> bool {
        let (state, givens) =
            (&mut *self.lock(), literals(&setup.givens.assumed, &setup.givens.forbidden));
        let shared = givens.iter().filter(|it| state.givens.binary_search(it).is_ok()).count();
        let suits = shared > 0 && 2 * shared >= givens.len();
        (state.givens, state.core, state.has_answered) = (givens, None, false);
        suits && setup.givens.scope.is_none() && setup.log.is_none()
    }
}

/// The kept learner during one query, among methods that work on what the givens leave.
pub(crate) struct Assuming {
    kept: Kept,
    /// By option of that remainder, its id in the whole problem. They ascend.
    options: Vec<OptionId>,
}

impl Assuming {
    /// `whole` is the setup for which [`Kept::suits`] has just held.
    pub fn deferred(kept: Kept, whole: Setup, options: Vec<OptionId>) -> Deferred {
        let subsets = kept.lock().learner.is_none().then(|| Subsets::of(&whole.matrix));
        let price = subsets.as_ref().map_or(0, |subsets| Learner::price(&whole, subsets));
        Deferred::new(price, move || {
            let state = &mut *kept.lock();
            let build = || Learner::new(&whole, subsets.unwrap_or_default(), Wanted::All, None);
            let learner = state.learner.get_or_insert_with(build);
            learner.memory = whole.plan.memory;
            learner.assume(state.givens.iter().copied());
            Box::new(Self { kept: kept.clone(), options })
        })
    }
}

impl Method for Assuming {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        let State { learner: Some(learner), core, has_answered, .. } = &mut *self.kept.lock()
        else {
            return Finding::GaveUp;
        };
        let outcome = learner.run(turn);
        (turn.promise, *has_answered) = (learner.promise(), outcome != Outcome::Paused);
        match outcome {
            Outcome::Paused => Finding::Nothing,
            Outcome::Solved => {
                let solution = learner.solution();
                learner.leave_solution();
                let places = solution.iter().filter_map(|it| self.options.binary_search(it).ok());
                Finding::Solution(places.map(OptionId::new).collect())
            }
            Outcome::Refuted => {
                *core = (!learner.core.contains(&learner.selector())).then(|| learner.core.clone());
                Finding::Exhausted
            }
        }
    }
}
