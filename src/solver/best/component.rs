//! An independent part of the problem, on which the complete methods take turns. They share their
//! solutions, the one that seems nearer its end gets most of the work, and any can finish.
//! The methods that find any solution help for as long as there are too few.

use super::finder::Finder;
use crate::methods::branch_and_cut::Tree;
use crate::methods::cdcl::Improving;
use crate::methods::depth_first::branch_and_bound::{BranchAndBound, first_steps};
use crate::methods::depth_first::memoised::Memoised;
use crate::methods::elimination::{Cheapest, Elimination};
use crate::model::OptionId;
use crate::runtime::incumbents::Incumbents;
use crate::runtime::method::Finding;
use crate::runtime::prover::Prover;
use crate::runtime::scheduler::{Entrant, Role, Scheduler, Ticket};
use crate::runtime::setup::Setup;
use crate::runtime::task::Task;
use crate::solver::stats::Stats;
use crate::solver::strategy::Strategy;
use crate::symmetry::reduction::{Orbital, price};
use crate::tuning::cheapest::{
    ELIMINATION_SHARE, FINDER_PASSES, FINDER_PATIENCE, GAP_POWER, LEARNING_PRICE,
    LEARNING_PRICE_ENTRY, LEARNING_SHARE, MOSTLY_FREE, walk_share,
};
use crate::tuning::symmetry::{CHEAPEST_ONE_IN, CHEAPEST_PATIENCE, ONE_IN};
use crate::work::Work;
use std::sync::Arc;

const TREES: [Role; 2] = [Role::BranchAndCut, Role::BranchAndBound];
const ROLES: [Role; 6] = [
    Role::BranchAndCut,
    Role::BranchAndBound,
    Role::Finders,
    Role::Elimination,
    Role::Memoised,
    Role::Improving,
];

pub(super) struct Component {
    pub setup: Setup,
    pub incumbents: Arc<Incumbents>,
    /// By option: its id in the whole problem. They ascend.
    pub options: Vec<OptionId>,
    /// What was left at the start.
    tasks: Vec<Task>,
    /// It is set up when the first turn comes, and dropped at the end.
    scheduler: Option<Scheduler<dyn Prover>>,
    /// The role that runs by default. The others earn their shares of its work.
    leader: Role,
    /// The depth-first search's work and open share at the last two times that its work had doubled.
    walk_marks: [(Work, f64); 2],
    pub work: Work,
    knows_symmetry: bool,
    learning_share: f64,
    /// No solution that could still beat the incumbents costs less. It is `i128::MAX` at the end.
    open_bound: i128,
}

impl Component {
    pub fn new(setup: Setup, wanted: usize, options: Vec<OptionId>) -> Self {
        let costs = setup.matrix.options().map(|option| setup.matrix.cost(option));
        let free = costs.clone().filter(|&cost| cost == 0).count();
        Self {
            open_bound: costs.map(|cost| i128::from(cost.min(0))).sum(),
            incumbents: Incumbents::new(&setup.matrix, wanted),
            learning_share: LEARNING_SHARE
                [usize::from(free as f64 > MOSTLY_FREE * options.len() as f64)],
            setup,
            options,
            tasks: vec![Task::ROOT],
            scheduler: None,
            leader: Role::BranchAndCut,
            walk_marks: Default::default(),
            work: 0,
            knows_symmetry: false,
        }
    }

    /// What an option of the whole problem is called here, if it belongs here.
    pub fn local(&self, option: OptionId) -> Option<OptionId> {
        self.options.binary_search(&option).ok().map(OptionId::new)
    }

    pub fn global(&self, option: OptionId) -> OptionId {
        self.options[option.index()]
    }

    /// Has the search go on with these tasks, before it has begun.
    pub fn resume(&mut self, tasks: Vec<Task>) {
        self.open_bound = if tasks.is_empty() { i128::MAX } else { self.open_bound };
        self.tasks = tasks;
    }

    pub fn is_finished(&self) -> bool {
        self.open_bound >= self.incumbents.cutoff()
    }

