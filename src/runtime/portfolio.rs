//! Gives the other methods their turns beside a query's depth-first search.
//!
//! That search goes first, so an easy problem never meets them. They start once it has gone without
//! a solution for some time, and work on what is left after the givens and their forced moves.
//! Several methods may find the same solution, so the solutions are kept until the depth-first
//! search has found so many that it needs no help.

use super::meter::{Found, Refuter};
use super::method::{Finding, Turn};
use super::plan::Plan;
use super::scheduler::Scheduler;
use super::task::Givens;
use crate::engine::{Engine, Residual};
use crate::methods::depth_first::walk::Walk;
use crate::model::{Lists, Matrix, OptionId};
use crate::solver::error::Error;
use crate::solver::query::Query;
use crate::solver::stats::Stats;
use crate::solver::strategy::Strategy;
use crate::tuning::schedule as tuned;
use crate::work::{Account, Terms, Work};
use std::borrow::Cow;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// How soon a query wants help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// A few solutions, which any method may find first.
    Few,
    /// Perhaps all, for which the depth-first search is best unless it is stuck.
    All,
    /// Their number. Help is wanted only until a solution is known.
    Count,
}

/// What came of a turn.
pub(crate) enum Outcome {
    Nothing,
    /// One that nobody has found before.
    Solution(Vec<OptionId>),
    /// Every solution has been found, or the only method has given up.
    End,
}

/// The problem after the givens.
struct Root {
    chosen: Vec<OptionId>,
    residual: Residual,
    scheduler: Scheduler,
}

struct State {
    account: Account,
    /// The depth-first work since its latest solution.
    stalled: Work,
    running: usize,
    /// No further turn begins.
    is_closed: bool,
    is_undecided: bool,
    /// A method has run out of solutions. Others may still be about to report theirs.
    is_exhausted: bool,
    has_solution: bool,
    /// The depth-first solutions that are not yet in `known`, and the number of all.
    unsorted: Lists<OptionId>,
    walked: usize,
    known: foldhash::HashSet<Vec<OptionId>>,
    known_options: usize,
    /// The methods' solutions that the depth-first search has yet to come across.
    unmet: usize,
}

pub(crate) struct Portfolio<'q> {
    matrix: Cow<'q, Arc<Matrix>>,
    givens: Cow<'q, Givens>,
    plan: Plan,
    aim: Aim,
    /// `None` stands for a dead end.
    root: OnceLock<Option<Root>>,
    state: Mutex<Option<Box<State>>>,
}

fn sorted(options: &[OptionId]) -> Vec<OptionId> {
    let mut options = options.to_vec();
    options.sort_unstable();
    options
}

impl<'q> Portfolio<'q> {
    /// `None` if the settings allow only the depth-first search.
    pub fn new(query: &Query<'q>, aim: Aim) -> Option<Self> {
        let strategy = query.settings.methods().filter(|it| aim != Aim::Count || it.walks())?;
        let (seed, memory) = (query.settings.seed, query.settings.memory);
        Some(Self {
            matrix: Cow::Borrowed(query.matrix),
            givens: Cow::Borrowed(query.givens),
            plan: Plan { strategy, simd: query.walk.simd(), seed, memory },
            aim,
            root: OnceLock::new(),
            state: Mutex::new(None),
        })
    }

