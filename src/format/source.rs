//! The lines of a problem file, with a look ahead and with limits that end an endless input.

use super::ReadError;
use crate::limits;
use crate::text::Lines;
use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, BufReader, Read};

/// How far detection looks. It always gets `SAMPLE_MIN_LINES`, however long they are.
const SAMPLE_LINES: usize = 64;
const SAMPLE_MIN_LINES: usize = 3;
const SAMPLE_BYTES: usize = 1 << 20;

/// Fails after [`limits::FILE_BYTES`].
pub(super) struct Capped<R> {
    input: R,
    bytes: u64,
}

impl<R> Capped<R> {
    pub fn new(input: R) -> Self {
        Self { input, bytes: 0 }
    }
}

impl<R: Read> Read for Capped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.bytes += count as u64;
        if self.bytes > limits::FILE_BYTES {
            let limit = limits::FILE_BYTES >> 30;
            let cause = format!("the input is longer than the limit of {limit} GiB");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        Ok(count)
    }
}

/// A line that is not blank.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: usize,
    pub text: String,
}

pub(super) struct Source<'r> {
    /// The first lines. Those that a reader leaves here are passed to [`Self::for_each`].
    pub sample: VecDeque<Line>,
    rest: Lines<'r>,
}

impl<'r> Source<'r> {
    /// `input` is UTF-8.
    pub fn new(input: impl Read + 'r) -> Result<Self, ReadError> {
        let mut source = Self {
            sample: VecDeque::new(),
            rest: Lines::of_decoded(Box::new(BufReader::with_capacity(1 << 16, input))),
        };
        let mut bytes = 0;
        while source.sample.len() < SAMPLE_MIN_LINES
            || (source.sample.len() < SAMPLE_LINES && bytes < SAMPLE_BYTES)
        {
            let Some((number, text)) = next_line(&mut source.rest)? else { break };
            if !is_blank(text) {
                bytes += text.len();
                source.sample.push_back(Line { number, text: text.to_owned() });
            }
        }
        if source.sample.is_empty() {
            return Err(ReadError::in_file("the input is empty"));
        }
        Ok(source)
    }

    /// A source that ends after these lines.
    pub fn of_sample(sample: &VecDeque<Line>) -> Self {
        Self { sample: sample.clone(), rest: Lines::of_decoded(Box::new(io::empty())) }
    }

    /// The next line that is not blank.
    fn next_line(&mut self) -> Result<Option<Line>, ReadError> {
        while self.sample.is_empty() {
            let Some((number, text)) = next_line(&mut self.rest)? else { break };
            self.sample.extend((!is_blank(text)).then(|| Line { number, text: text.to_owned() }));
        }
        Ok(self.sample.pop_front())
    }

    /// Visits each line that is not blank, with its number, and puts that number on any error.
    pub fn for_each(
        mut self,
        mut visit: impl FnMut(usize, &str) -> Result<(), String>,
    ) -> Result<(), ReadError> {
        for Line { number, text } in self.sample {
            visit(number, &text).map_err(|cause| ReadError::at(number, cause))?;
        }
        while let Some((number, text)) = next_line(&mut self.rest)? {
            if !is_blank(text) {
                visit(number, text).map_err(|cause| ReadError::at(number, cause))?;
            }
        }
        Ok(())
    }
}

/// A place in a [`Source`], for readers that go token by token.
pub(super) struct Cursor<'r> {
    source: Source<'r>,
    is_comment: fn(&str) -> bool,
    line: Line,
    /// Where the next token starts: never at a space.
    at: usize,
}

impl<'r> Cursor<'r> {
    /// It starts before the first line.
    pub fn new(source: Source<'r>, is_comment: fn(&str) -> bool) -> Self {
        Self { source, is_comment, line: Line { number: 1, text: String::new() }, at: 0 }
    }

    /// Moves to the next line that is no comment, if there is one.
    pub fn next_line(&mut self) -> Result<bool, ReadError> {
        self.at = self.line.text.len();
        while let Some(line) = self.source.next_line()? {
            if !(self.is_comment)(&line.text) {
                (self.line, self.at) = (line, 0);
                self.take(0);
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn line(&self) -> usize {
        self.line.number
    }

    /// What is left of the line.
    pub fn rest(&self) -> &str {
        &self.line.text[self.at..]
    }

    /// Returns the next `length` bytes, and moves past them and any spaces.
    pub fn take(&mut self, length: usize) -> &str {
        let (token, rest) = self.line.text[self.at..].split_at(length);
        self.at = self.line.text.len() - rest.trim_start().len();
        token
    }

    pub fn error(&self, cause: impl Display) -> ReadError {
        ReadError::at(self.line.number, cause)
    }
}

fn next_line<'l>(lines: &'l mut Lines<'_>) -> Result<Option<(usize, &'l str)>, ReadError> {
    match lines.next_line()? {
        Some((number, _)) if number > limits::LINES => Err(ReadError::in_file(format_args!(
            "the input has more than {} lines, which is the limit",
            limits::LINES
        ))),
        line => Ok(line),
    }
}

/// Ctrl-Z is the end-of-file mark that `copy` on Windows appends.
pub(super) fn is_blank(text: &str) -> bool {
    matches!(text.trim_ascii_start().trim_start(), "" | "\x1a")
}
