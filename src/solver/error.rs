//! Why a query has no complete answer.

use super::stats::Stats;
use super::strategy::Strategy;
use crate::diagram::DiagramError;
use crate::model::{BuildError, Count, OptionId};
use crate::runtime::meter::StopReason;
use crate::store::envelope::StoreError;
use crate::symmetry::GroupError;
use std::path::PathBuf;

/// Why a query has no complete answer. A problem without solutions is not an error.
#[derive(thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the culprits that each variant describes")]
pub enum Error {
    /// The encoding has a mistake.
    #[error(transparent)]
    Build(#[from] BuildError),
    /// A limit ended the search early.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// [`Engine::Bits`](crate::Engine::Bits) was asked for, and the problem is too large for it.
    #[error("the bits engine would need {} MiB for this problem; use the auto or cells engine", bytes >> 20)]
    #[non_exhaustive]
    EngineUnfit { bytes: usize },
    /// An assumed or forbidden option is not in the problem.
    #[error("option {option} was assumed or forbidden, but the problem has no such option")]
    #[non_exhaustive]
    UnknownOption { option: OptionId },
    /// The options given to [`Solver::start_from`](crate::Solver::start_from) are no solution.
    #[error("the options to start from are no solution; `Problem::verify` tells why")]
    InvalidStart,
    /// `EXCOVER_SIMD` names no instruction set.
    #[error("EXCOVER_SIMD is {value:?}, but must be portable, avx2 or avx512")]
    #[non_exhaustive]
    UnknownInstructionSet { value: String },
    /// A setting is unknown, or contradicts another one or the query.
    #[error("{cause}")]
    #[non_exhaustive]
    Settings { cause: String },
    /// A checkpoint is set, but only counting and finding the cheapest solutions can resume.
    #[error("only count and best can resume from a checkpoint")]
    CannotResume,
    /// A checkpoint cannot be read or written. The file is left as it was.
    #[error("checkpoint {}: {cause}", path.display())]
    #[non_exhaustive]
    Checkpoint { path: PathBuf, cause: StoreError },
    /// A proof cannot be written. An older file is left as it was.
    #[error("proof {}: {cause}", path.display())]
    #[non_exhaustive]
    Proof { path: PathBuf, cause: String },
    /// A part was split from another problem than the solver's.
    #[error("the part belongs to another problem")]
    ForeignPart,
    /// A number of samples or parts is out of range.
    #[error("the number of {what} must be from {min} to {max}")]
    #[non_exhaustive]
    OutOfRange { what: &'static str, min: usize, max: usize },
    /// A group cannot be used.
    #[error(transparent)]
    Group(#[from] GroupError),
    /// A diagram cannot be made.
    #[error(transparent)]
    Diagram(#[from] DiagramError),
    /// A method ran alone, and gave up.
    #[error("the {strategy} strategy gave up, and cannot tell the answer")]
    #[non_exhaustive]
    Undecided { strategy: Strategy },
    /// The system refused to start even one thread.
    #[error("cannot start a thread: {0}")]
    Thread(std::io::Error),
}

crate::readable::debug_as_display!(Error);

/// A search that a limit ended, and how far it had come.
#[derive(Clone, thiserror::Error)]
#[error("{reason}; partial result: {partial_count} solutions in {} nodes", stats.nodes())]
pub struct Stopped {
    pub(crate) reason: StopReason,
    pub(crate) partial_count: Count,
    pub(crate) stats: Box<Stats>,
}

crate::readable::debug_as_display!(Stopped);

impl Stopped {
    /// Which limit it was.
    pub fn reason(&self) -> StopReason {
        self.reason
    }

    /// The solutions found so far. The problem has at least that many.
    pub fn partial_count(&self) -> &Count {
        &self.partial_count
    }

    /// The work done so far.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }
}
