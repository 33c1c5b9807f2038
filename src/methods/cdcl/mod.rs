//! Conflict-driven clause learning.
//!
//! It decides one variable at a time, and draws the consequences. Each conflict yields a nogood,
//! which keeps the search from failing that way again, and says how far back to jump.
//!
//! `encoding` states a matrix in literals, `constraints` propagates, and `learner` searches. The
//! scheduler meets a learner as a `finder`, as one that is `kept` between queries, or as a prover of
//! the `cheapest` solutions.

mod activity;
mod analysis;
mod bounds;
mod cheapest;
mod clauses;
mod constraints;
mod decisions;
mod encoding;
mod exchange;
mod exclusions;
mod finder;
mod kept;
mod learner;
mod objective;
mod pace;
mod pruning;
mod queue;
mod sums;
#[cfg(test)]
mod tests;
mod trail;
mod vivify;

pub(crate) use cheapest::Improving;
pub(crate) use exchange::Exchange;
pub(crate) use finder::Learning;
pub(crate) use kept::{Assuming, Kept};
