use super::folder::{self, JOB, PART, RESULT};
use crate::cli::failure::{Failure, Outcome, note};
use crate::cli::output::OutputFlag;
use crate::cli::paths::{Use, claim};
use crate::cluster::{self, Label, MergeError, PartResult};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

/// Print the total of a split count, once every part has its result
#[derive(clap::Args)]
#[command(after_help = "Example:
  excover merge job")]
pub struct Command {
    /// The folder that `split` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Print the nodes of all parts, and of the largest, to stderr
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    output: OutputFlag,
}

impl Command {
    pub fn run(self) -> Outcome {
        let paths = folder::list(&self.folder, RESULT)?;
        let results: Vec<_> = paths
            .iter()
            .map(|path| folder::load(path, PartResult::read))
            .collect::<Result<_, _>>()?;
        let total = cluster::merge(&self.job(&results)?, &results)
            .map_err(|error| self.explain(&error, &paths))?;
        if self.stats {
            let nodes = || results.iter().map(|result| u128::from(result.nodes()));
            let (all, most) = (nodes().sum::<u128>(), nodes().max().unwrap_or(0));
            note(format_args!("{} parts, {all} nodes, {most} in the largest part", results.len()));
        }
        let job = folder::list(&self.folder, PART)?.into_iter().chain([self.folder.join(JOB)]);
        job.chain(paths).try_for_each(|path| claim(&path, Use::Input))?;
        let mut output = self.output.open()?;
        writeln!(output, "{total}")?;
        Ok(output.finish()?)
    }

    /// The job of the folder's parts, or, if only results were brought back, of most of those.
    fn job(&self, results: &[PartResult]) -> Outcome<Label> {
        let paths = folder::list(&self.folder, PART)?;
        let label = |path: &PathBuf| folder::load(path, Label::of_part);
        let parts: Vec<Label> = paths.iter().map(label).collect::<Result<_, _>>()?;
        let job = commonest(&parts).or_else(|| commonest(results.iter().map(PartResult::label)));
        let job = job.ok_or_else(|| {
            Failure::at(self.folder.display(), "it holds no parts and no results")
        })?;
        match paths.iter().zip(&parts).find(|(_, part)| part.job() != job.job()) {
            Some((path, _)) => Err(Failure::at(
                path.display(),
                "a foreign part: it belongs to another job than the others",
            )),
            None => Ok(job.clone()),
        }
    }

    fn explain(&self, error: &MergeError, paths: &[PathBuf]) -> Failure {
        for part in error.missing().iter().map(|&it| self.folder.join(folder::part_name(it))) {
            note(format_args!("excover: missing: the result of {}", part.display()));
        }
        for path in error.repeated().iter().map(|&it| paths[it].display()) {
            note(format_args!("excover: repeated: {path} is a second result for its part"));
        }
        for path in error.foreign().iter().map(|&it| paths[it].display()) {
            note(format_args!("excover: foreign: {path} belongs to another job"));
        }
        Failure::at(self.folder.display(), format_args!("no total: {error}"))
    }
}

fn commonest<'l>(labels: impl IntoIterator<Item = &'l Label>) -> Option<&'l Label> {
    let mut votes = BTreeMap::new();
    for label in labels {
        votes.entry(label.job()).or_insert((0, label)).0 += 1;
    }
    votes.into_values().max_by_key(|&(votes, _)| votes).map(|(_, label)| label)
}
