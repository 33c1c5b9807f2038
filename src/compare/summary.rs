//! What the runs say of each contender, and how sure that is.

use super::Run;
use super::grid::{Grid, Measure, least};
use super::statistics::{margin, mean};
use crate::Engine;
use indexmap::IndexMap;
use serde::Serialize;

/// In seconds. Below it, setting up a search and the noise of the machine decide.
pub(super) const SHORTEST_TIME: f64 = 0.01;

/// The statistics of a [`Report`](super::Report).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// How many problems there are.
    pub instances: usize,
    /// How many pairs of a problem and a seed there are.
    pub cases: usize,
    /// The name of the row that the ratios refer to. `None` if there are no runs.
    pub baseline: Option<String>,
    /// A row for each heuristic on each engine, and for each other method.
    pub rows: Vec<Row>,
    /// The heuristic whose trees are [better](Verdict::Better) than those of every other one.
    pub fewest_nodes: Option<String>,
    /// The row whose times are [better](Verdict::Better) than those of every other one.
    pub fastest: Option<String>,
}

/// How one heuristic did on one engine.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// The heuristic, with the engine if it ran on several: `mrv/bits`.
    pub name: String,
    /// The heuristic, or the search method that ran in its place.
    pub heuristic: String,
    /// The engine.
    pub engine: Engine,
    /// How many runs it made.
    pub runs: usize,
    /// How many of them finished.
    pub finished: usize,
    /// The size of its trees.
    pub nodes: Score,
    /// Its time.
    pub seconds: Score,
    /// The geometric mean of the seconds that a node took.
    pub seconds_per_node: Option<f64>,
    /// The cost of a node, against the baseline's.
    pub node_cost: Option<Ratio>,
    /// Whether it finished every run with as many nodes at each depth as the baseline.
    pub same_trees: bool,
}

/// A row's nodes or seconds.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The geometric mean, shifted by 10 nodes or 1 ms. Unfinished runs count as far as they came,
    /// which makes it a lower bound. `None` if no run finished.
    pub mean: Option<f64>,
    /// The cases in which no finished run did better. Nobody wins on time if two runs finished
    /// within 10 ms.
    pub wins: usize,
    /// Against the baseline. `None` for the baseline itself, and if neither finished a case.
    pub ratio: Option<Ratio>,
}

/// The geometric mean of the ratios between two rows, case by case. Below 1 is better.
///
/// A case that neither finished is left out, and an unfinished run counts as no better than the
/// other. Each problem weighs the same.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Ratio {
    /// The estimate.
    pub value: f64,
    /// Student's 95% interval on the logarithms. The seeds of one problem are alike, so the sample
    /// is the problems, or the seeds if there is only one problem. `None` for a sample of one.
    pub interval: Option<[f64; 2]>,
    /// What may be concluded.
    pub verdict: Verdict,
}

/// What a [`Ratio`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The interval lies below 1, and it finished at least as many runs as the other.
    Better,
    /// The other one is better.
    Worse,
    /// Neither is better.
    Unclear,
    /// Both took less than 10 ms on average, which is too short to tell.
    TooShort,
}

impl Summary {
    pub(super) fn new(grid: &Grid<'_>, baseline: usize) -> Self {
        let heuristic = |contender| grid.contender(contender).0;
        // Engines visit nearly the same tree, so only another heuristic is a rival for nodes.
        let has_tree = |contender| grid.runs_of(contender).any(Run::is_depth_first);
        let fewest_nodes =
            winner(grid, Measure::Nodes, |a, b| heuristic(a) != heuristic(b) && has_tree(b));
        Self {
            instances: grid.instances().len(),
            cases: grid.cases().len(),
            baseline: grid.contenders().contains(&baseline).then(|| grid.name(baseline)),
            rows: grid.contenders().map(|contender| row(grid, contender, baseline)).collect(),
            fewest_nodes: fewest_nodes.map(|it| heuristic(it).into()),
            fastest: winner(grid, Measure::Time, |a, b| a != b).map(|it| grid.name(it)),
        }
    }
}

/// The contender that is better than each of its rivals, and has some.
fn winner(
    grid: &Grid<'_>,
    measure: Measure,
    rivals: impl Fn(usize, usize) -> bool,
) -> Option<usize> {
    grid.contenders().find(|&a| {
        let beats = |b| ratio(grid, a, b, measure).is_some_and(|it| it.verdict == Verdict::Better);
        let mut others = grid.contenders().filter(|&b| rivals(a, b)).peekable();
        others.peek().is_some() && others.all(beats)
    })
}

