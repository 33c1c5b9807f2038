//! Runs the scheduler for a query whose depth-first search lives on the threads.
//!
//! That search goes first, so an easy problem never meets another method. Whenever it pauses, it
//! reports its work and how it is doing. The other methods earn their shares of that work, and the
//! thread that paused runs the turns that have become due.

use super::finders;
use super::meter::{Halt, Meter};
use super::method::{Finding, Handover};
use super::pace::Report;
use super::plan::{Plan, Question};
use super::reported::Reported;
use super::scheduler::{Entrant, Role, Scheduler, Ticket};
use super::setup::Setup;
use crate::engine::Residual;
use crate::methods::cdcl::Kept;
use crate::methods::depth_first::walk::Walk;
use crate::model::{AnyPruner, OptionId};
use crate::solver::query::{Basis, Query};
use crate::solver::stats::Stats;
use crate::solver::strategy::Strategy;
use crate::tuning::{schedule as tuned, trials};
use crate::work::Work;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const LONGEST_WAIT: Duration = Duration::from_millis(20);

/// What a depth-first search knows besides its pace.
#[derive(Clone, Copy, Default)]
pub(crate) struct Signs {
    /// Whether it has a solution of the components that it is in.
    pub has_found: bool,
    pub memo_pays: bool,
}

enum Finders {
    /// They have yet to earn this much, which is what it costs to start them.
    Unpaid(f64),
    /// They work on what is left after the givens and their forced moves.
    Started {
        chosen: Vec<OptionId>,
        residual: Residual,
    },
    Closed,
}

struct State {
    scheduler: Scheduler,
    search: Report,
    finders: Finders,
    reported: Reported,
    /// The turns under way. Each may still bring a solution.
    running: usize,
    /// The role whose turns take all threads, and whether one of those is under way.
    exclusive: Option<Role>,
    is_exclusive_running: bool,
    /// Why the depth-first search is to end, once no turn is under way.
    halt: Option<Halt>,
    handover: Option<(Role, Box<Handover>)>,
}

/// Whence the setup comes. A query of a few microseconds cannot afford to copy it.
enum Source<'q> {
    Borrowed(Basis<'q>),
    Owned(Box<Setup>, Kept),
}

pub(crate) struct Portfolio<'q> {
    source: Source<'q>,
    plan: Plan,
    /// The work without a solution that the depth-first search has to itself.
    head_start: Work,
    /// Whether a turn may be due, so that most pauses need no lock.
    is_due: AtomicBool,
    state: Mutex<State>,
    turn_ended: Condvar,
}

/// What a group earns for each unit of depth-first work.
fn share(role: Role, question: Question, search: &Report, head_start: Work) -> f64 {
    match role {
        Role::Finders if search.stalled < head_start => 0.0,
        // They give way to a search whose end is in sight, once its pace can be believed.
        Role::Finders if question == Question::Few && search.work > tuned::FIRST_PACE => {
            tuned::EAGER_SHARE * (search.doubt / tuned::END_IN_SIGHT).min(1.0)
        }
        Role::Finders if question == Question::Few => tuned::EAGER_SHARE,
        Role::Finders => search.doubt,
        // No order of items can be far quicker than a search that is busy with solutions.
        Role::Trials if search.work_per_solution < trials::SOLUTION_WORK => 0.0,
        Role::Trials if search.work < trials::EARLY_WORK => search.doubt.max(trials::EARLY_SHARE),
        Role::Trials => search.doubt,
        _ => 1.0,
    }
}

impl<'q> Portfolio<'q> {
    pub fn new(query: &Query<'q>) -> Self {
        let (plan, entries) = (query.plan, query.matrix.rows().values().len() as Work);
        let is_alone = !plan.runs(Strategy::DepthFirst);
        let finders = match plan.finders().next() {
            None => Finders::Closed,
            Some(_) if is_alone => Finders::Unpaid(0.0),
            Some(_) => Finders::Unpaid((tuned::SETUP + tuned::SETUP_ENTRY * entries) as f64),
        };
        let state = State {
            scheduler: Scheduler::new(),
            search: Report::default(),
            finders,
            reported: Reported::new(query.matrix),
            running: 0,
            exclusive: None,
            is_exclusive_running: false,
            halt: None,
            handover: None,
        };
        let has_givens = !(query.givens.assumed.is_empty() && query.givens.forbidden.is_empty());
        Self {
            head_start: if has_givens && query.kept.has_answered() { 0 } else { tuned::HEAD_START },
            source: Source::Borrowed(query.basis()),
            plan,
            is_due: is_alone.into(),
            state: state.into(),
            turn_ended: Condvar::new(),
        }
    }

