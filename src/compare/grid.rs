//! Runs arranged by case and contender. A case is a problem with a seed, and a contender is a
//! heuristic on an engine, or a search method.

use super::statistics::shifted_geometric_mean;
use super::{Run, SetupError};
use crate::Engine;
use indexmap::{IndexMap, IndexSet};

/// What a run is judged by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// The size of its search tree. Methods other than depth-first search have none.
    Nodes,
    /// Its seconds.
    #[default]
    Time,
}

impl Measure {
    pub(super) fn of(self, run: &Run) -> Option<f64> {
        match self {
            Self::Nodes => run.is_depth_first().then_some(run.nodes as f64),
            Self::Time => Some(run.seconds),
        }
    }

    /// Differences well below this hardly count.
    pub(super) fn shift(self) -> f64 {
        match self {
            Self::Nodes => 10.0,
            Self::Time => 1e-3,
        }
    }

    /// The shifted geometric mean, unless no run finished.
    pub(super) fn mean<'r>(self, runs: impl Iterator<Item = &'r Run> + Clone) -> Option<f64> {
        let mean = shifted_geometric_mean(runs.clone().filter_map(|it| self.of(it)), self.shift());
        mean.filter(|_| runs.into_iter().any(|run| run.finished))
    }
}

pub(super) struct Grid<'r> {
    /// In order of first appearance.
    contenders: IndexSet<(&'r str, Engine)>,
    /// For each instance and seed, each contender's run if it has been made.
    cases: IndexMap<(&'r str, u64), Vec<Option<&'r Run>>>,
}

impl<'r> Grid<'r> {
    pub fn new(runs: &'r [Run]) -> Self {
        let mut contenders: IndexSet<_> =
            runs.iter().map(|it| (it.heuristic(), it.engine)).collect();
        let mut cases = IndexMap::new();
        for run in runs {
            let (contender, _) = contenders.insert_full((run.heuristic(), run.engine));
            let case = cases.entry((run.instance(), run.seed));
            case.or_insert_with(|| vec![None; contenders.len()])[contender] = Some(run);
        }
        Self { contenders, cases }
    }

    pub fn contenders(&self) -> std::ops::Range<usize> {
        0..self.contenders.len()
    }

    pub fn contender(&self, contender: usize) -> (&'r str, Engine) {
        self.contenders[contender]
    }

    /// The heuristic, with the engine if it runs on several: `mrv/bits`.
    pub fn name(&self, contender: usize) -> String {
        let (heuristic, engine) = self.contender(contender);
        match self.contenders.iter().filter(|other| other.0 == heuristic).count() {
            1 => heuristic.into(),
            _ => format!("{heuristic}/{engine}"),
        }
    }

    pub fn find(&self, name: &str) -> Result<usize, SetupError> {
        self.contenders().find(|&it| self.name(it) == name).ok_or_else(|| SetupError::UnknownName {
            what: "compared heuristic",
            name: name.into(),
            choices: self.contenders().map(|it| self.name(it)).collect(),
        })
    }

    pub fn cases(&self) -> impl ExactSizeIterator<Item = &[Option<&'r Run>]> + Clone {
        self.cases.values().map(Vec::as_slice)
    }

    pub fn instances(&self) -> IndexSet<&'r str> {
        self.cases.keys().map(|case| case.0).collect()
    }

    pub fn runs_of(&self, contender: usize) -> impl Iterator<Item = &'r Run> + Clone {
        self.cases().filter_map(move |case| case[contender])
    }

    /// The runs of two contenders on the same cases.
    pub fn pairs(&self, a: usize, b: usize) -> impl Iterator<Item = [&'r Run; 2]> + Clone {
        self.cases().filter_map(move |case| Some([case[a]?, case[b]?]))
    }
}

/// The least value among the finished runs of a case.
pub(super) fn least(case: &[Option<&Run>], measure: Measure) -> Option<f64> {
    let finished = case.iter().flatten().filter(|run| run.finished);
    finished.filter_map(|run| measure.of(run)).reduce(f64::min)
}