fn row(grid: &Grid<'_>, contender: usize, baseline: usize) -> Row {
    let (runs, (heuristic, engine)) = (grid.runs_of(contender), grid.contender(contender));
    let rival = (contender != baseline).then_some(baseline);
    let score = |measure: Measure| Score {
        mean: measure.mean(runs.clone()),
        wins: grid.cases().filter(|case| wins(case, contender, measure)).count(),
        ratio: rival.and_then(|rival| ratio(grid, contender, rival, measure)),
    };
    let is_same =
        |[a, b]: [&Run; 2]| a.finished && b.finished && a.nodes_by_depth == b.nodes_by_depth;
    let node_cost = rival.and_then(|rival| node_cost(grid, contender, rival));
    Row {
        name: grid.name(contender),
        heuristic: heuristic.into(),
        engine,
        runs: runs.clone().count(),
        finished: runs.clone().filter(|run| run.finished).count(),
        nodes: score(Measure::Nodes),
        seconds: score(Measure::Time),
        seconds_per_node: mean(runs.clone().filter_map(log_node_cost)).map(f64::exp),
        same_trees: node_cost.is_some() && grid.pairs(contender, baseline).all(is_same),
        node_cost,
    }
}

fn wins(case: &[Option<&Run>], contender: usize, measure: Measure) -> bool {
    let short = case.iter().flatten().filter(|run| run.finished && run.seconds < SHORTEST_TIME);
    let own = case[contender].filter(|run| run.finished).and_then(|run| measure.of(run));
    own.is_some() && own == least(case, measure) && (measure == Measure::Nodes || short.count() < 2)
}

fn ratio(grid: &Grid<'_>, a: usize, b: usize, measure: Measure) -> Option<Ratio> {
    let pairs = grid.pairs(a, b).filter(|pair| pair.iter().any(|run| run.finished));
    let ratio = paired(grid, pairs.clone(), |[a, b]| {
        let (x, y) = (measure.of(a)?, measure.of(b)?);
        let charged = |run: &Run, own: f64| if run.finished { own } else { x.max(y) };
        Some(((charged(a, x) + measure.shift()) / (charged(b, y) + measure.shift())).ln())
    })?;
    let finished = |side: usize| pairs.clone().filter(|pair| pair[side].finished).count();
    let verdict = match ratio.verdict {
        _ if measure == Measure::Time && too_short(pairs.clone()) => Verdict::TooShort,
        Verdict::Better if finished(0) < finished(1) => Verdict::Unclear,
        Verdict::Worse if finished(1) < finished(0) => Verdict::Unclear,
        verdict => verdict,
    };
    Some(Ratio { verdict, ..ratio })
}

fn node_cost(grid: &Grid<'_>, a: usize, b: usize) -> Option<Ratio> {
    let ratio =
        paired(grid, grid.pairs(a, b), |[a, b]| Some(log_node_cost(a)? - log_node_cost(b)?))?;
    let verdict = if too_short(grid.pairs(a, b)) { Verdict::TooShort } else { ratio.verdict };
    Some(Ratio { verdict, ..ratio })
}

fn log_node_cost(run: &Run) -> Option<f64> {
    let nodes = Measure::Nodes.of(run).filter(|&nodes| nodes > 0.0 && run.seconds > 0.0)?;
    Some((run.seconds / nodes).ln())
}

fn too_short<'r>(pairs: impl Iterator<Item = [&'r Run; 2]> + Clone) -> bool {
    (0..2).all(|side| are_short(pairs.clone().map(|pair| pair[side])))
}

pub(super) fn are_short<'r>(runs: impl Iterator<Item = &'r Run>) -> bool {
    mean(runs.map(|run| run.seconds)) < Some(SHORTEST_TIME)
}

/// The ratio whose logarithm `log_ratio` gives for each pair, judged by its interval alone.
fn paired<'r>(
    grid: &Grid<'_>,
    pairs: impl Iterator<Item = [&'r Run; 2]>,
    log_ratio: impl Fn([&Run; 2]) -> Option<f64>,
) -> Option<Ratio> {
    let mut by_instance = IndexMap::<_, Vec<f64>>::new();
    for pair in pairs {
        by_instance.entry(pair[0].instance()).or_default().extend(log_ratio(pair));
    }
    let sample: Vec<_> = match grid.instances().len() {
        1 => by_instance.into_values().flatten().collect(),
        _ => by_instance.into_values().filter_map(mean).collect(),
    };
    let center = mean(sample.iter().copied())?;
    let bound = |log: f64| log.exp().min(f64::MAX);
    let interval = margin(&sample).map(|margin| [center - margin, center + margin].map(bound));
    let verdict = match interval {
        Some([_, high]) if high < 1.0 => Verdict::Better,
        Some([low, _]) if low > 1.0 => Verdict::Worse,
        _ => Verdict::Unclear,
    };
    Some(Ratio { value: center.exp(), interval, verdict })
}
