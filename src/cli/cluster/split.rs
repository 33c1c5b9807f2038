use super::folder::{self, JOB, PART, RESULT};
use crate::cli::failure::{Failure, Outcome, note};
use crate::cli::interrupt;
use crate::cli::long_run_flags::SymmetryFlag;
use crate::cli::output::Output;
use crate::cli::question::Question;
use crate::cli::search_flags::SearchFlags;
use crate::cluster::{Label, Part, PartResult};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// Each part is synced. A disk serves many waiting syncs at once, so many parts get many writers.
const MOST_WRITERS: usize = 64;
const PARTS_PER_WRITER: usize = 100;

/// Split a count into parts, for `work` and `merge`
#[derive(clap::Args)]
#[command(after_help = "Example:
  excover split problem.dlx --parts 100 --out job
  seq 8 | parallel excover work job --share {}/8 --threads 1
  excover merge job")]
pub struct Command {
    #[command(flatten)]
    question: Question,
    /// The most parts to write
    #[arg(long, value_name = "N")]
    parts: usize,
    /// The folder for the parts
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    symmetry: SymmetryFlag,
}

impl Command {
    pub fn run(self) -> Outcome {
        let (_, solver) = self.question.load(&self.search)?;
        let parts =
            self.search.run(self.symmetry.apply(solver), |solver| solver.split(self.parts))?;
        folder::create(&self.out)?;
        if let Some(part) = parts.first() {
            refuse_other_jobs(&self.out, part.label())?;
            let mut output = Output::open(Some(&self.out.join(JOB)))?;
            part.job().write(&mut output)?;
            output.finish()?;
        }
        write_all(&self.out, &parts)?;
        note(format_args!("excover: wrote {} parts to {}", parts.len(), self.out.display()));
        Ok(())
    }
}

fn write_all(out: &Path, parts: &[Part]) -> Outcome {
    let next = AtomicUsize::new(0);
    let writer = || {
        let mut queue = std::iter::from_fn(|| parts.get(next.fetch_add(1, Relaxed)));
        queue
            .try_for_each(|part| write(out, part))
            .inspect_err(|_| next.store(parts.len(), Relaxed))
    };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, writer).ok();
        let writers = (parts.len() / PARTS_PER_WRITER).min(MOST_WRITERS);
        let others: Vec<_> = (1..writers).map_while(spawn).collect();
        others.into_iter().fold(writer(), |outcome, other| {
            outcome.and(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}

fn write(out: &Path, part: &Part) -> Outcome {
    if let Some(reason) = interrupt::stop_reason() {
        let message = format_args!("{reason} before all parts were written");
        return Err(Failure::new(reason.into(), message));
    }
    let mut output = Output::open(Some(&out.join(folder::part_name(part.label().number()))))?;
    part.write_without_job(&mut output)?;
    Ok(output.finish()?)
}

/// Splitting again into the same folder is harmless only if the job is the same.
fn refuse_other_jobs(out: &Path, ours: &Label) -> Outcome {
    let cause = "it belongs to another job; split into an empty folder";
    let check = |path: &Path, label: &Label| match label.job() == ours.job() {
        true => Ok(()),
        false => Err(Failure::at(path.display(), cause)),
    };
    for path in folder::list(out, PART)? {
        check(&path, &folder::load(&path, Label::of_part)?)?;
    }
    for path in folder::list(out, RESULT)? {
        check(&path, folder::load(&path, PartResult::read)?.label())?;
    }
    Ok(())
}
