//! Why a text, or a part of it, is not read.

use std::io;

/// A file with a title above each of its puzzles must not bury the answers.
const MAX_WARNINGS: usize = 10;

/// Why a puzzle could not be read.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// One puzzle is malformed. Reading goes on after it.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Invalid {
        /// Where, counted from 1.
        line: usize,
        /// What is wrong.
        cause: String,
    },
    /// The input holds no puzzle.
    #[error("no Sudoku found; expected 81 cells on a line, or nine rows of nine")]
    NoPuzzle,
    /// The text of a single puzzle holds more than that.
    #[error("expected a puzzle and nothing else, but {warning}")]
    #[non_exhaustive]
    Unused {
        /// What a [`Reader`](super::Reader) would have warned of.
        warning: String,
    },
    /// The input could not be read to its end.
    #[error(transparent)]
    Io(#[from] io::Error),
}

crate::readable::debug_as_display!(ReadError);

pub fn invalid(line: usize, cause: impl Into<String>) -> ReadError {
    ReadError::Invalid { line, cause: cause.into() }
}

#[derive(Default)]
pub struct Warnings {
    pub ready: Vec<String>,
    /// The warnings that were given, without their numbers.
    kinds: Vec<String>,
    withheld: usize,
}

impl Warnings {
    /// Warns that `text` plays no part, unless it only holds separators.
    pub fn ignore(&mut self, line: usize, text: &str) {
        let text = text.trim_matches(|c: char| c.is_whitespace() || ",;:|\"'[]".contains(c));
        if self.kinds.len() >= MAX_WARNINGS {
            self.withheld += usize::from(!text.is_empty());
        } else if !text.is_empty() {
            let more = if text.chars().count() > 60 { "…" } else { "" };
            let text = text.chars().take(60).map(|c| if c.is_control() { ' ' } else { c });
            self.add(line, format!("ignored \"{}{more}\"", String::from_iter(text)));
        }
    }

    pub fn add(&mut self, line: usize, warning: String) {
        let kind = warning.replace(|c: char| c.is_ascii_digit(), "");
        if self.kinds.contains(&kind) {
            self.withheld += 1;
        } else {
            self.kinds.push(kind);
            self.ready.push(format!("line {line}: {warning}"));
        }
    }

    pub fn close(&mut self) {
        if self.withheld > 0 {
            let lines = crate::text::counted(self.withheld, "more line");
            self.ready.push(format!("ignored text on {lines}"));
        }
    }
}
