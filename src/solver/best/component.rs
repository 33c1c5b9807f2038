//! An independent part of the problem, on which two complete methods take turns. They share their
//! solutions, the one that seems nearer its end gets most of the work, and either can finish.
//! The methods that find any solution help for as long as there are too few.

use super::finder::Finder;
use super::team::Team;
use crate::methods::branch_and_cut::Tree;
use crate::methods::depth_first::branch_and_bound::{DepthFirst, first_steps};
use crate::methods::depth_first::walk::Walk;
use crate::model::OptionId;
use crate::runtime::incumbents::Incumbents;
use crate::runtime::prover::{Prover, Setup};
use crate::runtime::task::Task;
use crate::solver::query::Query;
use crate::solver::stats::Stats;
use crate::solver::strategy::Strategy;
use crate::symmetry::reduction::{cheapest_up_to_symmetry, price};
use crate::tuning::cheapest::{FINDER_PASSES, FINDER_PATIENCE, walk_share};
use crate::tuning::symmetry::{CHEAPEST_ONE_IN, CHEAPEST_PATIENCE, ONE_IN};
use crate::work::Work;
use std::sync::Arc;

/// Which methods may run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Methods {
    All,
    Tree,
    DepthFirst,
    Finder(Strategy),
}

pub(super) struct Component {
    setup: Setup,
    methods: Methods,
    /// By option: its id in the whole problem. They ascend.
    pub options: Vec<OptionId>,
    /// What was left at the start. A method is set up when its first turn comes.
    tasks: Vec<Task>,
    tree: Option<Team>,
    depth_first: Option<Team>,
    finder: Option<Team>,
    /// The work of the teams that were dropped, and whether it has looked for symmetries.
    past_work: Work,
    knows_symmetry: bool,
    /// No solution that could still beat the incumbents costs less. It is `i128::MAX` at the end.
    open_bound: i128,
}

impl Component {
    pub fn new(setup: Setup, methods: Methods, options: Vec<OptionId>) -> Self {
        let costs = setup.matrix.options().map(|option| setup.matrix.cost(option));
        let open_bound = costs.map(|cost| i128::from(cost.min(0))).sum();
        let tasks = vec![Task::ROOT];
        Self {
            setup,
            methods,
            options,
            tasks,
            tree: None,
            depth_first: None,
            finder: None,
            past_work: 0,
            knows_symmetry: false,
            open_bound,
        }
    }

    pub fn incumbents(&self) -> &Arc<Incumbents> {
        &self.setup.incumbents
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
        self.open_bound >= self.incumbents().cutoff()
    }

    pub fn is_impossible(&self) -> bool {
        self.bound() == i128::MAX
    }

    /// No solution costs less.
    pub fn bound(&self) -> i128 {
        self.open_bound.min(self.incumbents().least_cost().unwrap_or(i128::MAX))
    }

    /// By how much an unknown solution could undercut the dearest one that is wanted.
    pub fn slack(&self) -> i128 {
        self.incumbents().cutoff().saturating_sub(self.open_bound).max(0)
    }

    fn teams(&self) -> impl Iterator<Item = &Team> {
        self.tree.iter().chain(&self.depth_first).chain(&self.finder)
    }

    pub fn work(&self) -> Work {
        self.past_work + self.teams().map(Team::work).sum::<Work>()
    }

    /// The nodes that are not yet in the statistics.
    pub fn nodes(&self) -> u64 {
        self.teams().map(Team::nodes).sum()
    }

    pub fn open_share(&self) -> f64 {
        let at_start = self.tasks.iter().map(Task::total_share).sum();
        if self.is_finished() {
            0.0
        } else {
            self.teams().map(Team::open_share).fold(at_start, f64::min)
        }
    }

    /// What is left, as the method that has come further sees it.
    pub fn tasks(&self) -> Vec<Task> {
        let further = self.teams().min_by(|a, b| a.open_share().total_cmp(&b.open_share()));
        if self.is_finished() {
            Vec::new()
        } else {
            further.map_or_else(|| self.tasks.clone(), Team::tasks)
        }
    }

    /// The part of the work that the depth-first search deserves.
    fn depth_first_share(&self) -> f64 {
        let left = |team: &Option<Team>| team.as_ref().map_or(f64::INFINITY, Team::work_left);
        let (tree, walk, work) = (left(&self.tree), left(&self.depth_first), self.work() as f64);
        let walk_has_solved = self.depth_first.as_ref().is_some_and(Team::has_solved);
        match self.methods {
            Methods::Tree | Methods::Finder(_) => 0.0,
            Methods::DepthFirst => 1.0,
            _ if walk < tree && walk < walk_share::NEAR * work => walk_share::LEADING,
            _ if walk_has_solved && work < walk_share::EARLY_WORK => walk_share::CONTENDING,
            _ if self.incumbents().cutoff() == i128::MAX => walk_share::UNSOLVED,
            _ if walk < walk_share::FAR * work => walk_share::TRAILING,
            _ => walk_share::HOPELESS,
        }
    }

