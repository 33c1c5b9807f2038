//! What is wrong with a problem or a solution, in the user's names.

use crate::problem::{Core, Numbered, Positions, ids, positions};
use crate::settings::Search;
use excover::analysis::{self, Argument, Names, Report, Solvability};
use excover::{ItemId, OptionId, Violation};
use pyo3::prelude::*;
use serde_json::{Value, json};

/// The report as JSON with numbers for names, and in words.
#[pyfunction]
pub fn check(
    py: Python<'_>,
    core: &Core,
    search: Search,
    items: Bound<'_, PyAny>,
    names: Bound<'_, PyAny>,
) -> PyResult<(String, String)> {
    let problem = core.problem.clone();
    let report = search.run(py, move |settings, line| {
        let timeout = settings.timeout();
        Ok(analysis::check_until(&problem, timeout, &line.cancel))
    })?;
    let names = UsersNames { problem: &core.problem, items, names };
    let text = report.describe(&core.problem, &names).timeout_is_called("timeout=").to_string();
    Ok((findings(&core.problem, &report).to_string(), text))
}

#[pyfunction]
pub fn why_not(
    core: &Core,
    options: Positions,
    items: Bound<'_, PyAny>,
    names: Bound<'_, PyAny>,
) -> Option<String> {
    let mut violation = core.problem.verify(&ids(options)).err()?;
    let name = |option: &OptionId| shown(&names, option.index());
    let rename = |item: &mut String| *item = shown(&items, item.parse().unwrap_or(usize::MAX));
    match &mut violation {
        Violation::RepeatedOption { option, .. } => {
            return Some(format!("option {} is used twice", name(option)));
        }
        Violation::Clash { item, first, second, .. } => {
            rename(item);
            let both = format!("options {} and {}", name(first), name(second));
            return Some(format!("{both} both use item {item}, and not in one colour"));
        }
        Violation::Undercovered { item, .. } | Violation::Overcovered { item, .. } => rename(item),
        _ => {}
    }
    Some(violation.to_string())
}

struct UsersNames<'a, 'py> {
    problem: &'a Numbered,
    items: Bound<'py, PyAny>,
    names: Bound<'py, PyAny>,
}

/// A name whose `repr` fails goes by its number.
fn shown(names: &Bound<'_, PyAny>, at: usize) -> String {
    names.get_item(at).and_then(|it| it.repr()).map_or(at.to_string(), |it| it.to_string())
}

impl Names for UsersNames<'_, '_> {
    fn item(&self, item: ItemId) -> String {
        self.problem.item(item).map(|&it| shown(&self.items, it as usize)).unwrap_or_default()
    }

    fn label(&self, option: OptionId) -> String {
        shown(&self.names, option.index())
    }

    fn option(&self, option: OptionId) -> String {
        let items = self.problem.option(option).into_iter().flat_map(|option| option.items());
        items.map(|(&item, _)| shown(&self.items, item as usize)).collect::<Vec<_>>().join(" ")
    }
}

fn findings(problem: &Numbered, report: &Report) -> Value {
    let items = |ids: &[ItemId]| ids.iter().map(|&id| problem.item(id)).collect::<Vec<_>>();
    let (weights, modulus): (Vec<_>, _) = match report.argument() {
        Some(Argument::Coloring(it)) => {
            (it.weights().iter().map(|&(id, w)| (id, w.into())).collect(), Some(it.modulus()))
        }
        Some(Argument::Counting(it)) => {
            let needs = it.needs().iter().map(|&(id, weight)| (id, weight as i64));
            (needs.chain(it.limits().iter().map(|&(id, w)| (id, -(w as i64)))).collect(), None)
        }
        _ => (Vec::new(), None),
    };
    json!({
        "solvable": (report.solvability() != Solvability::Unknown)
            .then(|| report.solvability() == Solvability::Solvable),
        "complete": report.is_complete(),
        "conflict": items(report.conflict()),
        "contested": items(report.contested()),
        "weights": weights.iter().map(|&(id, weight)| (problem.item(id), weight)).collect::<Vec<_>>(),
        "modulus": modulus,
        "unused": items(report.unused_items()),
        "unusable": positions(report.unusable_options()),
        "duplicates": report.duplicate_options().map(positions).collect::<Vec<_>>(),
    })
}
