//! Lets a search for symmetries run within a number of steps, and within the query's limits.

use crate::runtime::meter::{Halt, Meter};
use crate::symmetry::automorphism::Watcher;

pub(crate) struct Budget<'m> {
    meter: &'m mut Meter,
    /// The steps that it may take before the first symmetry turns up, and in all.
    most_in_vain: u64,
    most: u64,
    steps: u64,
    halt: Option<Halt>,
}

impl<'m> Budget<'m> {
    pub fn new(meter: &'m mut Meter, most: u64) -> Self {
        Self { meter, most_in_vain: most, most, steps: 0, halt: None }
    }

    pub fn in_vain(self, most_in_vain: u64) -> Self {
        Self { most_in_vain, ..self }
    }

    /// The steps that were taken, unless a limit of the query was reached.
    pub fn finish(self) -> Result<u64, Halt> {
        self.halt.map_or(Ok(self.steps), Err)
    }
}

impl Watcher for Budget<'_> {
    fn go_on(&mut self, steps: u64, symmetric: bool) -> bool {
        self.steps += steps;
        self.halt = self.meter.poll_again().err();
        self.halt.is_none() && self.steps < if symmetric { self.most } else { self.most_in_vain }
    }
}
