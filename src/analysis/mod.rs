//! Help with an encoding: [`check`] says what looks wrong in it, and [`simplify`] makes it smaller.

mod argument;
mod check;
mod conflict;
mod description;
mod hint;
mod part;
mod report;
mod simplify;
mod structure;

pub use crate::methods::arguments::{Argument, Coloring, Shortage};
pub use argument::argument;
pub use check::{check, check_until};
pub use description::{Description, Names};
pub use hint::{Hint, Removal};
pub use report::{Report, Solvability};
pub use simplify::{Simplified, simplify};