    pub fn is_impossible(&self) -> bool {
        self.bound() == i128::MAX
    }

    /// Whether every method has ended without finishing.
    pub fn has_given_up(&self) -> bool {
        self.scheduler.as_ref().is_some_and(|it| !ROLES.iter().any(|&role| it.has(role)))
    }

    /// No solution costs less.
    pub fn bound(&self) -> i128 {
        self.open_bound.min(self.incumbents.least_cost().unwrap_or(i128::MAX))
    }

    /// By how much an unknown solution could undercut the dearest one that is wanted.
    pub fn slack(&self) -> i128 {
        self.incumbents.cutoff().saturating_sub(self.open_bound).max(0)
    }

    /// The provers of one role together cover all that is left, if there are any.
    fn provers(&self, role: Role) -> impl Iterator<Item = &(dyn Prover + 'static)> {
        self.scheduler.iter().flat_map(move |scheduler| scheduler.methods(role))
    }

    fn first_share(&self) -> f64 {
        self.tasks.iter().map(Task::total_share).sum()
    }

    fn open_share_of(&self, role: Role) -> Option<f64> {
        self.provers(role).map(|prover| prover.open_share()).reduce(|a, b| a + b)
    }

    /// The role that has come furthest, and the share of the tree that it has left.
    fn furthest(&self) -> Option<(Role, f64)> {
        let shares = ROLES.into_iter().filter_map(|role| Some((role, self.open_share_of(role)?)));
        shares.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|it| it.1 < self.first_share())
    }

    pub fn open_share(&self) -> f64 {
        match self.furthest() {
            _ if self.is_finished() => 0.0,
            Some((_, share)) => share,
            None => self.first_share(),
        }
    }

    /// What is left.
    pub fn tasks(&self) -> Vec<Task> {
        match self.furthest() {
            _ if self.is_finished() => Vec::new(),
            Some((role, _)) => self.provers(role).flat_map(|prover| prover.tasks()).collect(),
            None => self.tasks.clone(),
        }
    }

    /// The work that a role has left at its pace so far. It is infinite until there is a pace.
    fn work_left(&self, scheduler: &Scheduler<dyn Prover>, role: Role) -> f64 {
        self.open_share_of(role).map_or(f64::INFINITY, |open| {
            // A search that takes the least bound first finishes few subtrees until near its end.
            let closed = self.provers(role).map(|prover| prover.gap_closed()).fold(1.0, f64::min);
            let by_gap = self.first_share() * closed.powi(GAP_POWER);
            let done = (self.first_share() - open).max(by_gap);
            (1 + scheduler.work_of(role)) as f64 * open.max(1e-300) / done
        })
    }

    /// The part of the depth-first search in the work that it shares with branch and cut.
    fn walk_share(&self, scheduler: &Scheduler<dyn Prover>) -> f64 {
        let [tree, walk] = TREES.map(|role| self.work_left(scheduler, role));
        let work = TREES.map(|role| scheduler.work_of(role) as f64).iter().sum::<f64>();
        let has_solved = self.provers(Role::BranchAndBound).any(|prover| prover.has_solved());
        // One branch that is pruned at once can look like progress for ever, so its recent pace counts.
        let (then, open_then) = self.walk_marks[0];
        let open = self.open_share_of(Role::BranchAndBound).unwrap_or(open_then);
        let of_late = scheduler.work_of(Role::BranchAndBound).saturating_sub(then) as f64 * open;
        let is_near = of_late < walk_share::NEAR * work * (open_then - open);
        match () {
            // Its bound counts options, and is blind to their weights.
            _ if self.setup.matrix.has_weights() => walk_share::BLIND,
            _ if walk < tree && is_near => walk_share::LEADING,
            _ if has_solved && work < walk_share::EARLY_WORK => walk_share::CONTENDING,
            _ if self.incumbents.cutoff() == i128::MAX => walk_share::UNSOLVED,
            _ if walk < walk_share::FAR * work => walk_share::TRAILING,
            _ => walk_share::HOPELESS,
        }
    }

    /// The role that deserves the most work, and what each deserves beside that one.
    fn shares(&self) -> Option<(Role, impl Fn(Role) -> f64 + use<>)> {
        let scheduler = self.scheduler.as_ref()?;
        let is_stuck = self.incumbents.cutoff() == i128::MAX
            && self.work > FINDER_PATIENCE + FINDER_PASSES * self.setup.entries();
        let finds = is_stuck || self.setup.plan.strategy != Strategy::Auto;
        let (walk, learning) = (self.walk_share(scheduler), self.learning_share);
        let share = move |role| match role {
            Role::BranchAndCut => 1.0 - walk,
            Role::BranchAndBound => walk,
            Role::Finders => f64::from(finds),
            Role::Improving => learning,
            _ => ELIMINATION_SHARE,
        };
        let present = ROLES.into_iter().filter(|&role| scheduler.has(role));
        let leader = present.max_by(|&a, &b| share(a).total_cmp(&share(b)))?;
        Some((leader, move |role| share(role) / share(leader)))
    }

    fn new_scheduler(&self) -> Scheduler<dyn Prover> {
        type Build = fn(Setup, Arc<Incumbents>, Vec<Task>) -> Box<dyn Prover>;
        let (mut scheduler, plan) = (Scheduler::new(), self.setup.plan);
        let mut enter = |role, strategy, price, build: Build| {
            let (setup, incumbents) = (self.setup.clone(), self.incumbents.clone());
            let tasks = self.tasks.clone();
            let entrant = Entrant::new(strategy, move || build(setup, incumbents, tasks));
            scheduler.enter(role, price, vec![entrant]);
        };
        if plan.runs(Strategy::BranchAndCut) {
            enter(Role::BranchAndCut, Strategy::BranchAndCut, 0, |setup, incumbents, tasks| {
                Box::new(Tree::new(setup, incumbents, tasks))
            });
        }
        if plan.runs(Strategy::DepthFirst) {
            // It waits until its share would pay for its first bound.
            let entries = self.setup.entries();
            let price = 2 * entries * first_steps(entries as usize) as Work;
            enter(Role::BranchAndBound, Strategy::DepthFirst, price, |setup, incumbents, tasks| {
                Box::new(BranchAndBound::new(setup, incumbents, tasks))
            });
        }
        if plan.runs(Strategy::Learning) {
            let price = LEARNING_PRICE + LEARNING_PRICE_ENTRY * self.setup.entries();
            enter(Role::Improving, Strategy::Learning, price, |setup, incumbents, _| {
                Box::new(Improving::new(&setup, incumbents))
            });
        }
        if plan.finders().any(|method| method != Strategy::Learning) {
            enter(Role::Finders, plan.strategy, 0, |setup, incumbents, _| {
                Box::new(Finder::new(&setup, incumbents))
            });
        }
        if plan.runs(Strategy::Elimination) {
            let price = Elimination::price(&self.setup);
            enter(Role::Elimination, Strategy::Elimination, price, |setup, incumbents, _| {
                Box::new(Cheapest::new(setup, incumbents))
            });
        }
        if plan.runs(Strategy::Elimination) && plan.runs(Strategy::DepthFirst) {
            let price = Elimination::price(&self.setup);
            enter(Role::Memoised, Strategy::DepthFirst, price, |setup, incumbents, _| {
                Box::new(Memoised::new(setup, incumbents))
            });
        }
        scheduler
    }

    /// Up to `threads` provers whose turn it is. The leader keeps one of several threads, and gives
    /// the others to those that have earned a turn. A thread that it cannot use goes to any that has begun.
    pub fn lend(&mut self, threads: usize) -> Vec<Ticket<dyn Prover>> {
        if self.scheduler.is_none() {
            self.scheduler = Some(self.new_scheduler());
            self.walk_marks = [(0, self.first_share()); 2];
        }
        let (Some((leader, share)), Some(scheduler)) = (self.shares(), &mut self.scheduler) else {
            return Vec::new();
        };
        self.leader = leader;
        // Only the trees can split, so the stronger one takes the threads that are left.
        let trees = TREES.into_iter().filter(|&role| scheduler.has(role));
        if let Some(tree) = trees.max_by(|&a, &b| share(a).total_cmp(&share(b))) {
            scheduler.multiply(tree, threads - usize::from(tree != leader), |it| it.split());
        }
        let lend = |thread| {
            let is_due = |role, credit| role != leader && credit >= 0.0 && share(role) > 0.0;
            let has_begun = |role, _| scheduler.work_of(role) > 0 && share(role) > 0.0;
            let role = (scheduler.next(is_due).filter(|_| threads == 1 || thread > 0))
                .or_else(|| scheduler.next(|role, _| role == leader))
                .or_else(|| scheduler.next(has_begun))?;
            scheduler.lend(role)
        };
        (0..threads).map_while(lend).collect()
    }

    /// Takes stock after a round. The statistics get its work.
    pub fn settle(&mut self, turns: Vec<(Ticket<dyn Prover>, Finding)>, stats: &mut Stats) {
        let Some(scheduler) = &mut self.scheduler else { return };
        let (mut paid, mut ran) = (0.0, Vec::new());
        for (ticket, finding) in turns {
            let role = ticket.role;
            if let Some((turn, price)) = scheduler.settle(ticket, &finding) {
                paid += if role == self.leader { price } else { 0.0 };
                self.work += turn.work.max(1);
                stats.nodes += turn.nodes;
                stats.dead_ends += turn.dead_ends;
                ran.push((role, turn.strategy));
            }
        }
        for (role, strategy) in ran {
            let bound = self.provers(role).map(|prover| prover.bound()).min();
            self.open_bound = self.open_bound.max(bound.unwrap_or(i128::MIN));
            if self.is_finished() {
                stats.strategy = if strategy == Strategy::Auto { stats.strategy } else { strategy };
                return self.close(stats);
            }
        }
        self.retire(self.incumbents.cutoff(), stats);
        self.mark_walk();
        if let (Some((_, share)), Some(scheduler)) = (self.shares(), &mut self.scheduler) {
            scheduler.earn(paid, |role| if role == self.leader { 1.0 } else { share(role) });
        }
        self.skip_symmetric(stats);
    }

    fn mark_walk(&mut self) {
        let work = self.scheduler.as_ref().map_or(0, |it| it.work_of(Role::BranchAndBound));
        if work > 2 * self.walk_marks[1].0
            && let Some(open) = self.open_share_of(Role::BranchAndBound)
        {
            self.walk_marks = [self.walk_marks[1], (work, open)];
        }
    }

    /// Starts again without the symmetric branches, if a long search for one solution has any.
    fn skip_symmetric(&mut self, stats: &mut Stats) {
        let Setup { matrix, plan, .. } = &self.setup;
        if self.knows_symmetry || self.work < CHEAPEST_PATIENCE.max(ONE_IN * price(matrix)) {
            return;
        }
        self.knows_symmetry = true;
        let is_wanted = plan.uses_symmetry() && self.incumbents.wanted == 1;
        if is_wanted
            && self.tasks == [Task::ROOT]
            && let Some(tasks) = Orbital::new(&self.setup, true).tasks(self.work / CHEAPEST_ONE_IN)
        {
            self.close(stats);
            self.resume(tasks);
        }
    }

    /// Drops the provers whose bound has reached `cutoff`.
    fn retire(&mut self, cutoff: i128, stats: &mut Stats) {
        let Some(scheduler) = &mut self.scheduler else { return };
        scheduler.retire(|prover| {
            let ends = prover.bound() >= cutoff;
            prover.stats().filter(|_| ends).inspect(|tree| stats.absorb_tree(tree));
            ends
        });
    }

    /// Drops all provers.
    pub fn close(&mut self, stats: &mut Stats) {
        self.retire(i128::MIN, stats);
        self.scheduler = None;
    }
}
