//! What a query wants from a walk, in a form that one thread or many can pursue.

use super::meter::{Halt, Meter};
use crate::methods::depth_first::walk::Walk;
use crate::model::Count;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pause {
    /// The task is done.
    Finished,
    /// The meter is due. The walk stands at a node that it has yet to deal with.
    Due,
}

pub(crate) trait Goal {
    /// Moves the walk on. After a limit or another method's halt it stands as after a pause.
    fn pursue(&mut self, walk: &mut Walk, meter: &mut Meter) -> Result<Pause, Halt>;

    /// The solutions found since the task began.
    fn found(&self) -> Count;

    fn begin_task(&mut self);

    /// Branches at this level went to another thread, so it and the levels above are incomplete.
    fn gave_away(&mut self, _level: usize) {}
}

/// The solutions that a query found, and why it ended early if it did.
pub(crate) struct Ending {
    pub found: Count,
    pub halt: Option<Halt>,
}

/// Pursues a goal through the walk's current task, on the calling thread.
pub(crate) fn pursue_to_end(
    goal: &mut impl Goal,
    walk: &mut Walk,
    meter: &mut Meter,
) -> Result<(), Halt> {
    while goal.pursue(walk, meter)? == Pause::Due {
        meter.poll(walk.stats.nodes)?;
    }
    Ok(())
}
