//! What follows from a problem without a search, and why.

mod cliques;
mod components;
mod deductions;
mod disjoint_sets;
mod minimise;
mod offsets;
mod probe;
mod redundant;

pub(crate) use cliques::with_cliques;
pub(crate) use components::{Component, Splitter};
pub(crate) use deductions::{Deductions, Fate};
pub(crate) use disjoint_sets::DisjointSets;
pub(crate) use minimise::{Verdict, drop_needless};
pub(crate) use offsets::without_offsets;
pub(crate) use probe::Uncoverable;
pub(crate) use redundant::needed_items;
