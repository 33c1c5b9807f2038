//! Comparisons of heuristics. Their runs go both ways as JSON.

use crate::errors::{Fault, mistake};
use crate::problem::Core;
use crate::settings::{Search, choose_shown};
use crate::worker::{Figures, News};
use excover::compare::{Comparison, Measure, Plot, Report, Run, families};
use excover::format::lookup;
use excover::{Count, Engine};
use pyo3::prelude::*;
use serde_json::json;
use std::path::PathBuf;
use std::time::Instant;

/// The built-in problems that go by this name.
#[pyfunction]
pub fn family(py: Python<'_>, name: &str) -> PyResult<Vec<(String, Core)>> {
    let problems = py.detach(|| families::select(name)).map_err(mistake)?;
    problems.into_iter().map(|(name, it)| Ok((name, Core::of(&it).map_err(mistake)?))).collect()
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Design {
    heuristics: Option<Vec<String>>,
    engines: Option<Vec<String>>,
    seeds: usize,
    find: bool,
    baseline: Option<String>,
    results: Option<PathBuf>,
}

/// The report as JSON, and as a table.
#[pyfunction]
pub fn compare(
    py: Python<'_>,
    search: Search,
    problems: Vec<(String, PyRef<'_, Core>)>,
    design: Design,
) -> PyResult<(String, String)> {
    let settings = &search.settings;
    let problems = problems.into_iter().map(|(name, core)| (name, core.problem.clone()));
    let mut comparison = (Comparison::of(problems).seed(settings.seed()).seeds(design.seeds))
        .given(settings.assumed.clone(), settings.forbidden.clone())
        .timeout(settings.timeout())
        .max_nodes(settings.max_nodes());
    if let Some(names) = design.heuristics {
        comparison = comparison.only(names).map_err(mistake)?;
    }
    if let Some(names) = design.engines {
        let named = names.iter().map(|name| choose_shown("engine", name, Engine::NAMED));
        comparison = comparison.engines(named.collect::<PyResult<Vec<_>>>()?);
    }
    let comparison = if design.find { comparison.finding_one() } else { comparison };
    if let Some(name) = &design.baseline {
        comparison.check_name(name).map_err(mistake)?;
    }
    let results = design.results;
    let report = search.run_hearing(
        py,
        results.is_some(),
        move |_, line| {
            let comparison = comparison.cancel_with(line.cancel.clone());
            let runs: Box<dyn ExactSizeIterator<Item = _>> = match &results {
                Some(path) => Box::new(comparison.resume(path).map_err(Fault::mistake)?),
                None => Box::new(comparison.runs()),
            };
            let (started, total, mut nodes) = (Instant::now(), runs.len(), 0);
            let told = runs.enumerate().map(|(done, run)| {
                let (run, seconds): (Run, _) = (run?, started.elapsed().as_secs_f64());
                let (fraction, solutions) = ((done + 1) as f64 / total as f64, run.solutions());
                nodes += run.nodes();
                let solutions = Count::clone(solutions);
                let (cost, bound) = (None, None);
                line.tell(News::Progress(Figures {
                    fraction,
                    solutions,
                    nodes,
                    seconds,
                    cost,
                    bound,
                }));
                Ok(run)
            });
            told.collect::<Result<Report, Fault>>()
        },
        |_, _, _| Ok(()),
    )?;
    let report = with_baseline(report, design.baseline.as_deref())?;
    Ok((json!(report).to_string(), report.to_string()))
}

fn with_baseline(report: Report, name: Option<&str>) -> PyResult<Report> {
    match name {
        Some(name) => report.with_baseline(name).map_err(mistake),
        None => Ok(report),
    }
}

/// The SVG of some runs. `rows` are the baseline and its rival.
#[pyfunction]
pub fn plot(
    runs: &str,
    plots: Vec<String>,
    measure: &str,
    rows: (Option<String>, Option<String>),
    title: &str,
) -> PyResult<String> {
    let runs: Vec<Run> = serde_json::from_str(runs).map_err(mistake)?;
    let report = with_baseline(runs.into_iter().collect(), rows.0.as_deref())?;
    let measure = lookup("measure", measure, [("time", Measure::Time), ("nodes", Measure::Nodes)]);
    let mut figure = report.figure().title(title).measure(measure.map_err(mistake)?);
    if !plots.is_empty() {
        let known =
            [("cactus", Plot::Cactus), ("profile", Plot::Profile), ("scatter", Plot::Scatter)];
        let plots = plots.iter().map(|name| lookup("plot", name, known).map_err(mistake));
        figure = figure.plots(plots.collect::<PyResult<Vec<_>>>()?);
    }
    if let Some(name) = rows.1 {
        figure = figure.versus(&name).map_err(mistake)?;
    }
    Ok(figure.to_string())
}
