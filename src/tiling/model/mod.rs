//! A board and its pieces as an exact-cover problem.

pub(super) mod area;
pub(super) mod board;
pub(super) mod encoding;
pub(super) mod item;
pub(super) mod layout;
pub(super) mod obstacle;
pub(super) mod placements;
pub(super) mod puzzle;
pub(super) mod started;
