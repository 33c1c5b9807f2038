//! The pruner, under the path that the search knows.

pub use crate::model::Pruner;
pub(crate) use crate::model::{AnyPruner, Follower};
