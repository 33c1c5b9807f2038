//! Counts and lists the classes of solutions under a group.

pub(crate) mod burnside;
pub(crate) mod generate;
pub(crate) mod least;
