//! Who runs next, and for how long: the plan, the scheduler, limits, tasks and threads.

pub(crate) mod budget;
pub(crate) mod finders;
pub(crate) mod frontier;
pub(crate) mod goal;
pub(crate) mod incumbents;
pub(crate) mod meter;
pub(crate) mod method;
pub(crate) mod pace;
pub(crate) mod parallel;
pub(crate) mod plan;
pub(crate) mod portfolio;
pub(crate) mod prover;
mod reported;
pub(crate) mod scheduler;
pub(crate) mod setup;
pub(crate) mod task;
