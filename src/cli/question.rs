//! A problem file, with the options that a search must or must not use.

use crate::Solver;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::files::ProblemFile;
use crate::cli::search_flags::SearchFlags;
use crate::format::Document;

#[derive(clap::Args, Debug)]
pub struct Question {
    #[command(flatten)]
    pub file: ProblemFile,
    /// Consider only solutions with these options, by their positions in FILE from 0 or their labels
    #[arg(long, value_name = "N,..", value_delimiter = ',')]
    assume: Vec<String>,
    /// Consider only solutions without these options
    #[arg(long, value_name = "N,..", value_delimiter = ',')]
    forbid: Vec<String>,
}

impl Question {
    /// Reads the problem within the search's time limit, and makes a solver for it.
    pub fn load(&self, search: &SearchFlags) -> Outcome<(Document, Solver<usize>)> {
        search.start_clock();
        let document = self.file.load()?;
        let solver = self.pose(&document, search.solver_for(&document))?;
        Ok((document, solver))
    }

    pub fn has_givens(&self) -> bool {
        !(self.assume.is_empty() && self.forbid.is_empty())
    }

    pub fn pose(&self, document: &Document, mut solver: Solver<usize>) -> Outcome<Solver<usize>> {
        let options = |flag: &str, names: &[String]| -> Result<Vec<_>, _> {
            let option =
                |name: &String| document.option_named(name).map_err(|why| Failure::at(flag, why));
            names.iter().map(option).collect()
        };
        solver.assume(options("--assume", &self.assume)?);
        solver.forbid(options("--forbid", &self.forbid)?);
        Ok(solver)
    }
}
