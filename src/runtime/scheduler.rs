//! Shares work among methods.
//!
//! Methods that serve one purpose form a group. As work is done, each group earns its share of it as
//! credit, and it pays for its turns from that. The group with the most credit goes next, and within
//! it the method that is furthest behind its weight. A method that shows progress pays less for a
//! turn. What one method rules out is passed on to the others.

use super::method::{Finding, Method, Turn};
use crate::model::OptionId;
use crate::solver::strategy::Strategy;
use crate::tuning::schedule::{EARLY_WORK, Weight};
use crate::work::Work;

/// What a group of methods is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// To find any solution, or to show that there is none.
    Finders,
    /// To count under other heuristics.
    Trials,
    /// To make a count smaller by its symmetries.
    Reduction,
    /// To count, or to find the cheapest solution, by the problem's structure.
    Elimination,
    /// To find the cheapest solutions.
    BranchAndCut,
    BranchAndBound,
    Memoised,
    Improving,
}

enum Stage<M: ?Sized> {
    /// A method is built when its first turn comes.
    Planned(Box<dyn FnOnce() -> Box<M> + Send>),
    Built(Box<M>),
}

pub(crate) struct Entrant<M: ?Sized = dyn Method> {
    strategy: Strategy,
    weight: Weight,
    paid: f64,
    /// How many of the options that are ruled out it knows of.
    informed: usize,
    stage: Stage<M>,
}

impl<M: ?Sized> Entrant<M> {
    pub fn new(strategy: Strategy, build: impl FnOnce() -> Box<M> + Send + 'static) -> Self {
        let stage = Stage::Planned(Box::new(build));
        Self { strategy, weight: Weight::EVEN, paid: 0.0, informed: 0, stage }
    }

    /// Its part of its group's work is to be in proportion to this.
    pub fn weighing(self, weight: Weight) -> Self {
        Self { weight, ..self }
    }

    fn method(&self) -> Option<&M> {
        match &self.stage {
            Stage::Built(method) => Some(method),
            Stage::Planned(_) => None,
        }
    }

    fn lead(&self) -> f64 {
        let early = self.paid.min(EARLY_WORK as f64);
        early / self.weight.early + (self.paid - early) / self.weight.late
    }
}

struct Group<M: ?Sized> {
    role: Role,
    /// It tells a group from an earlier one of the same role.
    number: usize,
    credit: f64,
    work: Work,
    waiting: Vec<Entrant<M>>,
    running: usize,
}

/// A method whose turn has come. Threads that hold tickets at once hold different methods.
pub(crate) struct Ticket<M: ?Sized = dyn Method> {
    pub role: Role,
    pub turn: Turn,
    group: usize,
    entrant: Entrant<M>,
}

impl<M: Method + ?Sized> Ticket<M> {
    /// The method, once it has run.
    pub fn method(&self) -> Option<&M> {
        self.entrant.method()
    }

    /// Lets the method do about so much more work.
    pub fn run(mut self, work: Work) -> (Self, Finding) {
        let mut method = match self.entrant.stage {
            Stage::Planned(build) => build(),
            Stage::Built(method) => method,
        };
        self.turn.budget = self.turn.work.saturating_add(work);
        let finding = method.run(&mut self.turn);
        self.entrant.stage = Stage::Built(method);
        (self, finding)
    }
}

pub(crate) struct Scheduler<M: ?Sized = dyn Method> {
    groups: Vec<Group<M>>,
    entered: usize,
    ruled_out: Vec<OptionId>,
}

impl<M: Method + ?Sized> Scheduler<M> {
    pub const fn new() -> Self {
        Self { groups: Vec::new(), entered: 0, ruled_out: Vec::new() }
    }

    /// One for a single group.
    pub fn of(role: Role, entrants: Vec<Entrant<M>>) -> Self {
        let mut scheduler = Self::new();
        scheduler.enter(role, 0, entrants);
        scheduler
    }

    /// Adds a group in place of any other of its role. It must earn `price` before its first turn.
    /// Among equals, the earlier group and the earlier entrant go first.
    pub fn enter(&mut self, role: Role, price: Work, waiting: Vec<Entrant<M>>) {
        self.dismiss(role);
        let (number, credit) = (self.entered, -(price as f64));
        self.entered += 1;
        if !waiting.is_empty() {
            self.groups.push(Group { role, number, credit, work: 0, waiting, running: 0 });
        }
    }

    /// Drops a group's methods, and their memory. One that is running ends its turn.
    pub fn dismiss(&mut self, role: Role) {
        self.groups.retain(|group| group.role != role);
    }

    fn group(&self, role: Role) -> Option<&Group<M>> {
        self.groups.iter().find(|group| group.role == role)
    }

    /// Whether some method of this role has yet to end.
    pub fn has(&self, role: Role) -> bool {
        self.group(role).is_some()
    }

    pub fn work_of(&self, role: Role) -> Work {
        self.group(role).map_or(0, |group| group.work)
    }

    /// The methods of a role that have had a turn, and are not running.
    pub fn methods(&self, role: Role) -> impl Iterator<Item = &M> {
        let waiting = self.group(role).into_iter().flat_map(|group| &group.waiting);
        waiting.filter_map(Entrant::method)
    }

