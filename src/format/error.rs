//! What can go wrong with a file.

use crate::BuildError;
use std::fmt::{self, Display};
use std::io;

/// Why a file cannot be read. It displays the line, where there is one, and the cause.
#[derive(thiserror::Error)]
#[error(transparent)]
pub struct ReadError(Box<Cause>);

crate::readable::debug_as_display!(ReadError);

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Io(io::Error),
    #[error("{0}")]
    Invalid(Warning),
    #[error("the text reads both as DLX and as a matrix, so its format must be named")]
    Ambiguous,
}

impl ReadError {
    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        match &*self.0 {
            Cause::Invalid(remark) => remark.line,
            _ => None,
        }
    }

    /// Whether the content fits two formats, so that it needs
    /// [`Document::read_as`](super::Document::read_as).
    pub fn is_ambiguous(&self) -> bool {
        matches!(*self.0, Cause::Ambiguous)
    }

    pub(super) fn at(line: usize, cause: impl Display) -> Self {
        Self(Box::new(Cause::Invalid(Warning::new(Some(line), cause))))
    }

    pub(super) fn in_file(cause: impl Display) -> Self {
        Self(Box::new(Cause::Invalid(Warning::new(None, cause))))
    }

    pub(super) fn ambiguous() -> Self {
        Self(Box::new(Cause::Ambiguous))
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self(Box::new(Cause::Io(error)))
    }
}

impl From<BuildError> for ReadError {
    fn from(error: BuildError) -> Self {
        Self::in_file(error)
    }
}

/// Something in a file that was passed over, or that may not mean what its author meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    line: Option<usize>,
    text: String,
}

impl Warning {
    /// The line that it is about, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    pub(super) fn new(line: Option<usize>, text: impl Display) -> Self {
        // Messages from serde and the builder quote names in full, however long.
        const MAX_CHARS: usize = 600;
        let mut text = text.to_string();
        if let Some((cut, _)) = text.char_indices().nth(MAX_CHARS) {
            text.replace_range(cut.., "...");
        }
        Self { line, text }
    }
}

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.text)
    }
}

/// Why a problem was not written.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format cannot hold the problem. The text says what would be lost. Nothing was written.
    #[error("{0}")]
    Lossy(String),
    /// The destination failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

crate::readable::debug_as_display!(WriteError);

pub(super) fn cannot_hold<T>(format: &str, what: impl Display) -> Result<T, WriteError> {
    Err(WriteError::Lossy(format!("{format} cannot hold {what}")))
}

pub(super) fn too_deep() -> String {
    format!("values are nested deeper than the limit of {}", crate::limits::NESTING)
}

pub(super) fn uneven(first: usize, this: usize) -> String {
    format!("the first row has {first} cells, but this one has {this}")
}

/// A user's text in a message: quoted, escaped, and cut short.
pub(super) fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 60;
    match text.char_indices().nth(MAX_CHARS) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}
