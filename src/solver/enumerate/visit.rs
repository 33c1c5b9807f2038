//! The goal of handing every solution to a visitor, on its own thread or across a channel.

use super::Change;
use super::replay::Replay;
use crate::methods::depth_first::walk::{Node, Walk};
use crate::model::{Count, OptionId};
use crate::runtime::frontier::Frontier;
use crate::runtime::goal::{Ending, Goal, Pause};
use crate::runtime::meter::{Halt, Meter};
use crate::runtime::parallel::Batch;
use crate::runtime::plan::{Plan, Question};
use crate::runtime::portfolio::{Portfolio, Signs};
use crate::solver::query::{Query, Search};
use crate::solver::{Error, Memo, Strategy};
use crate::tuning::endgame::VISIT_NODES;
use crate::tuning::pause;
use crate::tuning::replay::FIRST_REST;
use crate::tuning::sharing::BATCH_OPTIONS;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::SyncSender;

pub(crate) type Visitor<'v> = &'v mut dyn FnMut(Change<'_>) -> ControlFlow<()>;

impl Search {
    pub(crate) fn visit(&mut self, question: Question, visitor: Visitor<'_>) -> Result<(), Error> {
        let ending = self.run(question, |query| {
            let portfolio = query.finders();
            query.visit(Frontier::root(), portfolio.as_ref(), visitor)
        })??;
        self.conclude(ending).map(drop)
    }
}

impl<'q> Query<'q> {
    /// The other methods that look for solutions, if the plan has any.
    pub(super) fn finders(&self) -> Option<Portfolio<'q>> {
        self.plan.finders().next().map(|_| Portfolio::new(self))
    }

    pub(crate) fn visit(
        &mut self,
        frontier: Frontier,
        portfolio: Option<&Portfolio<'_>>,
        visitor: Visitor<'_>,
    ) -> Result<Ending, Error> {
        let style = Style::of(&self.plan);
        if self.plan.threads == 1 {
            return self.pursue_alone(&mut Visit::new(visitor, style, portfolio), frontier, &());
        }
        let outbox = |sender| Outbox { latest: Vec::new(), batch: Batch::default(), sender };
        let new_goal = |sender| Visit::new(outbox(sender), style, portfolio);
        let receive = |batch: &Batch| batch.iter().map(Change::whole).try_for_each(&mut *visitor);
        self.pursue_on_workers(new_goal, frontier, &(), receive)
    }
}

/// Where solutions go.
pub(super) trait Sink {
    fn accept(&mut self, solution: Change<'_>) -> ControlFlow<()>;

    fn flush(&mut self) -> ControlFlow<()> {
        Continue(())
    }
}

impl Sink for Visitor<'_> {
    fn accept(&mut self, solution: Change<'_>) -> ControlFlow<()> {
        self(solution)
    }
}

/// Sends whole solutions, because those of several workers get mixed.
struct Outbox {
    latest: Vec<OptionId>,
    batch: Batch,
    sender: SyncSender<Batch>,
}

impl Sink for Outbox {
    fn accept(&mut self, solution: Change<'_>) -> ControlFlow<()> {
        self.latest.truncate(solution.kept);
        self.latest.extend_from_slice(solution.added);
        self.batch.push_slice(&self.latest);
        if self.batch.values().len() >= BATCH_OPTIONS { self.flush() } else { Continue(()) }
    }

    fn flush(&mut self) -> ControlFlow<()> {
        let delivered =
            self.batch.len() == 0 || self.sender.send(std::mem::take(&mut self.batch)).is_ok();
        if delivered { Continue(()) } else { Break(()) }
    }
}

/// What a visit may do besides walking.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub replays: bool,
    /// The endgame has an order of its own, so a search that the user has fixed does without it.
    pub lists: bool,
}

impl Style {
    pub fn of(plan: &Plan) -> Self {
        Self { replays: plan.memo != Memo::Off, lists: plan.reorders }
    }
}

pub(super) struct Visit<'p, S> {
    sink: S,
    found: u64,
    style: Style,
    replay: Option<Box<Replay>>,
    /// The other methods, for as long as they may find solutions or have found some that are to come.
    portfolio: Option<&'p Portfolio<'p>>,
    /// Whether the sink's latest solution is the walk's, so that the next may come as a change.
    is_in_step: bool,
}

fn go_on(flow: ControlFlow<()>) -> Result<(), Halt> {
    flow.continue_value().ok_or(Halt::Satisfied)
}

impl<'p, S: Sink> Visit<'p, S> {
    pub fn new(sink: S, style: Style, portfolio: Option<&'p Portfolio<'p>>) -> Self {
        Self { sink, found: 0, style, replay: None, portfolio, is_in_step: false }
    }

    pub fn has_help(&self) -> bool {
        self.portfolio.is_some()
    }

    /// Lets another method take a turn, if one is due.
    fn take_turn(&mut self, walk: &mut Walk, meter: &mut Meter) -> Option<Result<(), Halt>> {
        let solution = match self.portfolio?.turn(walk, meter, |_| Signs::default())? {
            Ok(Some(solution)) => solution,
            other => return Some(other.map(|_| ())),
        };
        (self.found, self.is_in_step) = (self.found + 1, false);
        walk.stats.solutions += 1;
        Some(go_on(self.sink.accept(Change::whole(&solution))).and(go_on(self.sink.flush())))
    }

    /// Looks at the limits between pauses, since a visitor may be slow.
    fn poll(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        // Another method may count on these solutions having been reported.
        meter.poll_again().inspect_err(|_| _ = self.sink.flush())
    }

