//! What can be asked of any problem.

use crate::fault::Fault;
use crate::settings::Settings;
use crate::source::Subject;
use crate::{comparison, outline, progress};
use excover::analysis::{self, Names, Solvability};
use excover::{Proof, Solution};
use serde::Deserialize;
use serde_json::{Value, json};
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

const CHECK_TIME: Duration = Duration::from_secs(20);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Query {
    Summary,
    Matrix,
    Solve { limit: u64, distinct: bool },
    Count { distinct: bool },
    CountByCost,
    Best,
    Prove,
    Check,
    Compare { find: bool, seeds: usize },
}

fn spelt(subject: &Subject, solution: &Solution<usize>) -> Value {
    let mut options = solution.options().to_vec();
    options.sort_unstable();
    let options = options.into_iter().map(|option| {
        let (label, text) = (subject.mark(option).0, subject.option(option));
        json!({ "position": subject.position(option), "label": label, "text": text })
    });
    json!({ "options": options.collect::<Value>(), "cost": subject.cost(solution.cost()) })
}

impl Query {
    pub fn answer(&self, subject: &Subject, settings: &Settings) -> Result<Value, Fault> {
        let (problem, timeout) = (&subject.problem, settings.timeout()?);
        let solver = || settings.solver(subject);
        Ok(match *self {
            Self::Summary => outline::summary(subject),
            Self::Matrix => outline::matrix(subject)?,
            Self::Solve { limit, distinct } => {
                let mut found = Vec::new();
                let keep = |solution: &Solution<usize>| {
                    found.push(spelt(subject, solution));
                    if (found.len() as u64) < limit { Continue(()) } else { Break(()) }
                };
                match distinct && limit > 1 {
                    true => solver()?.visit_distinct(keep)?,
                    false => solver()?.visit_up_to(limit, keep)?,
                }
                found.into()
            }
            Self::Count { distinct: false } => solver()?.count()?.to_string().into(),
            Self::Count { distinct: true } => solver()?.count_distinct()?.to_string().into(),
            Self::CountByCost => {
                let counts = solver()?.count_by_cost()?.into_iter();
                counts.map(|(cost, it)| json!({ "cost": subject.cost(cost), "solutions": it.to_string() })).collect()
            }
            Self::Best => {
                if !outline::has_costs(subject) {
                    progress::warn(None, "the problem has no costs, so every solution is cheapest");
                }
                let tell = |it: &_, _| progress::tell(json!({ "better": spelt(subject, it) }));
                let best = solver()?.best_with(1, tell)?;
                json!({
                    "solution": best.solutions().first().map(|it| spelt(subject, it)),
                    "bound": best.bound().map(|bound| subject.cost(bound)),
                    "gap": best.gap(),
                    "proven": best.is_proven(),
                })
            }
            Self::Prove => {
                let (proof, mut formula) = (Proof::in_memory(), Vec::new());
                let mut solver = solver()?.proof(proof.clone());
                solver
                    .write_formula(&mut formula)
                    .map_err(|error| Fault::new(error.to_string()))?;
                let solution = match outline::has_costs(subject) {
                    true => solver.best(1)?.proven()?.pop(),
                    false => solver.first()?,
                };
                json!({
                    "solution": solution.map(|it| spelt(subject, &it)),
                    "formula": String::from_utf8_lossy(&formula),
                    "proof": String::from_utf8_lossy(&proof.take().unwrap_or_default()),
                })
            }
            Self::Check => {
                let report = analysis::check(problem, timeout.unwrap_or(CHECK_TIME));
                let verdict = match report.solvability() {
                    Solvability::Solvable => "solvable",
                    Solvability::Unknown => "unknown",
                    _ => "unsolvable",
                };
                let text = report.describe(problem, subject).timeout_is_called("timeout");
                json!({ "verdict": verdict, "text": text.to_string() })
            }
            Self::Compare { find, seeds } => comparison::race(subject, settings, find, seeds)?,
        })
    }
}
