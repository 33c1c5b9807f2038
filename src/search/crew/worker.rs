//! One thread's share of a query.

use super::board::{Board, HaltOnPanic, Report};
use crate::search::goal::{Goal, Pause};
use crate::search::meter::{Halt, Meter};
use crate::search::task::Givens;
use crate::search::walk::Walk;
use std::time::{Duration, Instant};

/// A search shorter than this is never shared, and so keeps the order of a single thread.
const SOLO_NODES: u64 = 2000;

pub(super) struct Worker<'a> {
    pub id: usize,
    pub board: &'a Board,
    pub givens: &'a Givens,
    pub meter: Meter,
    /// How often the board wants to hear of progress, if at all.
    pub report_every: Option<Duration>,
}

impl Worker<'_> {
    /// Works until the query is over. The walk is built only if a task comes.
    pub fn run(
        mut self,
        mut goal: impl Goal,
        walk: &mut Option<Walk>,
        new_walk: impl Fn() -> Walk,
    ) {
        let _guard = HaltOnPanic(self.board);
        while let Some(task) = self.board.next_task(self.id) {
            let walk = walk.get_or_insert_with(&new_walk);
            walk.start(self.givens, task);
            goal.begin_task();
            let halt = self.work_on_task(&mut goal, walk).err();
            let remaining = halt.map(|_| walk.remaining());
            self.board.report(
                self.id,
                Report { found: goal.found(), remaining, nodes: walk.stats.nodes },
                None,
            );
            if let Some(halt) = halt {
                self.board.halt(halt);
            }
        }
    }

    fn work_on_task(&mut self, goal: &mut impl Goal, walk: &mut Walk) -> Result<(), Halt> {
        let (mut reported, mut shared_at) = (Instant::now(), walk.stats.nodes);
        while goal.pursue(walk, &mut self.meter)? == Pause::Breather {
            let nodes = walk.stats.nodes;
            self.meter.poll(nodes)?;
            // A path is as long as the stack, so sharing waits until it is cheap beside the work done.
            let worth_sharing = nodes - shared_at >= SOLO_NODES.max(8 * walk.level() as u64);
            let gift =
                if worth_sharing && self.board.anyone_hungry() { walk.give_away() } else { None };
            if let Some((level, _)) = gift {
                goal.gave_away(level);
                shared_at = nodes;
            }
            if gift.is_some() || self.report_every.is_some_and(|every| reported.elapsed() >= every)
            {
                let report =
                    Report { found: goal.found(), remaining: Some(walk.remaining()), nodes };
                self.board.report(self.id, report, gift.map(|(_, task)| task));
                reported = Instant::now();
            }
        }
        Ok(())
    }
}