    /// Hands over what the endgame has listed and is still left.
    #[inline]
    fn listed_solutions(&mut self, walk: &mut Walk, meter: &mut Meter) -> Result<(), Halt> {
        while walk.next_listed() {
            self.solution(walk)?;
            if self.found.is_multiple_of(pause::LISTED) {
                self.poll(meter)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn solution(&mut self, walk: &mut Walk) -> Result<(), Halt> {
        match self.portfolio {
            Some(portfolio) => self.shared_solution(walk, portfolio),
            None => self.own_solution(walk),
        }
    }

    /// Hands over a solution of the walk, unless another method has.
    fn shared_solution(&mut self, walk: &mut Walk, portfolio: &Portfolio<'_>) -> Result<(), Halt> {
        let (is_new, goes_on) = portfolio.admit(walk.chosen());
        self.portfolio = self.portfolio.filter(|_| goes_on);
        if !is_new {
            (walk.stats.solutions, self.is_in_step) = (walk.stats.solutions - 1, false);
            return Ok(());
        }
        walk.stats.strategy = Strategy::DepthFirst;
        self.own_solution(walk)
    }

    #[inline]
    fn own_solution(&mut self, walk: &mut Walk) -> Result<(), Halt> {
        self.found += 1;
        if !std::mem::replace(&mut self.is_in_step, true) {
            walk.unmark_chosen();
        }
        let may_replay = self.style.replays && self.portfolio.is_none();
        if self.replay.is_none() && self.found >= FIRST_REST && may_replay {
            self.replay = Some(Box::new(Replay::new(walk.matrix())));
        }
        let solution = latest_change(walk);
        if let Some(replay) = &mut self.replay {
            replay.note(solution);
        }
        go_on(self.sink.accept(solution))
    }

    /// Replays an open node, or has the endgame list it, or else branches.
    #[inline]
    fn open(&mut self, walk: &mut Walk, meter: &mut Meter) -> Result<(), Halt> {
        let known = self.replay.as_mut().and_then(|replay| Some((replay.look_up(walk)?, replay)));
        let Some((below, replay)) = known else {
            let nodes = walk.stats.nodes;
            if self.style.lists && nodes > VISIT_NODES && walk.try_listing(meter.nodes_left(nodes))
            {
                return self.listed_solutions(walk, meter);
            }
            walk.expand();
            return Ok(());
        };
        walk.stats.memo_hits += 1;
        if below.solutions.is_empty() {
            return Ok(());
        }
        let mut accepted = 0;
        let flow = replay.repeat(below, latest_change(walk), |solution| {
            accepted += 1;
            self.sink.accept(solution)
        });
        self.found += accepted;
        walk.stats.solutions += accepted;
        go_on(flow)?;
        if accepted >= pause::LISTED { self.poll(meter) } else { Ok(()) }
    }
}

/// How the chosen options have changed since the last call.
#[inline]
fn latest_change(walk: &mut Walk) -> Change<'_> {
    let kept = walk.mark_chosen();
    Change { kept, added: &walk.chosen()[kept..] }
}

impl<S: Sink> Goal for Visit<'_, S> {
    fn pursue(&mut self, walk: &mut Walk, meter: &mut Meter) -> Result<Pause, Halt> {
        if let Some(result) = self.take_turn(walk, meter) {
            return result.map(|()| Pause::Due);
        }
        self.listed_solutions(walk, meter)?;
        let pause = loop {
            let node = walk.next_metered(meter);
            if let Some(replay) = &mut self.replay {
                replay.arrive(walk.level());
            }
            match node {
                None => break Pause::Finished,
                Some(Node::Pause) => break Pause::Due,
                Some(Node::Solution) => self.solution(walk)?,
                Some(Node::Open) => self.open(walk, meter)?,
            }
        };
        go_on(self.sink.flush()).map(|()| pause)
    }

    fn found(&self) -> Count {
        self.found.into()
    }

    fn begin_task(&mut self) {
        self.found = 0;
        self.replay.iter_mut().for_each(|replay| replay.forget());
    }

    fn gave_away(&mut self, _level: usize) {
        self.replay.iter_mut().for_each(|replay| replay.forget());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::task::{Step, Task};
    use crate::{Builder, Solver};

    #[test]
    fn what_one_task_skips_is_not_replayed_in_the_next() {
        // Nine items have two options. The last has four, of which each task skips two.
        let mut builder = Builder::new();
        builder.primary(0..10);
        (0..18).for_each(|option| _ = builder.option((), [option / 2]));
        (18..22).for_each(|_| _ = builder.option((), [9]));
        let mut search = Solver::new(&builder.build().unwrap()).search;
        let skip = |option| Step::Skip(OptionId::new(option));
        let task =
            |first| Task { steps: vec![skip(first), skip(first + 1)], share: 0.5, ..Task::ROOT };
        let frontier = Frontier::new(vec![task(18), task(20)]);
        let (mut stack, mut with_last) = (Vec::new(), 0);
        let visitor: Visitor<'_> = &mut |change| {
            stack.splice(change.kept.., change.added.iter().copied());
            with_last += usize::from(stack.contains(&OptionId::new(21)));
            Continue(())
        };
        let mut visit = Visit::new(visitor, Style { replays: true, lists: false }, None);
        let ending = search
            .run(Question::All, |query| query.pursue_alone(&mut visit, frontier, &()))
            .unwrap()
            .unwrap();
        assert_eq!((ending.found, with_last), (2048u64.into(), 512));
        assert!(search.stats().memo_hits() > 0);
    }
}
