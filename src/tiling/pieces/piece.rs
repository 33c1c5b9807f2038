//! A named shape, and how many of it there are.

use crate::Multiplicity;
use crate::tiling::error::TilingError;
use crate::tiling::geometry::shape::Shape;
use std::num::IntErrorKind;

/// A named shape, and how many copies of it a tiling uses: one, unless you say otherwise.
///
/// ```
/// use excover::tiling::Piece;
///
/// let dominoes = Piece::new("D", "##".parse()?).with_copies(0..);
/// assert_eq!(dominoes.copies().min(), 0);
/// # Ok::<(), excover::tiling::TilingError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    name: String,
    shape: Shape,
    copies: Multiplicity,
}

impl Piece {
    /// One copy of a shape.
    pub fn new(name: impl Into<String>, shape: Shape) -> Self {
        Self { name: name.into(), shape, copies: Multiplicity::ONCE }
    }

    /// Sets the number of copies: `2`, `0..=1`, or `0..` for any number.
    pub fn with_copies(self, copies: impl Into<Multiplicity>) -> Self {
        Self { copies: copies.into(), ..self }
    }

    /// Multiplies the fewest and the most copies by those of `factor`.
    pub fn times(self, factor: impl Into<Multiplicity>) -> Self {
        let (own, factor) = (self.copies, factor.into());
        self.with_copies(
            own.min().saturating_mul(factor.min())..=own.max().saturating_mul(factor.max()),
        )
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its shape.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// How many copies a tiling uses.
    pub fn copies(&self) -> Multiplicity {
        self.copies
    }
}

/// Reads a number of copies as files and the command spell it: `3`, `0..2` (both ends included),
/// `1..` or `any`.
///
/// ```
/// assert_eq!(excover::tiling::parse_copies("0..2")?, (0..=2).into());
/// # Ok::<(), excover::tiling::TilingError>(())
/// ```
pub fn parse_copies(text: &str) -> Result<Multiplicity, TilingError> {
    let number = |digits: &str| match digits.parse::<usize>() {
        // No board has room for either number.
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(usize::MAX),
        number => number.ok(),
    };
    let (min, max) = match text.split_once("..") {
        None if text.eq_ignore_ascii_case("any") => (Some(0), Some(usize::MAX)),
        None => (number(text), number(text)),
        Some((min, "")) => (number(min), Some(usize::MAX)),
        Some((min, max)) => (number(min), number(max.strip_prefix('=').unwrap_or(max))),
    };
    let range = min.zip(max).filter(|(min, max)| min <= max);
    range.map(|(min, max)| (min..=max).into()).ok_or(TilingError::Copies { text: text.into() })
}

/// `A` to `Z`, `AA`, `AB` and so on, for pieces without a name.
pub(crate) fn default_name(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.into() } else { format!("{}{last}", default_name(index / 26 - 1)) }
}
