//! Saves the state of a query, and resumes from it.

use super::envelope::{self, StoreError, Stored};
use super::fingerprint::Fingerprint;
use crate::model::{Count, Matrix, OptionId};
use crate::platform::{self, AtomicFile};
use crate::runtime::frontier::{Frontier, Stages};
use crate::runtime::plan::Question;
use crate::runtime::task::Task;
use crate::solver::error::Error;
use crate::solver::query::Query;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// What is left of an independent part of the problem, and its cheapest solutions so far.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedComponent {
    pub first_option: OptionId,
    pub tasks: Vec<Task>,
    pub cheapest: Vec<Vec<OptionId>>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Saved {
    /// Covers the problem, the givens, the question and the tasks that the query began with.
    pub fingerprint: String,
    pub found: Count,
    /// Of the whole problem, unless there are stages or components.
    pub tasks: Vec<Task>,
    pub cheapest: Vec<Vec<OptionId>>,
    /// Since version 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stages: Option<Stages>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub components: Vec<SavedComponent>,
    /// Since version 3.
    #[serde(default)]
    pub pruned: Option<bool>,
    /// The same stage as far as elimination has counted it, which slices it in its own way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slices: Option<(Count, Vec<Task>)>,
}

impl Stored for Saved {
    const FORMAT: &str = "excover-checkpoint";
    const NEWEST: u64 = 3;
}

impl From<Frontier> for Saved {
    fn from(Frontier { found, tasks, stages }: Frontier) -> Self {
        Self { found, tasks, stages, ..Self::default() }
    }
}

impl Saved {
    pub fn into_frontier(self) -> Frontier {
        Frontier { found: self.found, tasks: self.tasks, stages: self.stages }
    }

    fn fits(&self, matrix: &Matrix) -> bool {
        let parts = self.components.iter();
        let slices = self.slices.iter().flat_map(|it| &it.1);
        let mut tasks =
            self.tasks.iter().chain(slices).chain(parts.clone().flat_map(|it| &it.tasks));
        let cheapest = self.cheapest.iter().chain(parts.flat_map(|it| &it.cheapest));
        tasks.all(|task| task.fits(matrix.option_count()))
            && cheapest.flatten().all(|option| option.index() < matrix.option_count())
            && self.stages.iter().all(Stages::is_valid)
    }
}

/// A query's checkpoint, if it has one.
pub(crate) struct Checkpoint(Option<Open>);

struct Open {
    path: PathBuf,
    fingerprint: String,
    pruned: bool,
}

impl Checkpoint {
    pub const NONE: Self = Self(None);

    /// The checkpoint of a query that begins with `tasks`, and what it holds if the file exists.
    pub fn open(query: &Query<'_>, tasks: &[Task]) -> Result<(Self, Option<Saved>), Error> {
        let Some(saving) = &query.settings.checkpoint else { return Ok((Self::NONE, None)) };
        let mut fingerprint = Fingerprint::of(query.matrix);
        fingerprint.givens(query.givens);
        fingerprint.tasks(tasks);
        fingerprint.numbers(match query.plan.question {
            Question::Best(k) => Some(k as u64),
            _ => None,
        });
        let (path, pruned) = (saving.path.clone(), query.plan.is_pruned);
        let open = Open { path, fingerprint: fingerprint.finish(), pruned };
        let saved = open.load(query.matrix).map_err(|cause| open.failure(cause))?;
        if let Some(Saved { tasks, stages, components, pruned, .. }) = &saved {
            let is_divided = stages.is_some() || !components.is_empty();
            query.plan.admit_stored(*pruned, is_divided || tasks.iter().any(Task::is_weighted))?;
        }
        Ok((Self(Some(open)), saved))
    }

    /// It calls `state` only if there is a checkpoint.
    pub fn save(&self, state: impl FnOnce() -> Saved) -> Result<(), Error> {
        let Some(open) = &self.0 else { return Ok(()) };
        let saved =
            Saved { fingerprint: open.fingerprint.clone(), pruned: Some(open.pruned), ..state() };
        let written = AtomicFile::create(&open.path).and_then(|mut file| {
            envelope::write(&saved, &mut file)?;
            file.commit()
        });
        written.map_err(|cause| open.failure(cause.into()))
    }
}

impl Open {
    fn failure(&self, cause: StoreError) -> Error {
        Error::Checkpoint { path: self.path.clone(), cause }
    }

    fn load(&self, matrix: &Matrix) -> Result<Option<Saved>, StoreError> {
        let Some(file) = platform::open_existing(&self.path)? else { return Ok(None) };
        let saved: Saved = envelope::read(file)?;
        if saved.fingerprint != self.fingerprint {
            return Err(StoreError::Foreign);
        }
        if !saved.fits(matrix) {
            return Err(StoreError::Damaged("it names an option that does not exist".into()));
        }
        Ok(Some(saved))
    }
}
