//! The letters and digits that stand for pieces in a picture.

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Letter(u8);

impl Letter {
    /// The letter that is the whole of `text`.
    pub fn parse(text: &str) -> Option<Self> {
        let &[byte] = text.as_bytes() else { return None };
        LETTERS.find(char::from(byte)).map(|index| Self(index as u8))
    }

    /// `A`, `B` and so on, starting again after the last.
    pub fn nth(index: usize) -> Self {
        Self((index % LETTERS.len()) as u8)
    }

    pub fn as_str(self) -> &'static str {
        &LETTERS[self.0.into()..=self.0.into()]
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LetterSet(u64);

impl LetterSet {
    /// Returns whether the letter is new.
    pub fn insert(&mut self, letter: Letter) -> bool {
        let before = self.0;
        self.0 |= 1 << letter.0;
        self.0 != before
    }

    pub fn insert_name(&mut self, name: &str) {
        Letter::parse(name).map(|letter| self.insert(letter));
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The first letter that is not in the set, going round from the `start`th.
    pub fn first_missing(self, start: usize) -> Option<Letter> {
        (start..start + LETTERS.len()).map(Letter::nth).find(|letter| self.0 >> letter.0 & 1 == 0)
    }
}
