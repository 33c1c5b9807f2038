//! Elimination as a method: for each task it plans, runs the best program so far, and plans on for as
//! long as that is cheap beside the work that seems left.

use super::accumulator::TooLarge;
use super::graph::Graph;
use super::pass::Pass;
use super::planner::Planner;
use super::program::Program;
use super::record::Record;
use super::slicing;
use super::table::{Semiring, to_big};
use crate::engine::Residual;
use crate::methods::depth_first::counter::Cache;
use crate::methods::depth_first::walk::{Node, Walk};
use crate::model::{Count, OptionId};
use crate::runtime::frontier::Frontier;
use crate::runtime::meter::{Halt, Meter};
use crate::runtime::method::{Finding, Method, Turn};
use crate::runtime::pace::Report;
use crate::runtime::setup::Setup;
use crate::runtime::task::Task;
use crate::tuning::elimination as tuned;
use crate::tuning::schedule::TURN;
use crate::work::Work;
use std::collections::BTreeMap;
use std::sync::Arc;

/// What one total and its count take in a tree that is half full.
const TOTAL_BYTES: usize = 2 * size_of::<(i128, Count)>();

#[derive(PartialEq, Eq)]
pub(crate) enum Purpose {
    Count,
    /// The counts by the total of these values, of which each option has one.
    Totals(Vec<i64>),
    /// The others keep their tables, and so cannot be sliced.
    Record,
    Diagram,
    Cheapest,
}

/// The task that is being worked on.
struct Current {
    task: Task,
    forced: Vec<OptionId>,
    residual: Residual,
    graph: Arc<Graph>,
    planner: Planner,
    pass: Option<Pass>,
    /// The work of all its passes.
    running: Work,
}

pub(crate) struct Elimination {
    pub(super) setup: Setup,
    purpose: Purpose,
    /// Without the current task.
    frontier: Frontier,
    walk: Option<Walk>,
    current: Option<Current>,
    /// The latest density that a pass has shown.
    density: Option<f64>,
    /// The most merging that one has shown.
    merged: f64,
    /// The memo, from which it takes its memory.
    cache: Option<Arc<Cache>>,
    pub totals: BTreeMap<i128, Count>,
    pub record: Option<Record>,
    pub(super) has_given_up: bool,
    has_sliced: bool,
    work: Work,
    states: u64,
}

impl Elimination {
    pub fn new(setup: Setup, purpose: Purpose, frontier: Frontier) -> Self {
        Self {
            setup,
            purpose,
            frontier,
            walk: None,
            current: None,
            density: None,
            merged: 0.0,
            cache: None,
            totals: BTreeMap::new(),
            record: None,
            has_given_up: false,
            has_sliced: false,
            work: 0,
            states: 0,
        }
    }

    pub fn beside(self, cache: &Arc<Cache>) -> Self {
        cache.lend(0);
        Self { cache: Some(cache.clone()), ..self }
    }

    /// What it must earn before its first turn.
    pub fn price(setup: &Setup) -> Work {
        tuned::SETUP + tuned::SETUP_ENTRY * setup.entries()
    }

    /// What is left of the count.
    pub fn frontier(&self) -> Frontier {
        let mut frontier = self.frontier.clone();
        frontier.tasks.extend(self.current.as_ref().map(|current| current.task.clone()));
        frontier
    }

    pub fn is_finished(&self) -> bool {
        self.current.is_none() && self.frontier.tasks.is_empty()
    }

    fn goes_on(&self) -> bool {
        !self.is_finished() && !self.has_given_up
    }

    /// Whether it has got nowhere, and would do better on what another method has left.
    pub fn is_hopeless(&self) -> bool {
        self.work_left() > tuned::HOPELESS * self.work as f64
    }

    /// The work that seems left. It is infinite until there is a program.
    pub fn work_left(&self) -> f64 {
        let running = self.current.as_ref().and_then(|it| Some((it, it.pass.as_ref()?)));
        let waiting: f64 = self.frontier.tasks.iter().map(Task::total_share).sum();
        match running {
            _ if self.is_finished() => 0.0,
            _ if self.has_given_up => f64::INFINITY,
            Some((Current { task, planner, .. }, pass)) => {
                let left = pass.work_left(self.density());
                left + (left + (pass.work + planner.work) as f64) * waiting / task.share.max(1e-300)
            }
            None if self.has_sliced => self.work as f64 * waiting / (1.0 - waiting).max(1e-3),
            None => f64::INFINITY,
        }
    }

    /// The work of the whole count, once there is reason to believe the prediction.
    pub fn forecast(&self) -> Option<f64> {
        let is_founded = self.merged > 2.0 * tuned::MERGED_BITS || self.is_finished();
        Some(self.work as f64 + self.work_left()).filter(|work| is_founded && work.is_finite())
    }

