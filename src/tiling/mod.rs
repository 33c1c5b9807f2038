//! Tiles boards with polyominoes, polycubes, polyhexes and polyiamonds.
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
//!
//! | To | Use |
//! |---|---|
//! | Start from placed pieces, label cells, leave cells open | [`Board`], [`Puzzle::on`] |
//! | Use hexagons or triangles, and draw their cells yourself | [`Grid`], [`Shape::on`] |
//! | Take a board or a set of pieces by name | [`Statement`], [`Shape::named`], [`PieceSet`] |
//! | Make every check that takes no search | [`Statement::set_up`], [`Setup`] |
//! | Count or list tilings, perhaps up to symmetry | [`Puzzle::count_within`], [`Puzzle::list`] |
//! | Draw a random tiling, make a challenge, find the fullest packing | [`Puzzle::random`], [`Puzzle::challenge`], [`Puzzle::fewest_gaps`] |
//! | Limit or cancel such work | [`Settings`] |
//! | See why there is no tiling | [`Puzzle::refutation`], [`Weights`] |

mod classes;
mod error;
mod geometry;
mod model;
mod picture;
mod pieces;
mod queries;
mod read;
mod settings;
mod statement;

pub use error::TilingError;
pub use geometry::grid::Grid;
pub use geometry::shape::Shape;
pub use model::board::Board;
pub use model::item::{Choice, Item};
pub use model::layout::PlacedPiece;
pub use model::obstacle::Setup;
pub use model::puzzle::Puzzle;
pub use picture::tiled::{Tiling, write_svg};
pub use picture::weights::Weights;
pub use pieces::names::PieceSet;
pub use pieces::piece::{Piece, parse_copies};
pub use pieces::rules::Rules;
pub use pieces::sets::{
    one_sided, pentominoes, polycubes, polyhexes, polyiamonds, polyominoes, soma, tetrominoes,
};
pub use queries::challenge::Challenge;
pub use queries::packing::{Packing, for_packing};
pub use queries::refutation::Refutation;
pub use read::{read_board, read_pieces, read_pieces_on};
pub use settings::Settings;
pub use statement::Statement;