    /// The strategy of the finder, if its turn has come.
    fn finder_turn(&self) -> Option<Strategy> {
        let spent = self.finder.as_ref().map_or(0, Team::work);
        let entries = self.setup.matrix.rows().values().len() as Work;
        let patience = FINDER_PATIENCE + FINDER_PASSES * entries;
        match self.methods {
            Methods::Finder(strategy) => Some(strategy),
            Methods::All if self.incumbents().cutoff() == i128::MAX => {
                (2 * spent + patience < self.work()).then_some(Strategy::Auto)
            }
            _ => None,
        }
    }

    pub fn has_given_up(&self) -> bool {
        self.methods != Methods::All && self.teams().any(Team::has_given_up)
    }

    /// Starts again without the symmetric branches, if a long search for one solution has any.
    pub fn skip_symmetric(&mut self, query: &mut Query<'_>) {
        let Setup { matrix, engine, simd, incumbents, .. } = &self.setup;
        let work = self.work();
        if self.knows_symmetry || work < CHEAPEST_PATIENCE.max(ONE_IN * price(matrix)) {
            return;
        }
        self.knows_symmetry = true;
        let is_wanted = query.settings.uses_symmetry() && incumbents.wanted == 1;
        if !is_wanted || self.methods != Methods::All || self.tasks != [Task::ROOT] {
            return;
        }
        let walk = Walk::new(matrix, *engine, *simd);
        if let Some(tasks) = cheapest_up_to_symmetry(walk, &query.meter, work / CHEAPEST_ONE_IN) {
            self.close(&mut query.walk.stats);
            self.resume(tasks);
        }
    }

    /// Up to `threads` provers whose turn it is.
    pub fn runners(&mut self, threads: usize) -> Vec<&mut Box<dyn Prover>> {
        if let Some(strategy) = self.finder_turn() {
            let new_finder = || Team::new(Box::new(Finder::new(&self.setup, strategy)));
            return self.finder.get_or_insert_with(new_finder).runners(1).iter_mut().collect();
        }
        let (share, entries) = (self.depth_first_share(), self.setup.matrix.rows().values().len());
        // The depth-first search waits until its share would pay for its first bound.
        let spent =
            self.depth_first.as_ref().map_or((entries * first_steps(entries)) as Work, Team::work);
        let walks_next =
            share == 1.0 || (spent as f64) < share * (self.work() - self.past_work) as f64;
        let Self { setup, tasks, tree, depth_first, .. } = self;
        let new_tree = || Team::new(Box::new(Tree::new(setup, tasks.clone())));
        let new_walk = || Team::new(Box::new(DepthFirst::new(setup, tasks.clone())));
        let mut runners = Vec::new();
        if walks_next {
            runners.extend(depth_first.get_or_insert_with(new_walk).runners(threads));
        } else {
            runners.extend(tree.get_or_insert_with(new_tree).runners(threads));
            // Until the tree has branched, it cannot use more threads.
            if runners.len() < threads && share > 0.0 {
                runners.extend(depth_first.get_or_insert_with(new_walk).runners(1));
            }
        }
        runners
    }

    /// Takes stock after a turn. The statistics get the work of the provers that have finished.
    pub fn review(&mut self, stats: &mut Stats) {
        self.open_bound = self.teams().map(Team::bound).fold(self.open_bound, i128::max);
        let cutoff = self.incumbents().cutoff();
        if self.is_finished() {
            if self.tree.as_ref().is_some_and(|tree| tree.bound() >= cutoff) {
                stats.strategy = Strategy::BranchAndCut;
            }
            return self.close(stats);
        }
        self.tree
            .iter_mut()
            .chain(&mut self.depth_first)
            .for_each(|team| team.retire(cutoff, stats));
    }

    /// Drops all provers, and adds their work to the statistics.
    pub fn close(&mut self, stats: &mut Stats) {
        for mut team in [&mut self.tree, &mut self.depth_first, &mut self.finder]
            .into_iter()
            .flat_map(Option::take)
        {
            self.past_work += team.work();
            team.retire(i128::MIN, stats);
        }
    }
}
