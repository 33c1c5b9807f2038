//! Tilings and weights, as text and as SVG.

pub(super) mod letters;
mod marks;
pub(super) mod svg;
pub(super) mod text;
pub(super) mod tiled;
pub(super) mod weights;
