//! The ways to spell digits.

use super::Size;

/// How a grid's digits are spelled. The examples are for 16x16.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symbols {
    /// `1` to `9`, then `A` to `G`.
    #[default]
    FromOne,
    /// `0` to `9`, then `A` to `F`.
    FromZero,
    /// `A` to `P`.
    Letters,
    /// `1` to `16`, with something between them.
    Numbers,
}

impl Symbols {
    /// The spelling of a digit, or `.` for 0.
    pub(super) fn spell(self, digit: u8) -> String {
        match self {
            Self::Numbers if digit > 9 => digit.to_string(),
            _ => char::from(self.character(digit)).into(),
        }
    }

    /// Like [`Self::spell`], where one character is enough. Loops over it are vectorised.
    #[inline]
    pub(super) fn character(self, digit: u8) -> u8 {
        let value = digit.wrapping_add(self.first_value()).wrapping_sub(1);
        let character = value.wrapping_add(if value < 10 { b'0' } else { b'A' - 10 });
        if digit == 0 { b'.' } else { character }
    }

    /// Replaces each digit with its [character](Self::character).
    pub(super) fn spell_in_place(self, cells: &mut [u8]) {
        // Only runs of a constant length are sure to be vectorised.
        let (runs, rest) = cells.as_chunks_mut::<16>();
        for run in runs {
            run.iter_mut().for_each(|digit| *digit = self.character(*digit));
        }
        rest.iter_mut().for_each(|digit| *digit = self.character(*digit));
    }

    /// The inverse of [`Self::character`], for digits only.
    pub(super) fn digit_of_character(self, character: char, size: Size) -> Option<u8> {
        let value = character.to_digit(36)? as u8;
        let digit = value.checked_sub(self.first_value())? + 1;
        let highest = if self == Self::Numbers { size.side().min(9) } else { size.side() };
        (usize::from(digit) <= highest).then_some(digit)
    }

    /// The lowest and highest symbol, such as `1-G`.
    pub(super) fn range(self, size: Size) -> String {
        format!("{}-{}", self.spell(1), self.spell(size.side() as u8))
    }

    /// The first symbol, read in base 36.
    #[inline]
    fn first_value(self) -> u8 {
        match self {
            Self::FromZero => 0,
            Self::FromOne | Self::Numbers => 1,
            Self::Letters => 10,
        }
    }
}
