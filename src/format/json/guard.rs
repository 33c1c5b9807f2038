//! Bounds what the JSON parser buffers or skips, which it would do without end.

use crate::format::ReadError;
use crate::format::error::too_deep;
use crate::limits;
use std::io::{self, Read};

/// The depth of the items and options: within the problem, and within one of its lists.
const ELEMENT_DEPTH: usize = 2;

/// Fails on deep nesting, and on an item, option or gap that is longer than a line may be.
pub(super) struct Guard<R> {
    input: R,
    place: Place,
    /// Bytes since the last field, item or option of the problem began.
    run: usize,
    depth: usize,
    line: usize,
}

#[derive(Clone, Copy)]
enum Place {
    Outside,
    InString,
    AfterBackslash,
}

impl<R> Guard<R> {
    pub fn new(input: R) -> Self {
        Self { input, place: Place::Outside, run: 0, depth: 0, line: 1 }
    }
}

impl<R: Read> Read for Guard<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let refuse = |cause: String| Err(io::Error::other(ReadError::at(self.line, cause)));
        if self.depth > limits::NESTING {
            return refuse(too_deep());
        }
        if self.run > limits::LINE_BYTES {
            let limit = limits::LINE_BYTES >> 20;
            return refuse(format!(
                "an item, option or gap is longer than the limit of {limit} MiB"
            ));
        }
        let count = self.input.read(buffer)?;
        for (index, byte) in buffer[..count].iter().enumerate() {
            self.run += 1;
            if let (..=ELEMENT_DEPTH, Place::Outside, b',') = (self.depth, self.place, byte) {
                self.run = 0;
            }
            match (self.place, byte) {
                (Place::Outside, b'"') => self.place = Place::InString,
                (Place::Outside, b'[' | b'{') => self.depth += 1,
                (Place::Outside, b']' | b'}') => self.depth = self.depth.saturating_sub(1),
                (Place::InString, b'"') => self.place = Place::Outside,
                (Place::InString, b'\\') => self.place = Place::AfterBackslash,
                (Place::AfterBackslash, _) => self.place = Place::InString,
                (_, b'\n') => self.line += 1,
                _ => {}
            }
            if self.depth > limits::NESTING {
                // The parser gets no further, and the next call fails.
                return Ok(index + 1);
            }
        }
        Ok(count)
    }
}
