//! All solutions of a problem as a zero-suppressed decision diagram (ZDD).
//!
//! [`Solver::diagram`](crate::Solver::diagram) searches once. The [`Diagram`] then answers in time
//! that depends on its own size, however many solutions it holds.
//!
//! ```
//! use excover::{Builder, OptionId, Solver};
//!
//! let mut builder = Builder::new();
//! builder.primary(0..80);
//! for cell in 0..80 {
//!     builder.option("square", [cell]).cost(2);
//!     if cell > 0 {
//!         builder.option("domino", [cell - 1, cell]).cost(3);
//!     }
//! }
//! let diagram = Solver::new(&builder.build()?).diagram()?;
//! assert!(diagram.node_count() < 200);
//! assert_eq!(diagram.count(), 37889062373143906);
//! assert_eq!(diagram.cheapest().unwrap().cost(), 120);
//! assert_eq!(diagram.samples(7).take(3).count(), 3);
//! assert_eq!(diagram.given([OptionId::new(0)], [])?.cheapest().unwrap().cost(), 121);
//! # Ok::<(), excover::Error>(())
//! ```

mod error;
mod nodes;
mod order;
mod queries;
mod write;

pub use error::DiagramError;
pub use queries::Diagram;

pub(crate) use nodes::{EMPTY, NODE_BYTES, NONE, NodeId, Nodes};
