//! The board's symmetries, and counting and listing tilings up to them.

mod burnside;
mod listing;
pub(super) mod symmetry;
mod terms;
