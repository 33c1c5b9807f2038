//! A report as text.

use super::grid::Measure;
use super::numbers::{amount, factor, grouped, time};
use super::report::disputed;
use super::summary::{SHORTEST_TIME, are_short};
use super::{Ratio, Report, Row, Run, Status, Summary, Verdict};
use itertools::Itertools;
use std::fmt::{self, Write};

/// One run of each says little, so the fastest must lead by this factor to be called so.
const CLEAR_LEAD: f64 = 1.25;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.summary().cases > 1 {
            self.write_summary(f)?
        } else {
            self.write_runs(f)?
        }
        f.write_str(&self.verdict())
    }
}

impl Report {
    /// A table with a row for each problem and a column for each heuristic, of the means over the
    /// seeds. A dash means that no run finished, and `>` that some did not.
    pub fn by_instance(&self, measure: Measure) -> String {
        let grid = self.grid();
        let names = grid.contenders().map(|contender| grid.name(contender));
        let mut rows = vec![["instance".to_owned()].into_iter().chain(names).collect::<Vec<_>>()];
        for instance in grid.instances() {
            let cell = |contender| {
                let runs = grid.runs_of(contender).filter(|run| run.instance == instance);
                mean(measure.mean(runs.clone()), runs.clone().all(|run| run.finished), measure)
            };
            rows.push([instance.into()].into_iter().chain(grid.contenders().map(cell)).collect());
        }
        aligned(&rows, |column| column > 0)
    }

    fn write_runs(&self, f: &mut impl Write) -> fmt::Result {
        let headings = "heuristic,engine,solutions,nodes,dead ends,time,per node,";
        let mut rows = vec![headings.split(',').map(String::from).collect()];
        rows.extend(self.runs().iter().map(|run| self.run_row(run)));
        writeln!(f, "{}", aligned(&rows, |column| (2..7).contains(&column)))
    }

    fn run_row(&self, run: &Run) -> Vec<String> {
        let note = match (run.status, run.forecast) {
            (Status::Finished, _) => {
                let fastest = self.is_clearly_fastest(run).then(|| "fastest".to_owned());
                let twin =
                    self.earlier_twin(run).map(|it| format!("same tree as {}", it.heuristic));
                fastest.into_iter().chain(twin).join(", ")
            }
            (Status::Unfinished, Some(whole)) => {
                format!("unfinished: ~{} nodes, ~{}", amount(whole.nodes), time(whole.seconds))
            }
            (Status::Unfinished, None) => "unfinished".to_owned(),
            (Status::Unfit, _) => "cannot take this problem".to_owned(),
        };
        let mut row = vec![
            run.heuristic.clone(),
            run.engine.to_string(),
            grouped(&run.solutions) + if run.status == Status::Unfinished { "+" } else { "" },
            grouped(run.nodes),
            grouped(run.dead_ends),
            time(run.seconds),
            if run.nodes > 0 { time(run.seconds / run.nodes as f64) } else { "-".into() },
            note,
        ];
        if run.status == Status::Unfit {
            row[2..7].fill("-".to_owned());
        }
        row
    }

    /// The first run with as many nodes at each depth, if it is of another heuristic.
    fn earlier_twin(&self, run: &Run) -> Option<&Run> {
        let has_tree = |it: &Run| it.finished && it.is_depth_first();
        let is_twin = |it: &&Run| has_tree(it) && it.nodes_by_depth == run.nodes_by_depth;
        self.runs().iter().find(is_twin).filter(|it| has_tree(run) && it.heuristic != run.heuristic)
    }

    pub(super) fn is_clearly_fastest(&self, run: &Run) -> bool {
        let to_beat = SHORTEST_TIME.max(run.seconds * CLEAR_LEAD);
        let others = self.runs().iter().filter(|&other| !std::ptr::eq(other, run));
        run.finished && others.filter(|it| it.finished).all(|it| it.seconds >= to_beat)
    }

