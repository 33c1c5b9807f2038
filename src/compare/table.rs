//! A report as a table.

use super::numbers::{amount, grouped, time};
use super::report::finished;
use super::{Report, Run, Status};
use std::fmt;

const HEADINGS: [&str; 8] =
    ["heuristic", "engine", "solutions", "nodes", "dead ends", "time", "nodes/s", ""];
const NUMERIC: std::ops::Range<usize> = 2..7;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![HEADINGS.map(String::from)];
        rows.extend(self.runs().iter().map(|run| self.row(run)));
        let widths: [usize; 8] = std::array::from_fn(|column| {
            rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
        });
        for row in &rows {
            let pad = |column: usize| {
                let (text, room) =
                    (&row[column], " ".repeat(widths[column] - row[column].chars().count()));
                if NUMERIC.contains(&column) { room + text } else { text.clone() + &room }
            };
            writeln!(f, "{}", (0..row.len()).map(pad).collect::<Vec<_>>().join("  ").trim_end())?;
        }
        write!(f, "\n{}", self.verdict())
    }
}

impl Report {
    fn row(&self, run: &Run) -> [String; 8] {
        let note = match (run.status(), run.forecast) {
            (Status::Finished, _) => if self.is_fastest(run) { "fastest" } else { "" }.to_owned(),
            (Status::Unfinished, Some(whole)) => {
                format!("unfinished: ~{} nodes, ~{}", amount(whole.nodes), time(whole.seconds))
            }
            (Status::Unfinished, None) => "unfinished".to_owned(),
            (Status::Unfit, _) => "the engine cannot take this problem".to_owned(),
        };
        let more = if run.status() == Status::Unfinished { "+" } else { "" };
        let mut row = [
            run.heuristic().to_owned(),
            run.engine().to_string(),
            grouped(run.solutions()) + more,
            grouped(run.nodes()),
            grouped(run.dead_ends()),
            time(run.elapsed().as_secs_f64()),
            amount(run.nodes_per_second()),
            note,
        ];
        if run.status() == Status::Unfit {
            row[NUMERIC].fill("-".to_owned());
        }
        row
    }

    /// One sentence on the counts.
    pub(super) fn verdict(&self) -> String {
        let (done, all) = (finished(self.runs()).count(), self.runs().len());
        match self.fastest().map(Run::solutions) {
            _ if !self.counts_agree() => {
                "The counts DISAGREE, which is a bug in excover.".to_owned()
            }
            None => "No run finished, so the count is unknown.".to_owned(),
            Some(count) => {
                let plural = if *count == 1 { "" } else { "s" };
                format!(
                    "{done} of {all} runs finished, each with {} solution{plural}.",
                    grouped(count)
                )
            }
        }
    }
}
