//! The keywords that every query takes.

use crate::errors::{Fault, integer, mistake};
use crate::problem::ids;
use crate::worker::{self, Line, News};
use excover::format::lookup;
use excover::{Builder, CancelToken, OptionId, Solver};
use pyo3::prelude::*;
use std::fmt::Display;
use std::path::PathBuf;
use std::time::Duration;

/// As the package has checked them, with options by their positions.
#[derive(FromPyObject)]
struct Keywords {
    /// The library's settings.
    json: String,
    checkpoint: Option<PathBuf>,
    checkpoint_every: f64,
    proof: Option<PathBuf>,
    formula: Option<PathBuf>,
    assume: Vec<usize>,
    forbid: Vec<usize>,
    progress: Option<Py<PyAny>>,
}

#[derive(Clone)]
pub struct Settings {
    library: excover::Settings,
    pub assumed: Vec<OptionId>,
    pub forbidden: Vec<OptionId>,
    checkpoint: Option<(PathBuf, Duration)>,
    pub proof: Option<PathBuf>,
    pub formula: Option<PathBuf>,
    shows_progress: bool,
}

pub fn choose_shown<T: Display + Copy>(what: &str, name: &str, all: &[T]) -> PyResult<T> {
    lookup(what, name, all.iter().map(|&it| (it.to_string(), it))).map_err(mistake)
}

fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

/// The settings of one query, and the function that is shown its progress.
pub struct Search {
    pub settings: Settings,
    progress: Option<Py<PyAny>>,
}

impl<'py> FromPyObject<'_, 'py> for Search {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let given: Keywords = object.extract()?;
        let library = serde_json::from_str(&given.json).map_err(mistake)?;
        // Trying them here lets `configure` be passed where it cannot fail.
        let empty = Builder::<u32, ()>::new().build().map_err(mistake)?;
        Solver::new(&empty).settings(&library).map_err(mistake)?;
        let settings = Settings {
            library,
            assumed: ids(given.assume),
            forbidden: ids(given.forbid),
            checkpoint: given.checkpoint.map(|path| (path, duration(given.checkpoint_every))),
            proof: given.proof,
            formula: given.formula,
            shows_progress: given.progress.is_some(),
        };
        Ok(Self { settings, progress: given.progress })
    }
}

impl Settings {
    pub fn seed(&self) -> u64 {
        self.library.seed.unwrap_or(0)
    }

    pub fn timeout_or(&self, default: Duration) -> Duration {
        self.library.timeout.map_or(default, duration)
    }

    pub fn timeout(&self) -> Duration {
        self.timeout_or(Duration::MAX)
    }

    pub fn max_nodes(&self) -> u64 {
        self.library.max_nodes.unwrap_or(u64::MAX)
    }

    /// Applies all but the assumptions and the progress.
    pub fn configure<C>(&self, solver: Solver<C>, cancel: &CancelToken) -> Solver<C> {
        let solver = solver.settings(&self.library).expect("the settings were tried");
        match &self.checkpoint {
            Some((path, every)) => solver.checkpoint(path, *every),
            None => solver,
        }
        .cancel_with(cancel.clone())
    }

    /// Applies all but the assumptions.
    pub fn apply<C>(&self, solver: Solver<C>, line: &Line) -> Solver<C> {
        let (solver, line) = (self.configure(solver, &line.cancel), line.clone());
        match self.shows_progress {
            true => solver.on_progress(move |now| line.tell(News::Progress(now.into()))),
            false => solver,
        }
    }
}

impl Search {
    /// Whether the query saves its state as it stops.
    pub fn saves(&self) -> bool {
        self.settings.checkpoint.is_some()
    }

    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        query: impl FnOnce(&Settings, &Line) -> Result<T, Fault> + Send + 'static,
    ) -> PyResult<T> {
        self.run_hearing(py, self.saves(), query, |_, _, _| Ok(()))
    }

    /// `better` hears of each cheaper solution.
    pub fn run_hearing<T: Send + 'static>(
        &self,
        py: Python<'_>,
        saves: bool,
        query: impl FnOnce(&Settings, &Line) -> Result<T, Fault> + Send + 'static,
        mut better: impl FnMut(Vec<usize>, i128, i128) -> PyResult<()>,
    ) -> PyResult<T> {
        let settings = self.settings.clone();
        let hear = |news| match (news, &self.progress) {
            (News::Better(options, cost, bound), _) => better(options, cost, bound),
            (News::Progress(now), Some(show)) => {
                let solutions = integer(py, &now.solutions)?;
                let figures =
                    (now.fraction, solutions, now.nodes, now.seconds, now.cost, now.bound);
                show.call1(py, figures).map(drop)
            }
            (News::Progress(_), None) => Ok(()),
        };
        worker::run(py, saves, move |line| query(&settings, line), hear)
    }
}