    fn write_summary(&self, f: &mut impl Write) -> fmt::Result {
        let Summary { rows, baseline, fewest_nodes, fastest, .. } = self.summary();
        let baseline = baseline.as_deref().unwrap_or_default();
        let headings = "heuristic,finished,nodes,wins,ratio,time,wins,ratio,per node,ratio";
        let mut lines = vec![headings.split(',').map(String::from).collect()];
        lines.extend(rows.iter().map(|row| summary_row(row, &rows[self.baseline])));
        writeln!(f, "{}", aligned(&lines, |column| ![0, 4, 7, 9].contains(&column)))?;
        writeln!(
            f,
            "Means are shifted geometric means, and > or < marks a bound that unfinished runs leave.\n\
             Ratios are to {baseline}, with 95% intervals, and * marks a clear difference."
        )?;
        for row in rows.iter().filter(|row| row.same_trees) {
            write!(f, "{} visits the same trees as {baseline}", row.name)?;
            match row.node_cost.filter(is_clear) {
                Some(cost) => writeln!(f, ", at {} times the cost of a node.", factor(cost.value))?,
                None => writeln!(f, ".")?,
            }
        }
        let grid = self.grid();
        let short =
            grid.contenders().filter(|&it| rows[it].finished > 0 && are_short(grid.runs_of(it)));
        let unclear = "no clear winner";
        let why = if short.count() > 1 { "the times are too short to tell" } else { unclear };
        let (nodes, time) = (fewest_nodes.as_deref(), fastest.as_deref());
        writeln!(f, "Fewest nodes: {}. Fastest: {}.", nodes.unwrap_or(unclear), time.unwrap_or(why))
    }

    /// One sentence on the counts.
    pub(super) fn verdict(&self) -> String {
        if let Some(instance) = disputed(self.runs()) {
            return format!("The counts of {instance} DISAGREE, which is a bug in excover.");
        }
        let done = self.runs().iter().filter(|run| run.finished).count();
        let finished = format!("{done} of {} runs finished", self.runs().len());
        match (self.fastest(), self.summary().instances) {
            (None, _) => "No run finished, so the count is unknown.".to_owned(),
            (Some(run), 1) => {
                let plural = if run.solutions == 1 { "" } else { "s" };
                format!("{finished}, each with {} solution{plural}.", grouped(&run.solutions))
            }
            (_, all) => format!("{finished} on {all} problems, and all their counts agree."),
        }
    }
}

fn summary_row(row: &Row, baseline: &Row) -> Vec<String> {
    // With unfinished runs on one side only, the true ratio lies beyond the one that is seen.
    let bound = match [row, baseline].map(|it| it.finished == it.runs) {
        [false, true] => ">",
        [true, false] => "<",
        _ => "",
    };
    let mut cells = vec![row.name.clone(), format!("{}/{}", row.finished, row.runs)];
    for (score, measure) in [(row.nodes, Measure::Nodes), (row.seconds, Measure::Time)] {
        let mean = mean(score.mean, row.finished == row.runs, measure);
        cells.extend([mean, score.wins.to_string(), ratio(bound, score.ratio)]);
    }
    let without_interval = row.node_cost.map(|cost| Ratio { interval: None, ..cost });
    cells.extend([row.seconds_per_node.map_or("-".into(), time), ratio("", without_interval)]);
    cells
}

fn mean(value: Option<f64>, all_finished: bool, measure: Measure) -> String {
    let Some(value) = value else { return "-".into() };
    let text = if measure == Measure::Nodes { amount(value) } else { time(value) };
    if all_finished { text } else { format!(">{text}") }
}

fn ratio(bound: &str, ratio: Option<Ratio>) -> String {
    let Some(ratio) = ratio else { return "-".into() };
    let doubt = match (ratio.verdict, ratio.interval) {
        (Verdict::TooShort, Some(_)) => " (too short)".into(),
        (_, Some([low, high])) => format!(" ({}-{})", factor(low), factor(high)),
        (_, None) => String::new(),
    };
    format!("{bound}{}{doubt}", factor(ratio.value)) + if is_clear(&ratio) { " *" } else { "" }
}

fn is_clear(ratio: &Ratio) -> bool {
    matches!(ratio.verdict, Verdict::Better | Verdict::Worse)
}

/// Pads rows of equal length into columns.
fn aligned(rows: &[Vec<String>], is_numeric: impl Fn(usize) -> bool) -> String {
    let length = |cell: &String| cell.chars().count();
    let width = |column: usize| rows.iter().map(|row| length(&row[column])).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let pad = |(column, cell): (usize, &String)| {
        let room = " ".repeat(widths[column] - length(cell));
        let cell = cell.replace(char::is_control, "\u{fffd}");
        if is_numeric(column) { room + &cell } else { cell + &room }
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(pad).join("  ");
    rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
}
