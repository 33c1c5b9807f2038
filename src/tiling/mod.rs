//! Tiles boards with polyominoes and polycubes.
//!
//! A [`Puzzle`] is a board, some [`Piece`]s and the [`Rules`]. It implements
//! [`ExactCover`](crate::ExactCover), and each solution decodes to a [`Tiling`] that can be drawn.
//!
//! ```
//! use excover::ExactCover;
//! use excover::tiling::{Puzzle, Rules, Shape, pentominoes};
//!
//! let puzzle = Puzzle::new(&Shape::rectangle(3, 20)?, &pentominoes(), Rules::default())?;
//! println!("{}", puzzle.solve()?.expect("a tiling"));
//! assert_eq!(puzzle.count()?, 8);
//! assert_eq!(puzzle.count_distinct()?, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod area;
mod burnside;
mod distinct;
mod drawing;
mod encoding;
mod error;
mod motion;
mod picture;
mod piece;
mod placements;
mod puzzle;
mod quota;
mod read;
mod sets;
mod shape;
mod svg;
mod symmetry;

pub use burnside::Unfinished;
pub use distinct::Distinct;
pub use encoding::{Choice, Item};
pub use error::TilingError;
pub use picture::{PlacedPiece, Tiling};
pub use piece::{Piece, parse_copies};
pub use puzzle::{Puzzle, Rules};
pub use read::{read_board, read_pieces};
pub use sets::{one_sided, pentominoes, polyominoes, soma, tetrominoes};
pub use shape::Shape;
pub use svg::write_svg;
