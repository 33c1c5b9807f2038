//! The ways to answer a query. Each runs for an amount of counted work, and can then resume.

pub(crate) mod arguments;
pub(crate) mod branch_and_cut;
pub(crate) mod by_component;
pub(crate) mod cdcl;
pub(crate) mod depth_first;
pub(crate) mod elimination;
pub(crate) mod local_search;
pub(crate) mod restarts;
