use super::folder::{self, RESULT};
use crate::failure::{Exit, Failure, Outcome};
use crate::long_run_flags::{CheckpointFlags, MemoFlags};
use crate::output::Output;
use crate::search_flags::SearchFlags;
use excover::cluster::{Part, PartResult};
use std::path::PathBuf;

/// Count one part, and write its result beside it; safe to kill and to repeat
#[derive(clap::Args)]
#[command(after_help = "Example:
  excover work job/00001.part --threads 1")]
pub struct Command {
    /// A file that `split` wrote
    part: PathBuf,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    memo: MemoFlags,
    #[command(flatten)]
    checkpoint: CheckpointFlags,
}

impl Command {
    pub fn run(self) -> Outcome {
        let part = folder::load(&self.part, Part::read)?;
        let path = self.part.with_extension(RESULT);
        if path == self.part {
            return Err(Failure::at(
                path.display(),
                "its result would overwrite it; name it *.part",
            ));
        }
        // A damaged result is worth nothing, and is replaced.
        if let Ok(result) = folder::load(&path, PartResult::read) {
            if result.label() != part.label() {
                return Err(Failure::at(
                    path.display(),
                    "it is the result of another part; move it away first",
                ));
            }
            return Ok(Exit::Done);
        }
        // Trying the path first spares a long count whose result cannot be kept. No file stays open
        // during the count, so a killed worker leaves nothing behind.
        drop(Output::open(Some(&path))?);
        let solver = self.checkpoint.apply(self.memo.apply(part.solver()));
        let result = self
            .search
            .run(solver, |solver| solver.count_part(&part))
            .map_err(|failure| self.checkpoint.explain(failure))?;
        let mut output = Output::open(Some(&path))?;
        result.write(&mut output)?;
        output.finish()?;
        Ok(Exit::Done)
    }
}
