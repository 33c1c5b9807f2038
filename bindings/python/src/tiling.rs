//! Tilings.

use crate::errors::{Fault, integer, mistake};
use crate::settings::Search;
use excover::Count;
use excover::tiling::{self, Setup, Statement};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use std::ops::ControlFlow::Continue;
use std::time::Duration;

/// How long the reason for having no tiling is looked for, unless the user says.
const ARGUMENT_TIME: Duration = Duration::from_secs(5);

/// A picture of a board, as the package shows it.
#[pyclass(frozen, get_all, module = "excover._native")]
pub struct Tiling {
    text: String,
    svg: String,
    pieces: Vec<(String, Vec<[usize; 3]>)>,
    gaps: Vec<[usize; 3]>,
    /// The limit that kept a packing from being proven the fullest.
    limit: Option<&'static str>,
}

fn svg(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Result<String, Fault> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

fn picture(tiling: &tiling::Tiling) -> Result<Tiling, Fault> {
    Ok(Tiling {
        text: tiling.to_string(),
        svg: svg(|out| tiling::write_svg(std::slice::from_ref(tiling), out))?,
        pieces: tiling.pieces().iter().map(|it| (it.name().into(), it.cells().collect())).collect(),
        gaps: tiling.gaps(),
        limit: None,
    })
}

enum Answer {
    Picture(Option<Tiling>),
    Count(Count),
    /// In words, and drawn.
    Reason(Option<(String, Option<String>)>),
}

fn answer(
    setup: &Setup,
    goal: &str,
    seed: u64,
    within: &tiling::Settings,
    time: Duration,
) -> Result<Answer, Fault> {
    let puzzle = match (setup.puzzle(), goal) {
        (Ok(puzzle), _) => puzzle,
        (Err(_), "count" | "distinct") => return Ok(Answer::Count(Count::ZERO)),
        (Err(words), "why") => return Ok(Answer::Reason(Some((words.into(), None)))),
        (Err(_), _) => return Ok(Answer::Picture(None)),
    };
    let tiling = match goal {
        "count" | "distinct" => {
            return Ok(Answer::Count(puzzle.count_within(goal == "distinct", within)?));
        }
        "why" => {
            let Some(why) = puzzle.refutation(time, within)? else {
                return Ok(Answer::Reason(None));
            };
            let drawn = svg(|out| why.weights().write_svg(out))?;
            return Ok(Answer::Reason(Some((why.to_string(), Some(drawn)))));
        }
        "packing" => {
            let Some(packing) = puzzle.fewest_gaps(within)? else {
                return Ok(Answer::Picture(None));
            };
            let limit = packing.stop_reason().map(crate::errors::reason_name);
            return Ok(Answer::Picture(Some(Tiling { limit, ..picture(packing.tiling())? })));
        }
        "random" => puzzle.random(seed, within)?,
        "challenge" => puzzle.challenge(seed, within)?.map(|it| it.start().clone()),
        _ => {
            let mut first = None;
            puzzle.list(false, 1, within, |tiling| {
                first = Some(tiling);
                Continue(())
            })?;
            first
        }
    };
    Ok(Answer::Picture(tiling.as_ref().map(picture).transpose()?))
}

/// The answer, and the warnings.
#[pyfunction]
pub fn ask_tilings(
    py: Python<'_>,
    search: Search,
    statement: &str,
    goal: String,
) -> PyResult<(Py<PyAny>, Vec<String>)> {
    let statement: Statement = serde_json::from_str(statement).map_err(mistake)?;
    let (answer, warnings) = search.run(py, move |settings, line| {
        let (own, own_line) = (settings.clone(), line.clone());
        let within = (tiling::Settings::default().cancel_with(line.cancel.clone()))
            .timeout(settings.timeout())
            .max_nodes(settings.max_nodes())
            .solvers(move |solver| own.apply(solver, &own_line));
        let time = settings.timeout_or(ARGUMENT_TIME);
        let is_count = ["count", "distinct"].contains(&&*goal);
        let answered = statement.set_up(&within).map_err(Fault::from).and_then(|setup| {
            Ok((answer(&setup, &goal, settings.seed(), &within, time)?, setup.warnings().to_vec()))
        });
        answered.map_err(|fault| if is_count { fault } else { fault.without_count() })
    })?;
    let answer = match answer {
        Answer::Picture(picture) => picture.into_py_any(py),
        Answer::Count(count) => integer(py, &count).map(Bound::unbind),
        Answer::Reason(reason) => reason.into_py_any(py),
    };
    Ok((answer?, warnings))
}
