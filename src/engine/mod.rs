//! The engines, and the choice between them. They see integers and know no puzzle.

mod backend;
mod bits;
mod cells;
mod endgame;
mod links;
mod lookahead;
mod residual;
mod simd;
mod trail;
mod weighted;
mod words;

pub use simd::InstructionSet;

pub(crate) use backend::{Backend, Demand, ForcedMoves, OpenItem, Status, barred_items};
pub(crate) use endgame::{Endgame, Wanted};
pub(crate) use lookahead::Lookahead;
pub(crate) use residual::Residual;
pub(crate) use simd::Simd;

use crate::model::Matrix;
use crate::tuning::engine::{BITS_MEMORY, SMALL_STATE, VECTORS_PER_ENTRY};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

#[cfg(target_endian = "big")]
compile_error!("the kernels read words as bytes, and assume that the low byte comes first");

/// The most memory that the bit-parallel engine takes when it is asked for by name.
pub(crate) const BITS_MEMORY_LIMIT: usize = 1 << 30;

/// The data structure that a search runs on. Every engine finds the same solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// `Bits` or `Cells`, from the problem's shape and the memory that it would need.
    #[default]
    Auto,
    /// Knuth's Dancing Links: the reference.
    Links,
    /// Vectorised bitsets: the fastest on small and dense problems. It needs a bit for each pair of
    /// an item and an option, and refuses a problem for which that takes over 1 GiB.
    Bits,
    /// Sparse sets, updated incrementally: the fastest on large sparse problems.
    Cells,
}

impl Engine {
    /// Every engine but `Auto`.
    pub const CONCRETE: &[Self] = &[Self::Links, Self::Bits, Self::Cells];

    /// Every engine that a user might ask for by name.
    pub const NAMED: &[Self] = &[Self::Auto, Self::Links, Self::Bits, Self::Cells];

    /// The engine that runs `matrix`, or else the bytes that it would need.
    pub(crate) fn resolve(self, matrix: &Matrix) -> Result<Self, usize> {
        let bytes = bits::bytes_needed(matrix);
        match self {
            Self::Auto if bytes <= BITS_MEMORY && suits_bits(matrix) => Ok(Self::Bits),
            Self::Auto => Ok(Self::Cells),
            Self::Bits if bytes > BITS_MEMORY_LIMIT => Err(bytes),
            engine => Ok(engine),
        }
    }

    /// Builds an engine that [`Self::resolve`] returned.
    pub(crate) fn build(self, matrix: &Arc<Matrix>, simd: Simd) -> Box<dyn Backend> {
        match self {
            _ if matrix.has_weights() => Box::new(weighted::Weighted::new(matrix, self, simd)),
            Self::Links => Box::new(links::Links::new(matrix.clone())),
            Self::Bits => bits::build(matrix, simd),
            Self::Cells | Self::Auto => Box::new(cells::Cells::new(matrix.clone())),
        }
    }
}

/// A move on bitsets reads the whole state; a move on sparse sets touches only what it kills.
fn suits_bits(matrix: &Matrix) -> bool {
    let entries = matrix.rows().values().len() as f64;
    let (row, column) =
        (entries / matrix.option_count() as f64, entries / matrix.item_count() as f64);
    let vectors = matrix.option_count() / 256 + matrix.primary_count() / 16;
    vectors <= SMALL_STATE || vectors as f64 <= VECTORS_PER_ENTRY * row * row * column
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Links => "links",
            Self::Bits => "bits",
            Self::Cells => "cells",
        })
    }
}
