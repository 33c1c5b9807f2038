//! One thread's share of a query.

use super::queue::{Report, WorkQueue};
use crate::methods::depth_first::walk::Walk;
use crate::platform::Instant;
use crate::runtime::goal::{Goal, Pause};
use crate::runtime::meter::{Halt, Meter};
use crate::runtime::task::{Givens, Task};
use crate::tuning::sharing::SOLO_NODES;
use std::time::Duration;

pub(super) struct Worker<'a> {
    pub id: usize,
    pub queue: &'a WorkQueue,
    pub givens: &'a Givens,
    pub meter: &'a mut Meter,
    /// How often the queue wants to hear of progress, if at all.
    pub report_every: Option<Duration>,
}

type AfterReport<'a> = &'a mut dyn FnMut() -> Result<(), Halt>;

impl Worker<'_> {
    /// Works on a task until it or the query ends.
    pub fn work_on(
        &mut self,
        task: Task,
        goal: &mut impl Goal,
        walk: &mut Walk,
        after_report: AfterReport<'_>,
    ) {
        walk.start(self.givens, task);
        goal.begin_task();
        let halt = self.pursue(goal, walk, after_report).err();
        let remaining = halt.map(|_| walk.remaining());
        let report = Report { found: walk.weigh(goal.found()), remaining, nodes: walk.stats.nodes };
        self.queue.report(self.id, report, None);
        if let Some(halt) = halt {
            self.queue.halt(halt);
        }
    }

    fn pursue(
        &mut self,
        goal: &mut impl Goal,
        walk: &mut Walk,
        after_report: AfterReport<'_>,
    ) -> Result<(), Halt> {
        let (mut reported, mut shared_at) = (Instant::now(), walk.stats.nodes);
        while goal.pursue(walk, self.meter)? == Pause::Due {
            self.meter.poll(walk.stats.nodes)?;
            let nodes = walk.stats.nodes;
            // A path is as long as the stack, so sharing waits until it is cheap beside the work done.
            let worth_sharing = nodes - shared_at >= SOLO_NODES.max(8 * walk.level() as u64);
            let shared =
                if worth_sharing && self.queue.has_idle_worker() { walk.give_away() } else { None };
            if let Some((level, _)) = shared {
                goal.gave_away(level);
                shared_at = nodes;
            }
            let is_due = self.report_every.is_some_and(|every| reported.elapsed() >= every);
            if shared.is_some() || is_due {
                let report = Report {
                    found: walk.weigh(goal.found()),
                    remaining: Some(walk.remaining()),
                    nodes,
                };
                self.queue.report(self.id, report, shared.map(|(_, task)| task));
                after_report()?;
                reported = Instant::now();
            }
        }
        Ok(())
    }
}
