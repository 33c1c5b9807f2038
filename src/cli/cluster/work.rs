use super::folder::{self, JOB, PART, RESULT};
use crate::StoreError;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::interrupt;
use crate::cli::long_run_flags::{CheckpointFlags, MemoFlags, SymmetryFlag};
use crate::cli::output::Output;
use crate::cli::search_flags::SearchFlags;
use crate::cluster::{Job, Part, PartResult};
use std::fs::File;
use std::path::{Path, PathBuf};

/// Count a part, or a folder's parts, and write each result beside its part; safe to kill and repeat
///
/// For a folder, --timeout covers all its parts, and --checkpoint names a folder in which the part
/// that is being counted keeps its checkpoint.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  excover work job/00001.part --threads 1
  excover work job --share 3/100 --threads 1 --checkpoint job")]
pub struct Command {
    /// A file or the folder that `split` wrote
    part: PathBuf,
    /// Count only the Kth of N equal shares of the folder: the parts K, K + N, K + 2N and so on
    #[arg(long, value_name = "K/N", value_parser = Share::parse)]
    share: Option<Share>,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    memo: MemoFlags,
    #[command(flatten)]
    symmetry: SymmetryFlag,
    #[command(flatten)]
    checkpoint: CheckpointFlags,
}

#[derive(Clone, Copy)]
struct Share {
    number: usize,
    of: usize,
}

impl Share {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let parse = |(number, of): (&str, &str)| {
            Some(Self { number: number.parse().ok()?, of: of.parse().ok()? })
        };
        let share =
            text.split_once('/').and_then(parse).filter(|it| (1..=it.of).contains(&it.number));
        share.ok_or("expected a share such as 3/100, from 1/N to N/N")
    }

    fn holds(self, part: &Path) -> bool {
        folder::part_number(part).unwrap_or(1) % self.of == self.number % self.of
    }
}

impl Command {
    pub fn run(self) -> Outcome {
        self.search.start_clock();
        if !self.part.is_dir() && self.share.is_none() {
            return self.count(&self.part, &self.checkpoint, &mut None);
        }
        let mut job = None;
        let mut parts = folder::list(&self.part, PART)?;
        if parts.is_empty() {
            return Err(Failure::at(self.part.display(), "it holds no parts"));
        }
        parts.retain(|part| self.share.is_none_or(|share| share.holds(part)));
        self.checkpoint.path().map(folder::create).transpose()?;
        for (done, part) in parts.iter().enumerate() {
            let checkpoint = self.checkpoint.for_part(part);
            // A small part is over before its search looks at any limit.
            let counted = match interrupt::stop_reason().filter(|_| done > 0) {
                Some(reason) => Err(Failure::new(reason.into(), reason)),
                None => self.count(part, &checkpoint, &mut job),
            };
            counted
                .map_err(|it| it.and(format_args!("{done} of {} parts are done", parts.len())))?;
            // The result supersedes it, and one that stays does no harm.
            let _ = checkpoint.path().map(std::fs::remove_file);
        }
        Ok(())
    }

    /// `job` keeps the problem from one part to the next.
    fn count(&self, file: &Path, checkpoint: &CheckpointFlags, job: &mut Option<Job>) -> Outcome {
        let beside = file.with_file_name(JOB);
        let job = || match job {
            Some(job) => Ok(job.clone()),
            None if !beside.exists() => Err(StoreError::NeedsJob),
            None => Ok(job.insert(Job::read(File::open(&beside)?)?).clone()),
        };
        let part = match folder::load(file, |input| Part::read_with_job(input, job)) {
            Err(failure) if !beside.exists() => {
                return Err(failure.and(format_args!("there is no {}", beside.display())));
            }
            part => part?,
        };
        let path = file.with_extension(RESULT);
        let refuse = |cause| Err(Failure::at(path.display(), cause));
        if path == file {
            return refuse("its result would overwrite it; name it *.part");
        }
        // A damaged result is worth nothing, and is replaced.
        if let Ok(result) = folder::load(&path, PartResult::read) {
            if result.label() != part.label() {
                return refuse("it is the result of another part; move it away first");
            }
            return Ok(());
        }
        let mut output = Output::open(Some(&path))?;
        let solver = checkpoint.apply(self.memo.apply(self.symmetry.apply(part.solver())))?;
        let result = self
            .search
            .run(solver, |solver| solver.count_part(&part))
            .map_err(|failure| checkpoint.explain(failure))?;
        result.write(&mut output)?;
        Ok(output.finish()?)
    }
}
