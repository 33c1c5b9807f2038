//! The goal of handing every solution to a visitor, on its own thread or across a channel.

use super::log::Successor;
use super::replay::{Below, Replay};
use crate::model::{Count, OptionId};
use crate::search::crew::{Batch, Desk};
use crate::search::goal::{Frontier, Goal, Pause};
use crate::search::meter::{Halt, Meter};
use crate::search::solver::Search;
use crate::search::walk::{Node, Walk};
use crate::search::{Error, Memo};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::SyncSender;

/// A worker sends its solutions on when they hold this many options, or when it takes a breather.
const BATCH_OPTIONS: usize = 1 << 12;

pub(super) type Visitor<'v> = &'v mut dyn FnMut(&[OptionId]) -> ControlFlow<()>;

impl Search {
    pub(super) fn visit(&mut self, visitor: Visitor<'_>) -> Result<(), Error> {
        self.refuse_checkpoint()?;
        let memo = self.settings.memo;
        let ending = if self.needs_crew() {
            let outbox = |sender: &SyncSender<Batch>| Outbox {
                batch: Batch::default(),
                sender: sender.clone(),
            };
            self.run_crew(
                Frontier::root(),
                |sender| Visit::new(outbox(sender), memo),
                &mut Inbox(visitor),
            )?
        } else {
            self.run_alone(|query| query.pursue(&mut Visit::new(visitor, memo), Frontier::root()))?
        };
        self.conclude(ending)?;
        Ok(())
    }
}

/// Where solutions go.
pub(super) trait Sink {
    fn accept(&mut self, options: &[OptionId]) -> ControlFlow<()>;

    fn flush(&mut self) -> ControlFlow<()> {
        Continue(())
    }
}

impl Sink for Visitor<'_> {
    fn accept(&mut self, options: &[OptionId]) -> ControlFlow<()> {
        self(options)
    }
}

struct Outbox {
    batch: Batch,
    sender: SyncSender<Batch>,
}

impl Sink for Outbox {
    fn accept(&mut self, options: &[OptionId]) -> ControlFlow<()> {
        self.batch.push_slice(options);
        if self.batch.values().len() >= BATCH_OPTIONS { self.flush() } else { Continue(()) }
    }

    fn flush(&mut self) -> ControlFlow<()> {
        let delivered =
            self.batch.len() == 0 || self.sender.send(std::mem::take(&mut self.batch)).is_ok();
        if delivered { Continue(()) } else { Break(()) }
    }
}

struct Inbox<'v>(Visitor<'v>);

impl Desk for Inbox<'_> {
    fn receive(&mut self, batch: &Batch) -> ControlFlow<()> {
        batch.iter().try_for_each(&mut self.0)
    }
}

pub(super) struct Visit<S> {
    sink: S,
    found: u64,
    memo: Memo,
    replay: Option<Box<Replay>>,
    replayed: Vec<OptionId>,
}

fn go_on(flow: ControlFlow<()>) -> Result<(), Halt> {
    flow.continue_value().ok_or(Halt::Enough)
}

impl<S: Sink> Visit<S> {
    pub fn new(sink: S, memo: Memo) -> Self {
        Self { sink, found: 0, memo, replay: None, replayed: Vec::new() }
    }

    #[inline]
    fn solution(&mut self, walk: &mut Walk) -> Result<(), Halt> {
        self.found += 1;
        let shared = walk.mark_chosen();
        match &mut self.replay {
            Some(replay) => replay.note(Successor { options: walk.chosen(), shared }),
            None if Replay::is_due(self.found) && self.memo != Memo::Off => {
                self.replay = Some(Box::new(Replay::new(walk.matrix())));
            }
            None => {}
        }
        go_on(self.sink.accept(walk.chosen()))
    }

    /// Hands over the logged solutions, each with its first `depth` options replaced by the walk's.
    fn repeat(&mut self, walk: &mut Walk, Below { solutions, depth }: Below) -> Result<(), Halt> {
        let Some(replay) = &mut self.replay else { return Ok(()) };
        walk.stats.memo_hits += 1;
        self.replayed.clear();
        self.replayed.extend_from_slice(walk.chosen());
        for solution in solutions.clone() {
            let (shared_below, tail) = replay.log().below(solution, depth);
            let shared = walk.chosen().len() + shared_below;
            self.replayed.truncate(shared);
            self.replayed.extend_from_slice(tail);
            let shared = if solution == solutions.start { walk.mark_chosen() } else { shared };
            replay.note(Successor { options: &self.replayed, shared });
            self.found += 1;
            walk.stats.solutions += 1;
            go_on(self.sink.accept(&self.replayed))?;
        }
        Ok(())
    }
}

impl<S: Sink> Goal for Visit<S> {
    fn pursue(&mut self, walk: &mut Walk, meter: &mut Meter) -> Result<Pause, Halt> {
        let pause = loop {
            let node = walk.next_metered(meter);
            if let Some(replay) = &mut self.replay {
                replay.arrive(walk.level());
            }
            match node {
                None => break Pause::Finished,
                Some(Node::Lull) => break Pause::Breather,
                Some(Node::Solution) => self.solution(walk)?,
                Some(Node::Open) => {
                    match self.replay.as_mut().and_then(|replay| replay.look_up(walk)) {
                        Some(below) => self.repeat(walk, below)?,
                        None => _ = walk.expand(),
                    }
                }
            }
        };
        go_on(self.sink.flush()).map(|()| pause)
    }

    fn found(&self) -> Count {
        self.found.into()
    }

    fn begin_task(&mut self) {
        self.found = 0;
    }

    fn gave_away(&mut self, _level: usize) {
        if let Some(replay) = &mut self.replay {
            replay.forget();
        }
    }
}
