//! Letters that stand for the digits.

use super::{Size, SudokuError};
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

/// The letters that spell a puzzle, one for each digit in order.
///
/// ```
/// use excover::sudoku::Grid;
///
/// let grid: Grid = "1.....2..3.....4".parse()?;
/// assert_eq!(grid.with_alphabet(&"WORD".parse()?)?.to_string(), "W.....O..R.....D");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Alphabet {
    letters: Arc<[char]>,
    size: Size,
}

impl Alphabet {
    /// The size that has a digit for each letter.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The digit, counted from 1, that a letter spells. Its case matters only if both cases occur.
    pub fn digit(&self, letter: char) -> Option<u8> {
        let position = self.letters.iter().position(|&known| known == letter).or_else(|| {
            self.letters.iter().position(|known| known.to_uppercase().eq(letter.to_uppercase()))
        });
        position.map(|position| position as u8 + 1)
    }

    /// The letter of a digit, or `.` for 0.
    pub(super) fn letter(&self, digit: u8) -> char {
        digit.checked_sub(1).map_or('.', |position| self.letters[usize::from(position)])
    }
}

impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_iter(&*self.letters))
    }
}

impl FromStr for Alphabet {
    type Err = SudokuError;

    fn from_str(text: &str) -> Result<Self, SudokuError> {
        let refuse = SudokuError::invalid;
        let letters: Arc<[char]> = text.chars().collect();
        let size = Size::with_side(letters.len())
            .ok_or_else(|| refuse(format!("no Sudoku has {} digits", letters.len())))?;
        for (position, letter) in letters.iter().enumerate() {
            if !letter.is_alphabetic() {
                return Err(refuse(format!("{letter:?} is not a letter")));
            }
            if letters[..position].contains(letter) {
                return Err(refuse(format!("the letter {letter} occurs twice")));
            }
        }
        Ok(Self { letters, size })
    }
}