    pub fn into_owned(self) -> Portfolio<'static> {
        let source = Source::Owned(self.setup().into(), self.kept().clone());
        Portfolio {
            source,
            plan: self.plan,
            head_start: self.head_start,
            is_due: self.is_due,
            state: self.state,
            turn_ended: self.turn_ended,
        }
    }

    fn setup(&self) -> Setup {
        match &self.source {
            Source::Borrowed(basis) => basis.setup(),
            Source::Owned(setup, _) => (**setup).clone(),
        }
    }

    fn kept(&self) -> &Kept {
        match &self.source {
            Source::Borrowed(basis) => basis.kept,
            Source::Owned(_, kept) => kept,
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether a method runs in place of the depth-first search.
    fn is_alone(&self) -> bool {
        !self.plan.runs(Strategy::DepthFirst)
    }

    /// Adds a group of methods, in place of any other of its role. See [`Scheduler::enter`].
    pub fn enter(&self, role: Role, price: Work, entrants: Vec<Entrant>) {
        self.lock().scheduler.enter(role, price, entrants);
        self.is_due.store(true, Relaxed);
    }

    /// Takes what a method has handed over, with its role. The depth-first search may then start on
    /// another frontier.
    pub fn take_handover(&self) -> Option<(Role, Box<Handover>)> {
        let mut state = self.lock();
        state.halt = state.halt.filter(|&halt| halt != Halt::Superseded);
        state.search = Report::default();
        state.handover.take()
    }

    /// Takes note of a solution of the depth-first search. Tells whether it is new, and whether
    /// later ones still have to be shown here.
    pub fn admit(&self, solution: &[OptionId]) -> (bool, bool) {
        let state = &mut *self.lock();
        let may_find = !matches!(state.finders, Finders::Closed) || state.running > 0;
        let is_new = state.reported.add_walked(solution, may_find);
        state.search.stalled = 0;
        if state.reported.is_enough() {
            state.close_finders();
        }
        (is_new, may_find || state.reported.has_unmet())
    }

    /// Hears from a walk that has paused, and gives another method a turn if one is due. That may
    /// bring a new solution, or end the depth-first search.
    #[inline]
    pub fn turn(
        &self,
        walk: &mut Walk,
        meter: &mut Meter,
        signs: impl FnOnce(&Walk) -> Signs,
    ) -> Option<Result<Option<Vec<OptionId>>, Halt>> {
        if let Some(work) = meter.pace.unreported(walk) {
            self.hear(walk, meter, work, signs(walk));
        }
        self.is_due.load(Relaxed).then(|| self.run_turn(&mut walk.stats)).flatten()
    }

    #[cold]
    fn hear(&self, walk: &Walk, meter: &mut Meter, work: Work, signs: Signs) {
        let state = &mut *self.lock();
        meter.pace.review(walk, work, self.plan.threads, &mut state.search);
        state.search.memo_pays = signs.memo_pays;
        if signs.has_found {
            state.search.stalled = 0;
            if walk.is_whole() {
                state.close_finders();
            }
        }
        let share = |role| share(role, self.plan.question, &state.search, self.head_start);
        state.scheduler.earn(work as f64, share);
        if let Finders::Unpaid(debt) = &mut state.finders {
            *debt -= work as f64 * share(Role::Finders);
        }
        self.is_due.store(true, Relaxed);
    }

    #[cold]
    fn run_turn(&self, stats: &mut Stats) -> Option<Result<Option<Vec<OptionId>>, Halt>> {
        let mut state = self.lock();
        if state.is_exclusive_running {
            // Not for long, so that a limit or a panic in that turn is seen.
            drop(self.turn_ended.wait_timeout(state, LONGEST_WAIT));
            return Some(Ok(None));
        }
        if matches!(state.finders, Finders::Unpaid(debt) if debt <= 0.0) {
            self.start_finders(&mut state);
        }
        if let Some(halt) = state.halt {
            return (state.running == 0).then_some(Err(halt));
        }
        let next = state.scheduler.next(|_, credit| credit >= 0.0 || self.is_alone());
        let Some(mut ticket) = next.and_then(|role| state.scheduler.lend(role)) else {
            self.is_due.store(false, Relaxed);
            return None;
        };
        ticket.turn.search = state.search;
        state.running += 1;
        let is_exclusive = state.exclusive == Some(ticket.role);
        state.is_exclusive_running = is_exclusive;
        // The first turns are short, since one of the methods may need very little.
        let length = match ticket.role {
            Role::Finders => {
                (state.scheduler.work_of(ticket.role) / 8).clamp(tuned::FIRST_TURN, tuned::TURN)
            }
            _ => tuned::TURN,
        };
        drop(state);

        let (ticket, finding) = ticket.run(length);
        stats.nodes += ticket.turn.nodes;
        stats.dead_ends += ticket.turn.dead_ends;
        let (state, strategy) = (&mut *self.lock(), ticket.turn.strategy);
        state.running -= 1;
        if is_exclusive || ticket.turn.takes_all_threads {
            state.exclusive = ticket.turn.takes_all_threads.then_some(ticket.role);
            state.is_exclusive_running = false;
            self.turn_ended.notify_all();
        }
        self.is_due.store(true, Relaxed);
        let had_halt = state.halt.is_some();
        let solution = self.take_in(state, ticket, finding);
        if (solution.is_some() || had_halt != state.halt.is_some()) && strategy != Strategy::Auto {
            stats.strategy = strategy;
        }
        Some(Ok(solution))
    }

    fn start_finders(&self, state: &mut State) {
        let setup = self.setup();
        let mut walk = setup.sparse_walk();
        if !walk.start_settled(&setup.givens) {
            (state.finders, state.halt) = (Finders::Closed, Some(Halt::Exhausted));
            return;
        }
        let residual = Residual::of_engine(&setup.matrix, walk.engine());
        let pruner =
            setup.pruner.as_ref().map(|it| it.renumbered(walk.chosen(), &residual.options));
        let pruner = pruner.map(|pruner| <dyn AnyPruner>::and(None, pruner));
        let rest = Setup { pruner, ..setup.for_residual(&residual) };
        let keeps = self.plan.runs(Strategy::Learning) && self.kept().suits(&setup);
        let kept = keeps.then(|| (self.kept().clone(), setup, residual.options.clone()));
        let entrants = finders::entrants(&rest, kept);
        state.scheduler.enter(Role::Finders, 0, entrants);
        state.finders = Finders::Started { chosen: walk.chosen().to_vec(), residual };
    }

    /// Ends a turn. Returns a solution that is to be reported.
    fn take_in(&self, state: &mut State, ticket: Ticket, found: Finding) -> Option<Vec<OptionId>> {
        let role = ticket.role;
        // What a method finds after its group was dismissed is of no more use.
        let (turn, _) = state.scheduler.settle(ticket, &found)?;
        match (found, &state.finders) {
            (Finding::Exhausted | Finding::Refuted(_), _) => state.halt = Some(Halt::Exhausted),
            (Finding::Handover(handover), _) if state.halt.is_none() => {
                (state.halt, state.handover) = (Some(Halt::Superseded), Some((role, handover)));
            }
            (Finding::Solution(rest), Finders::Started { chosen, residual }) => {
                let whole: Vec<_> = residual.originals(&rest).chain(chosen.clone()).collect();
                let matrix = match &self.source {
                    Source::Borrowed(basis) => basis.matrix,
                    Source::Owned(setup, _) => &setup.matrix,
                };
                let is_solution = matrix.is_solution(&whole);
                debug_assert!(is_solution, "{} is wrong: {whole:?}", turn.strategy);
                let is_listing = matches!(self.plan.question, Question::Few | Question::All);
                let is_new = is_solution && is_listing && state.reported.add_found(&whole);
                // A count wants help only until a solution is known.
                if !(is_solution && is_listing) || (state.reported.is_enough() && !self.is_alone())
                {
                    state.close_finders();
                }
                if is_new {
                    return Some(whole);
                }
            }
            _ => {}
        }
        if self.is_alone() && state.scheduler.next(|_, _| true).is_none() && state.running == 0 {
            state.halt.get_or_insert(Halt::Undecided(self.plan.strategy));
        }
        None
    }
}

impl State {
    fn close_finders(&mut self) {
        self.finders = Finders::Closed;
        self.scheduler.dismiss(Role::Finders);
    }
}
