//! Reads boards and pieces that are drawn as text, or printed as lists.

mod board;
mod drawing;
mod heading;
mod lines;
mod marks;
mod pieces;
mod printed;
mod row;
mod title;

pub(super) use board::board;
pub use board::read_board;
pub(super) use pieces::pieces;
pub use pieces::{read_pieces, read_pieces_on};

/// What a reader has passed over, each with its line.
pub(super) type Warnings = Vec<String>;
