//! A learner as a method that finds solutions, each one once.
//!
//! Until its first, any one will do. So it may eliminate variables and break symmetries, and it
//! begins again without that if more are wanted.

use super::encoding::{Subsets, Wanted};
use super::exchange::Exchange;
use super::learner::{Learner, Outcome};
use crate::model::{Literal, OptionId};
use crate::runtime::method::{Deferred, Finding, Method, Turn};
use crate::runtime::setup::Setup;
use crate::symmetry::reduction::{Orbital, price};
use crate::tuning::learning::SYMMETRY_ONE_IN;
use crate::work::Work;

pub(crate) struct Learning {
    setup: Setup,
    learner: Learner,
    exchange: Exchange,
    has_found: bool,
    must_rebuild: bool,
    /// How many facts have been passed on.
    announced: usize,
    /// The search for symmetries until it ends, and the work that it has had.
    orbital: Option<Option<Orbital>>,
    orbital_work: Work,
}

impl Learning {
    /// It is built once it has been given the work that this takes.
    pub fn deferred(setup: Setup, exchange: Exchange) -> Deferred {
        let subsets = Subsets::of(&setup.matrix);
        let price = Learner::price(&setup, &subsets);
        Deferred::new(price, move || Box::new(Self::new(setup, subsets, exchange)))
    }

    /// The first member of an exchange alternates its modes, and each other one keeps to one.
    fn new(setup: Setup, subsets: Subsets, exchange: Exchange) -> Self {
        let wanted = if setup.pruner.is_none() { Wanted::One } else { Wanted::All };
        let mut learner = Learner::new(&setup, subsets, wanted, None);
        learner.exchange = exchange.is_shared().then(|| exchange.clone());
        if exchange.member > 0 {
            learner.keep_to_mode(exchange.member % 2 == 1);
        }
        let breaks = setup.plan.uses_symmetry() && setup.pruner.is_none() && exchange.member == 0;
        Self {
            orbital: breaks.then_some(None),
            setup,
            learner,
            exchange,
            has_found: false,
            must_rebuild: false,
            announced: 0,
            orbital_work: 0,
        }
    }

    /// Gives the search for symmetries its share of the work so far, once that is worth a try.
    fn break_symmetries(&mut self, turn: &mut Turn) {
        let Some(orbital) = &mut self.orbital else { return };
        let allowed = (self.learner.work() / SYMMETRY_ONE_IN).saturating_sub(self.orbital_work);
        if allowed < orbital.as_ref().map_or(3 * price(&self.setup.matrix), Orbital::next_price) {
            return;
        }
        let orbital = orbital.get_or_insert_with(|| Orbital::new(&self.setup, false));
        let spent = orbital.run(allowed);
        (self.orbital_work, turn.work) = (self.orbital_work + spent, turn.work + spent);
        for clause in std::mem::take(&mut orbital.clauses).iter() {
            if !clause.iter().any(|literal| self.learner.tables.is_eliminated(literal.variable())) {
                self.exchange.begin_breaking_symmetry();
                self.learner.publish(clause, 0);
                self.learner.require(clause.iter().copied());
            }
        }
        if orbital.is_finished() {
            self.orbital = None;
        }
    }

    fn take_solution(&mut self) -> Vec<OptionId> {
        let solution = self.learner.solution();
        self.must_rebuild =
            !self.has_found && (self.exchange.breaks_symmetry() || !self.learner.tables.is_empty());
        (self.has_found, self.orbital, self.learner.exchange) = (true, None, None);
        self.learner.leave_solution();
        solution
    }
}

impl Method for Learning {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        if std::mem::take(&mut self.must_rebuild) {
            self.learner =
                Learner::new(&self.setup, Subsets::of(&self.setup.matrix), Wanted::All, None);
        }
        for literal in turn.news.iter().map(|&option| !Literal::chosen(option)) {
            let trail = &self.learner.constraints.trail;
            if trail.value(literal) <= 0 || trail.assignment(literal).level > 0 {
                self.learner.require([literal]);
            }
        }
        self.break_symmetries(turn);
        let outcome = self.learner.run(turn);
        if !self.has_found && !self.exchange.breaks_symmetry() {
            let facts = &self.learner.facts()[self.announced..];
            let (options, tables) = (self.setup.matrix.option_count(), &self.learner.tables);
            let ruled_out = facts.iter().filter(|it| !it.is_positive()).map(|it| it.variable());
            let ruled_out = ruled_out.filter(|&it| it < options && !tables.is_eliminated(it));
            turn.ruled_out.extend(ruled_out.map(OptionId::new));
            self.announced += facts.len();
        }
        turn.promise = self.learner.promise();
        match outcome {
            Outcome::Paused => Finding::Nothing,
            Outcome::Solved => Finding::Solution(self.take_solution()),
            Outcome::Refuted => Finding::Exhausted,
        }
    }
}
