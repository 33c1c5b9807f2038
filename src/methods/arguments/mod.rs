//! Arguments that there is no solution, which need no search and which a person can check.

mod argument;
mod coloring;
mod shortage;

pub use argument::{Argument, Coloring, Shortage};

pub(crate) use coloring::Colorings;
pub(crate) use shortage::Shortages;
