//! A problem's yes-or-no questions, as learning and proofs speak of them.

use super::{Entry, Matrix, OptionId};
use std::ops::Not;

/// A variable or its negation. The options are the first variables. One for each pair of an item
/// and a colour follows, which is true just when a chosen option holds the pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Literal(pub u32);

impl Literal {
    #[inline]
    pub fn positive(variable: usize) -> Self {
        Self(2 * variable as u32)
    }

    #[inline]
    pub fn chosen(option: OptionId) -> Self {
        Self::positive(option.index())
    }

    pub fn colored(matrix: &Matrix, entry: Entry) -> Self {
        Self::positive(matrix.option_count() + entry.index() - matrix.item_count())
    }

    /// The variables for a matrix's options and colours.
    pub fn variables(matrix: &Matrix) -> usize {
        matrix.option_count() + matrix.entry_bound() - matrix.item_count()
    }

    #[inline]
    pub fn variable(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
