//! Parts of a count, and their results.

use crate::model::{Count, Problem};
use crate::runtime::plan::{Plan, Question};
use crate::runtime::task::Task;
use crate::solver::{Error, Solver};
use crate::store::envelope::{self, StoreError, Stored};
use crate::store::fingerprint::Fingerprint;
use serde::{Deserialize, Serialize};
use std::io::{self, Read, Write};
use std::sync::Arc;

pub(super) const MOST_PARTS: usize = 100_000;

/// Which part of which job something is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub(super) job: String,
    pub(super) number: usize,
    pub(super) parts: usize,
}

impl Label {
    /// A hash of the problem and of the way it was split.
    pub fn job(&self) -> &str {
        &self.job
    }

    /// The part's number, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// How many parts the job has.
    pub fn parts(&self) -> usize {
        self.parts
    }

    /// Reads the label of a part, which needs no problem.
    pub fn of_part(input: impl Read) -> Result<Self, StoreError> {
        Ok(PartData::read(input)?.label)
    }

    fn check(&self) -> Result<(), StoreError> {
        match (1..=self.parts).contains(&self.number) && self.parts <= MOST_PARTS {
            true => Ok(()),
            false => Err(StoreError::Damaged("its part number is out of range".into())),
        }
    }
}

/// A share of a count. It holds the problem too, without its names.
#[derive(Clone, Debug)]
pub struct Part {
    pub(super) data: PartData,
    pub(super) problem: Problem<u32, ()>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct PartData {
    pub label: Label,
    pub tasks: Vec<Task>,
    /// Since version 3, which may also leave the problem to a [`Job`].
    #[serde(default)]
    pub pruned: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub problem: Option<Problem<u32, ()>>,
}

impl Stored for PartData {
    const FORMAT: &str = "excover-part";
    const NEWEST: u64 = 3;
}

impl PartData {
    fn read(input: impl Read) -> Result<Self, StoreError> {
        let data: Self = envelope::read(input)?;
        data.label.check().map(|()| data)
    }
}

/// The problem that all parts of a job share, so that it is stored only once.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    job: String,
    problem: Problem<u32, ()>,
}

impl Stored for Job {
    const FORMAT: &str = "excover-job";
}

impl Job {
    /// Writes it in a versioned format.
    pub fn write(&self, output: impl Write) -> io::Result<()> {
        envelope::write(self, output)
    }

    /// Reads what [`write`](Self::write) wrote.
    pub fn read(input: impl Read) -> Result<Self, StoreError> {
        envelope::read(input)
    }
}

impl Part {
    /// Which part of which job it is.
    pub fn label(&self) -> &Label {
        &self.data.label
    }

    /// What it shares with the other parts.
    pub fn job(&self) -> Job {
        Job { job: self.label().job.clone(), problem: self.problem.clone() }
    }

    /// A solver for the part's own copy of the problem.
    pub fn solver(&self) -> Solver<()> {
        Solver::new(&self.problem)
    }

    /// Writes it in a versioned format, with the problem.
    pub fn write(&self, output: impl Write) -> io::Result<()> {
        let problem = Some(self.problem.clone());
        envelope::write(&PartData { problem, ..self.data.clone() }, output)
    }

    /// Writes it without the problem, which its [`job`](Self::job) holds.
    pub fn write_without_job(&self, output: impl Write) -> io::Result<()> {
        envelope::write(&self.data, output)
    }

    /// Reads what [`write`](Self::write) wrote.
    pub fn read(input: impl Read) -> Result<Self, StoreError> {
        Self::read_with_job(input, || Err(StoreError::NeedsJob))
    }

    /// Reads a part that was written either way. It calls `job` only if the part lacks the problem.
    pub fn read_with_job(
        input: impl Read,
        job: impl FnOnce() -> Result<Job, StoreError>,
    ) -> Result<Self, StoreError> {
        let mut data = PartData::read(input)?;
        let problem = match data.problem.take() {
            Some(problem) => problem,
            None => match job()? {
                Job { job, problem } if job == data.label.job => problem,
                _ => return Err(StoreError::NeedsJob),
            },
        };
        if !data.tasks.iter().all(|task| task.fits(problem.options().len())) {
            return Err(StoreError::Damaged("it names an option that does not exist".into()));
        }
        Ok(Self { data, problem })
    }
}

/// The count of one [`Part`].
#[derive(Clone, Debug)]
pub struct PartResult(ResultData);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct ResultData {
    label: Label,
    count: Count,
    nodes: u64,
}

impl Stored for ResultData {
    const FORMAT: &str = "excover-result";
}

impl PartResult {
    /// Which part of which job it belongs to.
    pub fn label(&self) -> &Label {
        &self.0.label
    }

    /// The part's solutions.
    pub fn count(&self) -> &Count {
        &self.0.count
    }

    /// The nodes that counting took, since the last resumption if there was one.
    pub fn nodes(&self) -> u64 {
        self.0.nodes
    }

    /// Writes it in a versioned format.
    pub fn write(&self, output: impl Write) -> io::Result<()> {
        envelope::write(&self.0, output)
    }

    /// Reads what [`write`](Self::write) wrote.
    pub fn read(input: impl Read) -> Result<Self, StoreError> {
        let data: ResultData = envelope::read(input)?;
        data.label.check()?;
        Ok(Self(data))
    }
}

/// Clusters.
impl<C> Solver<C> {
    /// Counts one part. The solver is [`Part::solver`], or one for the problem that was split. The
    /// part carries the assumptions that it was split with; the solver's own do not apply.
    pub fn count_part(&mut self, part: &Part) -> Result<PartResult, Error> {
        let Part { data: PartData { label, tasks, pruned, .. }, problem } = part;
        let (ours, theirs) = (&self.search.matrix, problem.matrix());
        let print = |matrix| Fingerprint::of(matrix).finish();
        if !Arc::ptr_eq(ours, theirs) && print(ours) != print(theirs) {
            return Err(Error::ForeignPart);
        }
        let plan = Plan::new(Question::Count, &self.search.settings, ours)?;
        plan.admit_stored(*pruned, tasks.iter().any(Task::is_weighted))?;
        let givens = std::mem::take(&mut self.search.givens);
        let count = self.search.count(tasks.clone());
        self.search.givens = givens;
        let (label, count, nodes) = (label.clone(), count?, self.stats().nodes());
        Ok(PartResult(ResultData { label, count, nodes }))
    }
}
