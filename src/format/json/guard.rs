//! Bounds what the JSON parser buffers or skips, which it would do without end.

use crate::limits;
use std::io::{self, Read};

/// The parser's own limit, which it does not apply to values that it skips.
const MAX_DEPTH: usize = 128;

/// Fails on deep nesting, and on a value or a gap that is longer than a line may be.
pub(super) struct Guard<R> {
    input: R,
    place: Place,
    /// Bytes since the last string began or ended, or the last list or object began.
    run: usize,
    depth: usize,
}

#[derive(Clone, Copy)]
enum Place {
    Outside,
    InString,
    AfterBackslash,
}

impl<R> Guard<R> {
    pub fn new(input: R) -> Self {
        Self { input, place: Place::Outside, run: 0, depth: 0 }
    }
}

impl<R: Read> Read for Guard<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let refuse = |cause: String| Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        if self.depth > MAX_DEPTH {
            return refuse(format!("values are nested deeper than the limit of {MAX_DEPTH}"));
        }
        if self.run > limits::LINE_BYTES {
            let limit = limits::LINE_BYTES >> 20;
            return refuse(format!("a value or a gap is longer than the limit of {limit} MiB"));
        }
        let count = self.input.read(buffer)?;
        for byte in &buffer[..count] {
            self.run += 1;
            match (self.place, byte) {
                (Place::Outside, b'"') => (self.place, self.run) = (Place::InString, 0),
                (Place::Outside, b'[' | b'{') => (self.depth, self.run) = (self.depth + 1, 0),
                (Place::Outside, b']' | b'}') => self.depth = self.depth.saturating_sub(1),
                (Place::InString, b'"') => (self.place, self.run) = (Place::Outside, 0),
                (Place::InString, b'\\') => self.place = Place::AfterBackslash,
                (Place::AfterBackslash, _) => self.place = Place::InString,
                _ => {}
            }
        }
        Ok(count)
    }
}