    pub fn fraction_done(&self) -> f64 {
        self.work as f64 / (1.0 + self.work as f64 + self.work_left())
    }

    /// An option's cost, if the purpose has costs.
    fn cost(&self, option: OptionId) -> Option<i64> {
        match &self.purpose {
            Purpose::Totals(values) => Some(values[option.index()]),
            Purpose::Cheapest => Some(self.setup.matrix.cost(option)),
            _ => None,
        }
    }

    fn density(&self) -> f64 {
        self.density.unwrap_or(tuned::FIRST_DENSITY)
    }

    fn memory(&self) -> usize {
        (self.setup.plan.memory / 4 * 3).max(tuned::LEAST_MEMORY)
    }

    /// Takes the next task, and settles it at once if its forced moves do.
    fn begin_task(&mut self) {
        let Some(task) = Task::pop_subtree(&mut self.frontier.tasks) else { return };
        let walk = self.walk.get_or_insert_with(|| self.setup.sparse_walk());
        walk.start(&self.setup.givens, task.clone());
        self.work += tuned::TASK_ENTRY * self.setup.entries();
        let Some(node) = walk.next() else { return };
        let (forced, residual) =
            (walk.chosen().to_vec(), Residual::of_engine(&self.setup.matrix, walk.engine()));
        let costs: Vec<_> = residual.options.iter().map_while(|&it| self.cost(it)).collect();
        self.has_given_up |=
            costs.iter().map(|it| u128::from(it.unsigned_abs())).sum::<u128>() > i64::MAX as u128;
        let graph = Arc::new(Graph::new(&residual.matrix, costs));
        let has_totals = matches!(self.purpose, Purpose::Totals(_));
        let planner = Planner::new(&graph, self.purpose == Purpose::Diagram, has_totals);
        let pass = (node == Node::Solution || residual.options.is_empty())
            .then(|| Pass::new(&graph, Program { words: 2, ..Program::default() }, &self.purpose));
        self.current = Some(Current { task, forced, residual, graph, planner, pass, running: 0 });
    }

    fn plan(&mut self, current: &mut Current) {
        let planner = &mut current.planner;
        let before = planner.work;
        let program = planner.improve(&current.graph, &mut self.setup.meter);
        self.work += planner.work - before;
        self.has_given_up |= current.pass.is_none() && planner.too_wide >= tuned::TRIES;
        let Some(program) = program else { return };
        let pass = Pass::new(&current.graph, program, &self.purpose);
        let left = |pass: &Pass| pass.work_left(self.density());
        if current.pass.as_ref().is_none_or(|old| left(&pass) < left(old)) {
            current.pass = Some(pass);
        }
    }

    fn end_task(&mut self, Current { task, forced, residual, pass, .. }: Current) {
        let Some(pass) = pass else { return };
        let base = forced.iter().filter_map(|&it| self.cost(it)).map(i128::from).sum::<i128>();
        for row in (0..pass.table.len()).filter(|_| pass.semiring == Semiring::Sum) {
            let count = Count::from_big(to_big(pass.table.value(row))) * &task.weight;
            self.frontier.found += &count;
            if matches!(self.purpose, Purpose::Totals(_)) {
                let total = pass.table.state(row)[pass.program.words - 1].cast_signed();
                *self.totals.entry(base + i128::from(total)).or_default() += &count;
            }
        }
        self.has_given_up |= self.totals.len() * TOTAL_BYTES > self.memory();
        if pass.record.is_some() && pass.table.len() > 0 {
            self.record = Some(Record { pass, forced, names: residual.options });
        }
    }

    /// The tasks into which the current one would be sliced.
    pub(super) fn branches(&self) -> Option<Vec<Task>> {
        let current = self.current.as_ref()?;
        let pass = current.pass.as_ref().filter(|pass| !pass.program.steps.is_empty())?;
        Some(slicing::branches(pass, &current.residual.options, &current.task))
    }

