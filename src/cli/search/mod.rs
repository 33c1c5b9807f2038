//! The commands that search a problem file.

pub mod best;
pub mod count;
pub mod diagram;
mod distinct;
pub mod estimate;
mod printer;
mod proof;
pub mod sample;
pub mod solve;
pub mod symmetry;
mod trace;
