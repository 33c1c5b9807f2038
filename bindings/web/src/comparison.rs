//! A race of heuristics or methods, with its runs told as they end.

use crate::fault::Fault;
use crate::progress;
use crate::settings::Settings;
use crate::source::Subject;
use excover::Engine;
use excover::compare::{Comparison, Report, Run};
use serde_json::{Value, json};

fn report(runs: &[Run]) -> Value {
    let report: Report = runs.iter().cloned().collect();
    let summary = report.summary();
    let rows = summary.rows.iter().map(|row| {
        json!({
            "heuristic": row.heuristic,
            "runs": row.runs,
            "finished": row.finished,
            "nodes": row.nodes.mean,
            "seconds": row.seconds.mean,
        })
    });
    json!({
        "runs": runs,
        "rows": rows.collect::<Value>(),
        "countsAgree": report.counts_agree(),
        "fastest": summary.fastest,
        "fewestNodes": summary.fewest_nodes,
    })
}

pub fn race(
    subject: &Subject,
    settings: &Settings,
    find: bool,
    seeds: usize,
) -> Result<Value, Fault> {
    if seeds == 0 {
        return Err(Fault::new("seeds: there must be at least one"));
    }
    let [assumed, forbidden] = settings.givens(subject)?;
    let comparison = Comparison::new(&subject.problem).engines([Engine::Auto]);
    let comparison =
        comparison.seed(settings.named.seed.unwrap_or(0)).seeds(seeds).given(assumed, forbidden);
    let comparison = settings.timeout()?.into_iter().fold(comparison, Comparison::timeout);
    let comparison = if find { comparison.finding_one() } else { comparison };
    let runs = comparison.runs();
    let (total, mut done) = (runs.len(), Vec::new());
    for run in runs {
        done.push(run?);
        let mut news = report(&done);
        news = json!({ "runs": news["runs"].take(), "rows": news["rows"].take(), "total": total });
        progress::tell(news);
    }
    Ok(report(&done))
}