    /// Does about so much work.
    fn advance(&mut self, work: Work, threads: usize) {
        let Some(mut current) = self.current.take() else { return self.begin_task() };
        let Current { planner, running, .. } = &current;
        let left =
            current.pass.as_ref().map_or(f64::INFINITY, |pass| pass.work_left(self.density()));
        // Only a pass can show how many states there really are, so it keeps a part of the work.
        let plans = ((planner.work + planner.price) as f64) < left * tuned::PLANNING
            && planner.work < tuned::PLANNING_LEAD * running;
        let (memory, density) = (self.memory(), self.density());
        let Some(pass) = current.pass.as_mut().filter(|_| !plans) else {
            self.plan(&mut current);
            self.current = Some(current);
            return;
        };
        let (before, states) = (pass.work, pass.states);
        // What was too large for a sibling is likely to be so again.
        let is_doomed = self.has_sliced
            && before == 0
            && (density * f64::from(pass.program.widest)).exp2() * 24.0 > memory as f64;
        let result = if is_doomed { Err(TooLarge) } else { pass.run(work, threads, memory) };
        current.running += pass.work - before;
        self.work += 1 + pass.work - before;
        self.states += pass.states - states;
        if current.running <= 2 * pass.work {
            self.density = pass.density().or(self.density);
        }
        self.merged = self.merged.max(pass.merged);
        self.cache.iter().for_each(|cache| cache.lend(pass.bytes()));
        if result.is_ok() && pass.is_finished() {
            return self.end_task(current);
        }
        let slices = result.is_err() && pass.record.is_none();
        self.has_given_up |= result.is_err() && !slices;
        self.current = Some(current);
        if let Some(branches) = slices.then(|| self.branches()).flatten() {
            self.frontier.tasks.extend(branches);
            (self.current, self.has_sliced) = (None, true);
        }
    }

    /// Works for a while, and at least until it has a program, but finishes no task that needs one.
    /// Returns the work.
    pub(crate) fn probe(&mut self, work: Work) -> Result<Work, Halt> {
        let has_program = |it: &Self| it.current.as_ref().is_some_and(|it| it.pass.is_some());
        while self.goes_on()
            && !(has_program(self) && (self.work >= work || self.work_left() < 4.0 * TURN as f64))
        {
            self.setup.meter.poll_again()?;
            self.advance(TURN / 4, 1);
        }
        Ok(self.work)
    }

    /// Runs on all threads to the end, unless it gives up or would take more than `most`. Its states
    /// are added to the query's `nodes`.
    pub fn finish(&mut self, meter: &mut Meter, nodes: &mut u64, most: f64) -> Result<bool, Halt> {
        let threads = self.setup.plan.threads;
        while self.goes_on() {
            meter.poll(*nodes)?;
            // A better program may yet turn up, but not one that is very much better.
            let (work, left) = (self.work as f64, self.work_left());
            if work > most || (work > most / 16.0 && work + left / 4.0 > most) {
                break;
            }
            let states = self.states;
            self.advance(TURN * threads as Work * 2, threads);
            *nodes += 1 + self.states - states;
        }
        Ok(self.is_finished() && !self.has_given_up)
    }

    /// How many times the work of its rivals it deserves.
    fn promise(&self, rival: &Report) -> f64 {
        let left = self.work_left();
        let Some(pass) = self.current.as_ref().and_then(|current| current.pass.as_ref()) else {
            return if self.has_sliced { 1.0 } else { rival.doubt * tuned::UNPLANNED };
        };
        let spent = (rival.work + self.work) as f64;
        // Its lead over a search is that states merge. Until they do, its prediction may be far too
        // low, and only that of full tables is believed.
        let lead = (rival.doubt * (self.merged - tuned::MERGED_BITS).exp2())
            .max(tuned::SURE * spent / pass.work_left(1.0));
        let promise = match self.density {
            _ if left > rival.work_left && rival.work_left > spent => 0.0,
            None => lead.max(rival.doubt * tuned::UNPLANNED),
            Some(_) => lead.min(tuned::PATIENCE * spent / left),
        };
        promise.clamp(tuned::LEAST_PROMISE, tuned::MOST_PROMISE)
    }

    /// Takes a turn, and tells whether it can go on.
    pub(super) fn take_turn(&mut self, turn: &mut Turn) -> bool {
        let (work, states) = (self.work, self.states);
        let is_alone = self.setup.plan.strategy != crate::Strategy::Auto;
        let leads = is_alone || self.promise(&turn.search) > 2.0;
        let threads =
            if leads && self.purpose != Purpose::Cheapest { self.setup.plan.threads } else { 1 };
        let budget = turn.work_left() * if leads { 2 * threads as Work } else { 1 } / 2;
        while self.work - work < budget && self.goes_on() {
            self.advance(budget - (self.work - work), threads);
        }
        turn.work += self.work - work;
        // So that a limit on nodes ends it too.
        turn.nodes += 1 + self.states - states;
        (turn.promise, turn.takes_all_threads) = (self.promise(&turn.search), threads > 1);
        self.goes_on()
    }
}

impl Method for Elimination {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        if self.take_turn(turn) {
            return Finding::Nothing;
        }
        self.cache.iter().for_each(|cache| cache.lend(0));
        if self.has_given_up { Finding::GaveUp } else { self.frontier().into() }
    }
}
