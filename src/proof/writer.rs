//! Streams a proof's text, and numbers its constraints.

use super::{Place, Proof};
use crate::platform::AtomicFile;
use std::io::{self, Write};
use std::sync::PoisonError;

/// A constraint's number. Those of the formula come first, from 1.
pub(crate) type Id = u64;

const BUFFER_BYTES: usize = 1 << 18;

pub(super) struct Writer {
    proof: Proof,
    file: Option<AtomicFile>,
    buffer: Vec<u8>,
    /// The first failed write, which is reported at the end.
    failure: Option<io::Error>,
    latest: Id,
    variables: u32,
}

impl Writer {
    /// Begins the proof for a formula of so many constraints and variables.
    pub fn new(proof: &Proof, constraints: Id, variables: usize) -> io::Result<Self> {
        proof.take();
        let file = match &proof.0 {
            Place::File(path) => Some(AtomicFile::create(path)?),
            Place::Memory(_) => None,
        };
        let buffer = format!("pseudo-Boolean proof version 3.0\nf {constraints};\n").into_bytes();
        let (proof, variables) = (proof.clone(), variables as u32);
        Ok(Self { proof, file, buffer, failure: None, latest: constraints, variables })
    }

    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.buffer.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(number))
    }

    pub fn new_variable(&mut self) -> u32 {
        self.variables += 1;
        self.variables
    }

    /// The number of a constraint that the checker adds at this point.
    pub fn next_id(&mut self) -> Id {
        self.latest += 1;
        self.latest
    }

    /// Ends a step that adds a constraint.
    #[inline]
    pub fn end_constraint(&mut self) -> Id {
        self.end();
        self.next_id()
    }

    #[inline]
    pub fn end(&mut self) {
        self.text(";\n");
        if self.buffer.len() >= BUFFER_BYTES {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if self.failure.is_none() {
            self.failure = match &mut self.file {
                Some(file) => file.write_all(&self.buffer).err(),
                None => self.buffer.try_reserve(4 * BUFFER_BYTES).err().map(io::Error::from),
            };
        }
        if self.file.is_some() || self.failure.is_some() {
            self.buffer.clear();
        }
    }

    /// Puts the whole proof in its place.
    pub fn commit(&mut self) -> io::Result<()> {
        self.flush();
        self.failure.take().map_or(Ok(()), Err)?;
        if let Place::Memory(text) = &self.proof.0 {
            *text.lock().unwrap_or_else(PoisonError::into_inner) =
                Some(std::mem::take(&mut self.buffer));
        }
        self.file.take().map_or(Ok(()), AtomicFile::commit)
    }

    /// Removes an unfinished file.
    pub fn discard(&mut self) {
        (self.file, self.buffer) = (None, Vec::new());
    }
}
