//! Grids, and shapes on them.

pub(super) mod cell_map;
mod figures;
pub(super) mod grid;
pub(super) mod motion;
pub(super) mod shape;
