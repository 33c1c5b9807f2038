//! Rules out options that block an item: choosing one would leave that item too few options.

use crate::engine::{Backend, ForcedMoves, Status};
use crate::model::{ItemId, OptionId};
use crate::runtime::budget::Budget;

/// A primary item that was left with too few options, so that there is no solution.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Uncoverable(pub ItemId);

fn settle(
    engine: &mut dyn Backend,
    moves: ForcedMoves,
    forced: &mut Vec<OptionId>,
) -> Result<(), Uncoverable> {
    match engine.settle(moves, forced) {
        Status::DeadEnd(item) => Err(Uncoverable(item)),
        Status::Solved | Status::Open(_) => Ok(()),
    }
}

/// Makes forced moves, which it appends to `forced`, and rules out blocking options, until nothing
/// changes (`true`) or the budget is spent (`false`).
pub(crate) fn probe(
    engine: &mut dyn Backend,
    forced: &mut Vec<OptionId>,
    budget: &mut Budget,
) -> Result<bool, Uncoverable> {
    settle(engine, ForcedMoves::Make, forced)?;
    let (mut options, mut backwards) = (Vec::new(), false);
    loop {
        engine.live_options(&mut options);
        // A removal often enables one nearby, so sweeps alternate to follow a chain either way.
        if backwards {
            options.reverse();
        }
        let mut changed = false;
        for &option in &options {
            if !engine.is_live(option) {
                continue;
            }
            if budget.is_spent() {
                return Ok(false);
            }
            let before = engine.work();
            engine.save();
            engine.take(option);
            let blocks = settle(engine, ForcedMoves::Leave, forced).is_err();
            engine.restore();
            if blocks {
                engine.exclude(option);
                settle(engine, ForcedMoves::Make, forced)?;
                changed = true;
            }
            budget.spend(engine.work() - before);
        }
        // Restoring leaves an engine unsettled.
        settle(engine, ForcedMoves::Make, forced)?;
        if !changed {
            return Ok(true);
        }
        backwards = !backwards;
    }
}
