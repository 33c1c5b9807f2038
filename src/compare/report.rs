//! What a comparison found.

use super::grid::Grid;
use super::{Figure, Run, SetupError, Summary};
use crate::Count;
use crate::format::spreadsheet_text;
use indexmap::IndexMap;
use serde::Serialize;
use std::io::{self, Write};

/// The runs of a [`Comparison`](super::Comparison), and their summary.
///
/// It displays as a table: of the runs for one problem with one seed, and otherwise of the summary.
/// It serialises as `{"version":1,"counts_agree":true,"runs":[..],"summary":{..}}`.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    version: u32,
    counts_agree: bool,
    runs: Vec<Run>,
    summary: Summary,
    #[serde(skip)]
    pub(super) baseline: usize,
}

impl FromIterator<Run> for Report {
    fn from_iter<T: IntoIterator<Item = Run>>(runs: T) -> Self {
        let runs: Vec<Run> = runs.into_iter().collect();
        let (counts_agree, summary) =
            (disputed(&runs).is_none(), Summary::new(&Grid::new(&runs), 0));
        Self { version: 1, counts_agree, runs, summary, baseline: 0 }
    }
}

impl Report {
    /// Has the ratios refer to the [row](super::Row::name) with this name, in place of the first.
    pub fn with_baseline(self, name: &str) -> Result<Self, SetupError> {
        let grid = self.grid();
        let baseline = grid.find(name)?;
        let summary = Summary::new(&grid, baseline);
        Ok(Self { summary, baseline, ..self })
    }

    /// Every run, in the order in which they were made.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The means, wins and ratios of each heuristic, and the winners if there are any.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Whether all finished runs of each problem counted the same, and no unfinished one more.
    pub fn counts_agree(&self) -> bool {
        self.counts_agree
    }

    /// The finished run that took the least time. [`Summary::fastest`] tells whether a heuristic
    /// is really faster than the others.
    pub fn fastest(&self) -> Option<&Run> {
        self.runs.iter().filter(|run| run.finished).min_by(|a, b| a.seconds.total_cmp(&b.seconds))
    }

    /// Writes a header, and a row for each run.
    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        // The writer would hide the kind of an error of `out`, such as a closed pipe.
        let mut csv = csv::Writer::from_writer(Vec::new());
        let header = "instance,heuristic,engine,seed,shuffled,finished,status,solutions,nodes,\
                      dead_ends,seconds";
        csv.write_record(header.split(','))?;
        for run in &self.runs {
            let names = [run.instance(), run.heuristic()].map(spreadsheet_text);
            let outcome = (run.finished, run.status, &run.solutions);
            let figures = (run.nodes, run.dead_ends, run.seconds);
            csv.serialize((names, run.engine, run.seed, run.shuffled, outcome, figures))?;
        }
        out.write_all(&csv.into_inner().map_err(|error| error.into_error())?)
    }

    /// The plots, to choose among and adjust.
    pub fn figure(&self) -> Figure<'_> {
        Figure::new(self)
    }

    pub(super) fn grid(&self) -> Grid<'_> {
        Grid::new(&self.runs)
    }
}

/// A problem whose counts disagree.
pub(super) fn disputed(runs: &[Run]) -> Option<&str> {
    let mut most = IndexMap::<&str, &Count>::new();
    for run in runs {
        let most = most.entry(run.instance()).or_insert(&run.solutions);
        *most = (*most).max(&run.solutions);
    }
    let is_short = |run: &&Run| run.finished && run.solutions != *most[run.instance()];
    runs.iter().find(is_short).map(Run::instance)
}
