//! Saves a query's frontier, and resumes from it.

use super::envelope::{self, StoreError, Stored};
use super::fingerprint::Fingerprint;
use crate::model::{Count, Matrix, OptionId};
use crate::platform::{self, AtomicFile};
use crate::runtime::frontier::{Frontier, Stages};
use crate::runtime::task::Task;
use crate::solver::error::Error;
use crate::solver::query::Query;
use serde::{Deserialize, Serialize};
use std::io;
use std::path::{Path, PathBuf};

/// The state of a search for the cheapest solutions.
#[derive(Default)]
pub(crate) struct Optimizing {
    /// Of the whole problem, unless there are components.
    pub tasks: Vec<Task>,
    pub cheapest: Vec<Vec<OptionId>>,
    pub components: Vec<SavedComponent>,
}

/// What is left of an independent part of the problem, and its cheapest solutions so far.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedComponent {
    pub first_option: OptionId,
    pub tasks: Vec<Task>,
    pub cheapest: Vec<Vec<OptionId>>,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    /// Covers the problem, the givens, the question and the tasks that the query began with.
    fingerprint: String,
    found: Count,
    tasks: Vec<Task>,
    cheapest: Vec<Vec<OptionId>>,
    /// Since version 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stages: Option<Stages>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    components: Vec<SavedComponent>,
}

impl Stored for Saved {
    const FORMAT: &str = "excover-checkpoint";
    const NEWEST: u64 = 2;

    fn version(&self) -> u64 {
        let weighted = self.tasks.iter().any(Task::is_weighted);
        1 + u64::from(self.stages.is_some() || weighted || !self.components.is_empty())
    }
}

/// A query's checkpoint, if it has one.
pub(crate) struct Checkpoint(Option<Open>);

struct Open {
    path: PathBuf,
    fingerprint: String,
}

impl Checkpoint {
    pub const NONE: Self = Self(None);

    /// The checkpoint of a count that begins with `tasks`, and the frontier in it if it exists.
    pub fn open(query: &Query<'_>, tasks: &[Task]) -> Result<(Self, Option<Frontier>), Error> {
        let (checkpoint, saved) = Self::load(query, tasks, None)?;
        Ok((checkpoint, saved.map(|saved| saved.0)))
    }

    /// The checkpoint of a search for the `k` cheapest, and the state in it if it exists.
    pub fn open_best(query: &Query<'_>, k: usize) -> Result<(Self, Option<Optimizing>), Error> {
        let (checkpoint, saved) = Self::load(query, &[Task::ROOT], Some(k as u64))?;
        Ok((checkpoint, saved.map(|(frontier, rest)| Optimizing { tasks: frontier.tasks, ..rest })))
    }

    fn load(
        query: &Query<'_>,
        tasks: &[Task],
        k: Option<u64>,
    ) -> Result<(Self, Option<Contents>), Error> {
        let Some(saving) = &query.settings.checkpoint else { return Ok((Self::NONE, None)) };
        let mut fingerprint = Fingerprint::of(query.walk.matrix());
        fingerprint.givens(query.givens);
        fingerprint.tasks(tasks);
        fingerprint.numbers(k);
        let open = Open { path: saving.path.clone(), fingerprint: fingerprint.finish() };
        let resumed = open.load(query.walk.matrix()).map_err(|cause| failure(&open.path, cause))?;
        Ok((Self(Some(open)), resumed))
    }

    /// The error for a checkpoint that turns out to be of another question.
    pub fn foreign(&self) -> Error {
        failure(self.0.as_ref().map_or(Path::new(""), |open| &open.path), StoreError::Foreign)
    }

    pub fn save(&self, frontier: &Frontier) -> Result<(), Error> {
        self.write(|| (frontier.clone(), Optimizing::default()))
    }

    /// It calls `state` only if there is a checkpoint.
    pub fn save_best(&self, state: impl FnOnce() -> Optimizing) -> Result<(), Error> {
        self.write(|| {
            let mut state = state();
            (Frontier::new(std::mem::take(&mut state.tasks)), state)
        })
    }

    fn write(&self, contents: impl FnOnce() -> Contents) -> Result<(), Error> {
        let Some(open) = &self.0 else { return Ok(()) };
        open.save(contents()).map_err(|cause| failure(&open.path, cause))
    }
}

/// The tasks of the whole problem are in the frontier.
type Contents = (Frontier, Optimizing);

fn failure(path: &Path, cause: impl Into<StoreError>) -> Error {
    Error::Checkpoint { path: path.into(), cause: cause.into() }
}

impl Open {
    fn load(&self, matrix: &Matrix) -> Result<Option<Contents>, StoreError> {
        let Some(file) = platform::open_existing(&self.path)? else { return Ok(None) };
        let saved: Saved = envelope::read(file)?;
        if saved.fingerprint != self.fingerprint {
            return Err(StoreError::Foreign);
        }
        let known = |option: &OptionId| option.index() < matrix.option_count();
        let frontier = Frontier { found: saved.found, tasks: saved.tasks, stages: saved.stages };
        if !frontier.fits(matrix) || !saved.cheapest.iter().flatten().all(known) {
            return Err(StoreError::Damaged("it names an option that does not exist".into()));
        }
        let Saved { cheapest, components, .. } = saved;
        Ok(Some((frontier, Optimizing { tasks: Vec::new(), cheapest, components })))
    }

    fn save(&self, (frontier, state): Contents) -> io::Result<()> {
        let (Frontier { found, tasks, stages }, Optimizing { cheapest, components, .. }) =
            (frontier, state);
        let mut file = AtomicFile::create(&self.path)?;
        envelope::write(
            &Saved {
                fingerprint: self.fingerprint.clone(),
                found,
                tasks,
                cheapest,
                stages,
                components,
            },
            &mut file,
        )?;
        file.commit()
    }
}
