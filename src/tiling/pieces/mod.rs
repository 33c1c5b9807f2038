//! Pieces, the built-in sets of them, and how they may be placed.

pub(super) mod kinds;
pub(super) mod names;
pub(super) mod piece;
pub(super) mod rules;
pub(super) mod sets;