    /// Drops the waiting methods for which `ends` holds.
    pub fn retire(&mut self, mut ends: impl FnMut(&mut M) -> bool) {
        for group in &mut self.groups {
            group.waiting.retain_mut(|entrant| match &mut entrant.stage {
                Stage::Built(method) => !ends(method),
                Stage::Planned(_) => true,
            });
        }
        self.groups.retain(|group| group.running + group.waiting.len() > 0);
    }

    /// Has each method of a group give up some of its work to a new one, until they are so many.
    pub fn multiply(&mut self, role: Role, most: usize, split: impl Fn(&mut M) -> Option<Box<M>>) {
        let Some(Group { waiting, .. }) = self.groups.iter_mut().find(|it| it.role == role) else {
            return;
        };
        let mut giver = 0;
        while waiting.len() < most
            && let Some(entrant) = waiting.get_mut(giver)
        {
            if let Stage::Built(method) = &mut entrant.stage
                && let Some(gift) = split(method)
            {
                let twin = Entrant { stage: Stage::Built(gift), ..*entrant };
                waiting.push(twin);
            }
            giver += 1;
        }
    }

    /// Credits each group with its share of some work.
    pub fn earn(&mut self, work: f64, share: impl Fn(Role) -> f64) {
        self.groups.iter_mut().for_each(|group| group.credit += work * share(group.role));
    }

    /// The group that goes next, among those that `may_run` with their credit.
    pub fn next(&self, may_run: impl Fn(Role, f64) -> bool) -> Option<Role> {
        let ready = self.groups.iter().filter(|it| !it.waiting.is_empty());
        let allowed = ready.filter(|group| may_run(group.role, group.credit));
        allowed.min_by(|a, b| b.credit.total_cmp(&a.credit)).map(|group| group.role)
    }

    /// Takes out the method of a group that goes next.
    pub fn lend(&mut self, role: Role) -> Option<Ticket<M>> {
        let group = self.groups.iter_mut().find(|group| group.role == role)?;
        let leads = group.waiting.iter().map(Entrant::lead).enumerate();
        let mut entrant = group.waiting.remove(leads.min_by(|a, b| a.1.total_cmp(&b.1))?.0);
        group.running += 1;
        let mut turn = Turn { strategy: entrant.strategy, ..Turn::new(0) };
        if role == Role::Finders {
            turn.news = self.ruled_out[entrant.informed..].to_vec();
            entrant.informed = self.ruled_out.len();
        }
        Some(Ticket { role, turn, group: group.number, entrant })
    }

    /// Ends a turn. Returns it, with what the group paid for it, unless the group is gone.
    pub fn settle(&mut self, ticket: Ticket<M>, finding: &Finding) -> Option<(Turn, f64)> {
        let Ticket { mut turn, group, mut entrant, .. } = ticket;
        let place = self.groups.iter().position(|it| it.number == group)?;
        let (group, price) = (&mut self.groups[place], turn.work.max(1) as f64 / turn.promise);
        self.ruled_out.append(&mut turn.ruled_out);
        group.credit -= price;
        group.work += turn.work;
        group.running -= 1;
        entrant.paid += price;
        if matches!(finding, Finding::Nothing | Finding::Solution(_)) {
            group.waiting.push(entrant);
        } else if group.running + group.waiting.len() == 0 {
            self.groups.remove(place);
        }
        Some((turn, price))
    }
}

/// A scheduler is a method too, which gives up only when all of its own have.
impl Method for Scheduler {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        let Some(ticket) = self.next(|_, _| true).and_then(|role| self.lend(role)) else {
            return Finding::GaveUp;
        };
        let (ticket, finding) = ticket.run(turn.work_left());
        if let Some((own, _)) = self.settle(ticket, &finding) {
            turn.work += own.work;
            turn.nodes += own.nodes;
            turn.dead_ends += own.dead_ends;
            (turn.strategy, turn.promise) = (own.strategy, own.promise);
        }
        if matches!(finding, Finding::GaveUp) { Finding::Nothing } else { finding }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Busy(f64);

    impl Method for Busy {
        fn run(&mut self, turn: &mut Turn) -> Finding {
            (turn.work, turn.promise) = (turn.budget, self.0);
            Finding::Nothing
        }
    }

    #[test]
    fn work_follows_the_price_the_share_and_the_promise() {
        let mut scheduler = Scheduler::<dyn Method>::new();
        let busy = |promise| -> Vec<Entrant> {
            vec![Entrant::new(Strategy::Auto, move || Box::new(Busy(promise)) as _)]
        };
        scheduler.enter(Role::Finders, 5000, busy(1.0));
        scheduler.enter(Role::Trials, 0, busy(4.0));
        for _ in 0..1000 {
            scheduler.earn(100.0, |role| if role == Role::Finders { 0.25 } else { 0.5 });
            while let Some(role) = scheduler.next(|_, credit| credit > 0.0) {
                let (ticket, finding) = scheduler.lend(role).unwrap().run(40);
                scheduler.settle(ticket, &finding);
            }
        }
        assert_eq!(scheduler.work_of(Role::Finders), 25_000 - 5000);
        assert_eq!(scheduler.work_of(Role::Trials), 4 * 50_000);
    }
}