    pub fn into_owned(self) -> Portfolio<'static> {
        let Self { matrix, givens, plan, aim, root, state } = self;
        let (matrix, givens) = (Cow::Owned(matrix.into_owned()), Cow::Owned(givens.into_owned()));
        Portfolio { matrix, givens, plan, aim, root, state }
    }

    /// Whether a method runs in place of the depth-first search.
    pub fn is_alone(&self) -> bool {
        !self.plan.strategy.walks()
    }

    /// Fails if a method ran alone and gave up.
    pub fn verdict(&self) -> Result<(), Error> {
        let is_undecided = self.is_alone() && self.with_state(|state| state.is_undecided);
        if is_undecided { Err(Error::Undecided { strategy: self.plan.strategy }) } else { Ok(()) }
    }

    /// What it costs to get the methods started.
    fn setup(&self) -> Work {
        tuned::SETUP + tuned::SETUP_ENTRY * self.matrix.rows().values().len() as Work
    }

    /// The state is made when it is first needed, which a short query never gets to.
    fn with_state<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state: MutexGuard<'_, _> =
            self.state.lock().unwrap_or_else(PoisonError::into_inner);
        change(state.get_or_insert_with(|| {
            let mut account = Account::new(Terms { trial: 0, one_in: Work::MAX, most: Work::MAX });
            account.spend(self.setup(), 0);
            let (unsorted, known) = Default::default();
            Box::new(State {
                account,
                stalled: 0,
                running: 0,
                is_closed: false,
                is_undecided: false,
                is_exhausted: false,
                has_solution: false,
                unsorted,
                walked: 0,
                known,
                known_options: 0,
                unmet: 0,
            })
        }))
    }

    /// Gives the methods their share of some depth-first work, which may have `found` solutions.
    /// `share` is what the outlook of that search grants.
    pub fn note_work(&self, work: Work, share: f64, found: bool) {
        self.with_state(|state| {
            state.stalled = if found { 0 } else { state.stalled + work };
            let share = match self.aim {
                _ if state.stalled < tuned::HEAD_START => 0.0,
                Aim::Few => tuned::EAGER_SHARE,
                _ => share,
            };
            state.account.earn((work as f64 * share) as Work);
        });
    }

    /// Takes note of a solution of the depth-first search. Tells whether it is new, and whether
    /// later ones still have to be shown here.
    pub fn admit(&self, solution: &[OptionId]) -> (bool, bool) {
        self.with_state(|state| {
            let is_new = state.unmet == 0 || !state.known.contains(&sorted(solution));
            state.unmet -= usize::from(!is_new);
            (state.walked, state.stalled) = (state.walked + 1, 0);
            if state.walked == tuned::MOST_WALKED {
                self.close(state);
            }
            let may_repeat = !state.is_closed || state.running > 0;
            if is_new && may_repeat {
                state.unsorted.push_slice(solution);
            }
            (is_new, may_repeat || state.unmet > 0)
        })
    }

    fn close(&self, state: &mut State) {
        state.is_closed = true;
        self.root.get().into_iter().flatten().for_each(|root| root.scheduler.retire_all());
    }

    /// Gives a method a turn, if one is due.
    pub fn turn(&self, stats: &mut Stats) -> Option<Outcome> {
        let (has_ended, is_due) = self.with_state(|state| {
            let is_open = !state.is_closed && !state.is_exhausted;
            let is_due = is_open && (self.is_alone() || state.account.allows(0));
            state.running += usize::from(is_due);
            (state.is_undecided || (state.is_exhausted && state.running == 0), is_due)
        });
        if !is_due || has_ended {
            return has_ended.then_some(Outcome::End);
        }
        let mut turn = Turn { budget: tuned::TURN, ..Turn::default() };
        let finding = self.run(&mut turn);
        stats.nodes += turn.nodes;
        stats.dead_ends += turn.dead_ends;
        let is_exhausted = matches!(finding, Finding::Exhausted);
        let outcome = self.with_state(|state| {
            state.running -= 1;
            // A thread that found every method busy also waits.
            state.account.spend(turn.work.max(tuned::TURN / 16), 0);
            self.outcome(finding, state)
        });
        let has_answered = is_exhausted || matches!(outcome, Outcome::Solution(_));
        if has_answered && turn.strategy != Strategy::Auto {
            stats.strategy = turn.strategy;
        }
        Some(outcome)
    }

    fn run(&self, turn: &mut Turn) -> Finding {
        let Some(root) = self.root.get_or_init(|| self.make_root()) else {
            return Finding::Exhausted;
        };
        match root.scheduler.run(turn) {
            Finding::Solution(rest) => {
                let whole: Vec<_> =
                    root.residual.originals(&rest).chain(root.chosen.clone()).collect();
                let is_solution = self.matrix.is_solution(&whole);
                debug_assert!(is_solution, "{} is wrong: {whole:?}", turn.strategy);
                turn.work += 20 * self.matrix.item_count() as Work;
                if is_solution { Finding::Solution(whole) } else { Finding::GaveUp }
            }
            finding => finding,
        }
    }

    fn make_root(&self) -> Option<Root> {
        let mut walk = Walk::new(&self.matrix, Engine::Cells, self.plan.simd);
        walk.start_settled(&self.givens).then_some(())?;
        let residual = Residual::of_engine(&self.matrix, walk.engine());
        let scheduler = self.plan.scheduler(&residual.matrix);
        Some(Root { chosen: walk.chosen().to_vec(), residual, scheduler })
    }

    fn outcome(&self, finding: Finding, state: &mut State) -> Outcome {
        match finding {
            Finding::Exhausted => state.is_exhausted = true,
            Finding::GaveUp if self.is_alone() => {
                (state.is_undecided, state.is_closed) = (true, true)
            }
            Finding::Solution(_) if self.aim == Aim::Count => state.has_solution = true,
            Finding::Solution(solution) => {
                let walked = std::mem::take(&mut state.unsorted);
                state.known.extend(walked.iter().map(sorted));
                if state.known.insert(sorted(&solution)) {
                    state.unmet += 1;
                    state.known_options += solution.len() + 16;
                    if state.known_options > tuned::MOST_KNOWN_OPTIONS && !self.is_alone() {
                        self.close(state);
                    }
                    return Outcome::Solution(solution);
                }
            }
            Finding::Nothing => {}
            Finding::GaveUp => self.close(state),
        }
        Outcome::Nothing
    }
}

impl Refuter for Portfolio<'_> {
    fn take_turns(&self, work: Work, share: f64, found: Found, stats: &mut Stats) -> Option<bool> {
        self.note_work(work, share, found != Found::Nothing);
        loop {
            let outcome = (found != Found::Solution).then(|| self.turn(stats)).flatten();
            let has_solution = self.with_state(|state| {
                state.has_solution |= found == Found::Solution;
                state.has_solution.then(|| self.close(state)).is_some()
            });
            match outcome {
                _ if has_solution => return Some(true),
                Some(Outcome::End) => return Some(false),
                Some(_) => {}
                None => return None,
            }
        }
    }
}

impl Query<'_> {
    /// Has other methods try to show that there is no solution, whenever the search pauses. If they
    /// do, the search halts as if it had seen enough.
    pub fn refute_meanwhile(&mut self) {
        let portfolio = Portfolio::new(self, Aim::Count);
        self.meter.refuter = portfolio.map(|it| Arc::new(it.into_owned()) as Arc<dyn Refuter>);
    }
}
