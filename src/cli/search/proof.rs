//! The flag that asks for a proof.

use crate::Solver;
use crate::cli::failure::Outcome;
use crate::cli::paths::{self, Use};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct ProofFlag {
    /// Write a proof that there is no solution, or no cheaper one. VeriPB checks it against the
    /// formula of `convert --to opb`, with the same --assume and --forbid
    #[arg(long, value_name = "PATH")]
    proof: Option<PathBuf>,
}

impl ProofFlag {
    pub fn is_set(&self) -> bool {
        self.proof.is_some()
    }

    pub fn apply(&self, solver: Solver<usize>) -> Outcome<Solver<usize>> {
        let Some(path) = &self.proof else { return Ok(solver) };
        paths::claim(path, Use::Output)?;
        Ok(solver.proof(path))
    }
}
