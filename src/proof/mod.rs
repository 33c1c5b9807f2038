//! Proofs that there is no solution, or no cheaper one, in the format of the checker VeriPB 3.
//!
//! A proof refers to the problem's OPB formula. Each method adds constraints that follow from those
//! before, by unit propagation (`rup`) or as a sum (`pol`), until propagation alone meets a conflict.
//! What an engine deduces by itself needs no step, because the checker's propagation repeats it.

mod log;
mod path;
mod session;
mod writer;

pub(crate) use log::{Combination, Log};
pub(crate) use path::Path;
pub(crate) use session::Session;
pub(crate) use writer::Id;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

/// Where a [`Solver::proof`](crate::Solver::proof) goes. A path converts into one.
#[derive(Clone, Debug)]
pub struct Proof(Place);

#[derive(Clone, Debug)]
enum Place {
    File(PathBuf),
    Memory(Arc<Mutex<Option<Vec<u8>>>>),
}

impl Proof {
    /// Keeps the proof in memory, where any clone can [`take`](Self::take) it.
    pub fn in_memory() -> Self {
        Self(Place::Memory(Arc::default()))
    }

    /// The text of the latest proof in memory, if its query has finished.
    pub fn take(&self) -> Option<Vec<u8>> {
        let Place::Memory(text) = &self.0 else { return None };
        text.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl<P: Into<PathBuf>> From<P> for Proof {
    fn from(path: P) -> Self {
        Self(Place::File(path.into()))
    }
}
