//! The result file, from which an interrupted comparison goes on.

use super::run::Key;
use super::runner::Runner;
use super::{Comparison, Run, SetupError};
use crate::platform::{self, Instant};
use crate::store::envelope::{self, Stored};
use crate::store::fingerprint::Fingerprint;
use crate::{AtomicFile, Error, OptionId, StoreError};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The least time between two saves. A process that is killed loses about this much finished work.
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// A file that is slow to write waits this many times as long as the last save took.
const SAVING_SHARE: u32 = 20;

#[derive(Serialize, Deserialize)]
struct Results {
    settings: Settings,
    /// The fingerprint of each problem, by name.
    problems: BTreeMap<String, String>,
    runs: Vec<Run>,
}

impl Stored for Results {
    const FORMAT: &str = "excover-comparison";
}

/// Whatever changes the outcome of a run, and is not in its key.
#[derive(Serialize, Deserialize)]
struct Settings {
    find: bool,
    timeout: Duration,
    max_nodes: u64,
    first_seed: u64,
    assumed: BTreeSet<OptionId>,
    forbidden: BTreeSet<OptionId>,
}

impl Results {
    fn empty<I, C>(comparison: &Comparison<I, C>) -> Self {
        let settings = Settings {
            find: comparison.finds_one,
            timeout: comparison.timeout,
            max_nodes: comparison.max_nodes,
            first_seed: comparison.seed,
            assumed: comparison.assumed.iter().copied().collect(),
            forbidden: comparison.forbidden.iter().copied().collect(),
        };
        let problems = comparison.problems.iter().map(|(name, problem)| {
            let mut print = Fingerprint::of(problem.matrix());
            (comparison.marked)(problem).iter().for_each(|it| print.numbers([it.index() as u64]));
            (name.clone(), print.finish())
        });
        Self { settings, problems: problems.collect(), runs: Vec::new() }
    }

    /// What keeps these stored results from being a part of the `wanted` ones.
    fn difference<I, C>(&self, wanted: &Self, runner: &Runner<'_, I, C>) -> Option<String> {
        let (old, new) = (&self.settings, &wanted.settings);
        let changed =
            |(name, print): &(&String, &String)| wanted.problems.get(*name) != Some(print);
        Some(if let Some((name, _)) = self.problems.iter().find(changed) {
            let fate =
                if wanted.problems.contains_key(name) { "has changed" } else { "is missing" };
            format!("its problem {name:?} {fate}")
        } else if old.find != new.find {
            format!("its runs {}", if old.find { "find one solution" } else { "count" })
        } else if old.timeout != new.timeout {
            format!("its time limit is {} s", old.timeout.as_secs_f64())
        } else if old.max_nodes != new.max_nodes {
            match old.max_nodes {
                u64::MAX => "it has no limit on nodes".into(),
                nodes => format!("its limit is {nodes} nodes"),
            }
        } else if old.first_seed != new.first_seed {
            format!("its first seed is {}", old.first_seed)
        } else if (&old.assumed, &old.forbidden) != (&new.assumed, &new.forbidden) {
            "it assumes or forbids other options".into()
        } else {
            let Run { heuristic, engine, seed, .. } =
                self.runs.iter().find(|run| !runner.has(&run.key()))?;
            format!("it has a run of {heuristic:?} on the engine {engine} with seed {seed}")
        })
    }
}

pub(super) struct ResultFile {
    path: PathBuf,
    results: Results,
    places: HashMap<Key, usize>,
    /// How many of the runs are in the file.
    saved: usize,
    next_save: Instant,
}

impl ResultFile {
    pub fn open<I, C>(
        path: &Path,
        comparison: &Comparison<I, C>,
        runner: &Runner<'_, I, C>,
    ) -> Result<Self, SetupError> {
        let unusable = |cause| SetupError::Store { path: path.into(), cause };
        let mut results = Results::empty(comparison);
        if let Some(file) = platform::open_existing(path).map_err(|it| unusable(it.into()))? {
            let earlier: Results = envelope::read(file).map_err(unusable)?;
            if let Some(difference) = earlier.difference(&results, runner) {
                return Err(SetupError::Foreign { path: path.into(), difference });
            }
            results.runs = earlier.runs;
        }
        let (places, saved) =
            (results.runs.iter().map(Run::key).zip(0..).collect(), results.runs.len());
        // An unwritable path should show before the runs, not after them.
        if saved < runner.len() {
            AtomicFile::create(path).map_err(|it| unusable(it.into()))?;
        }
        Ok(Self { path: path.into(), results, places, saved, next_save: Instant::now() })
    }

    /// The stored run with this key, or else a new one.
    pub fn get_or_make(
        &mut self,
        key: Key,
        is_last: bool,
        make: impl FnOnce() -> Result<Run, Error>,
    ) -> Result<Run, Error> {
        let run = match self.places.get(&key) {
            Some(&place) => Ok(self.results.runs[place].clone()),
            None => make().inspect(|run| self.results.runs.push(run.clone())),
        };
        if is_last || run.is_err() || Instant::now() >= self.next_save {
            self.save().map_err(|cause| Error::Checkpoint { path: self.path.clone(), cause })?;
        }
        run
    }

    fn save(&mut self) -> Result<(), StoreError> {
        if self.saved < self.results.runs.len() {
            let (started, mut file) = (Instant::now(), AtomicFile::create(&self.path)?);
            envelope::write(&self.results, &mut file)?;
            file.commit()?;
            self.saved = self.results.runs.len();
            self.next_save = Instant::now() + SAVE_EVERY.max(started.elapsed() * SAVING_SHARE);
        }
        Ok(())
    }
}

/// For a caller who stops asking for runs, and so cannot be told of a failure.
impl Drop for ResultFile {
    fn drop(&mut self) {
        let _ = self.save();
    }
}
