//! One problem with one seed: times on the left, and the nodes at each depth on the right.

use super::canvas::{Anchor, Canvas, Font, pen};
use super::scale::{LogScale, round_step, time_tick};
use super::{MARGIN, shortened};
use crate::compare::numbers::{amount, time};
use crate::compare::{Report, Run, Status};
use std::ops::Range;

const WIDTH: f64 = 960.0;
/// Where the plots start, and their horizontal extents.
const TOP: f64 = 100.0;
const BARS: Range<f64> = 190.0..470.0;
const CURVES: Range<f64> = 600.0..WIDTH - MARGIN;
const ROW: f64 = 15.0;
const GROUP_GAP: f64 = 12.0;
/// Deeper trees are drawn with one point for several depths.
const MAX_POINTS: usize = 400;

impl Report {
    /// Draws the time of each run, and each heuristic's nodes at each depth, as SVG.
    pub(super) fn overview(&self, title: &str) -> String {
        let groups: Vec<_> = self.runs().chunk_by(|a, b| a.heuristic() == b.heuristic()).collect();
        let bottom = TOP + groups.iter().map(|group| height(group)).sum::<f64>().max(200.0);
        let mut canvas = Canvas::default();
        canvas.text((MARGIN, 36.0), Font::Title, Anchor::Start, &shortened(title, 80));
        canvas.text((MARGIN, 55.0), Font::Faint, Anchor::Start, &self.verdict());
        self.draw_times(&mut canvas, &groups, bottom);
        draw_depths(&mut canvas, &groups, bottom);
        if self.runs().iter().any(|run| run.status() == Status::Unfinished) {
            let key = "Pale bars and ~ are estimates. The curve of an unfinished run shows the nodes so far.";
            canvas.text((MARGIN, bottom + 34.0), Font::Faint, Anchor::Start, key);
        }
        canvas.finish((WIDTH, bottom + 50.0))
    }

    fn draw_times(&self, canvas: &mut Canvas, groups: &[&[Run]], bottom: f64) {
        canvas.text((MARGIN, TOP - 14.0), Font::Heading, Anchor::Start, "Time (log scale)");
        let made = || self.runs().iter().filter(|run| run.status() != Status::Unfit);
        let shortest = made().map(spent).reduce(f64::min).unwrap_or(1.0);
        let longest = made().map(spent).fold(shortest, f64::max);
        // An astronomical estimate would squeeze the measured bars, so it runs off the scale.
        let estimates = made().filter_map(Run::estimated_seconds);
        let longest = estimates.fold(longest, f64::max).min(longest * 50.0);
        let scale = LogScale::new(shortest / 1.5..longest, BARS);
        for tick in scale.ticks() {
            let x = scale.at(tick);
            canvas.grid_line((x, TOP), (x, bottom));
            canvas.text((x, bottom + 15.0), Font::Faint, Anchor::Middle, &time_tick(tick));
        }

        let mut top = TOP + GROUP_GAP / 2.0;
        for (index, group) in groups.iter().enumerate() {
            draw_name(canvas, group, index, top);
            for (row, run) in group.iter().enumerate() {
                self.draw_time(canvas, run, &scale, pen(index).color, top + row as f64 * ROW);
            }
            top += height(group);
        }
    }

    fn draw_time(&self, canvas: &mut Canvas, run: &Run, scale: &LogScale, color: &str, y: f64) {
        let (baseline, engine) = (y + ROW - 4.0, run.engine().to_string());
        canvas.text((BARS.start - 6.0, baseline), Font::Faint, Anchor::End, &engine);
        let mut end = BARS.start;
        let measured = (run.status() != Status::Unfit).then(|| spent(run));
        for (seconds, opacity) in [(run.estimated_seconds(), 0.25), (measured, 1.0)] {
            let Some(x) = seconds.map(|seconds| scale.at(seconds)) else { continue };
            canvas.bar((BARS.start, y + 1.5), (x - BARS.start, ROW - 3.0), color, opacity);
            end = end.max(x);
        }
        let label = figure(run, spent(run), run.estimated_seconds(), time);
        let label = label.unwrap_or("cannot take this problem".into());
        let (font, suffix) = if self.is_clearly_fastest(run) {
            (Font::Best, ", fastest")
        } else {
            (Font::Value, "")
        };
        canvas.text((end + 5.0, baseline), font, Anchor::Start, &(label + suffix));
    }
}

fn spent(run: &Run) -> f64 {
    run.elapsed().as_secs_f64().max(1e-6)
}

/// What a run took, or would take to its end. An unfit run has no figures.
fn figure(run: &Run, so_far: f64, whole: Option<f64>, show: fn(f64) -> String) -> Option<String> {
    match (run.status(), whole) {
        (Status::Unfit, _) => None,
        (Status::Finished, _) => Some(show(so_far)),
        (_, Some(whole)) => Some(format!("~{}", show(whole))),
        (_, None) => Some(format!("> {}", show(so_far))),
    }
}

/// A heuristic's name and the size of its tree, which are also the key to the curves.
fn draw_name(canvas: &mut Canvas, group: &[Run], index: usize, top: f64) {
    let run = furthest(group);
    canvas.marker((MARGIN + 2.0, top + 9.0), pen(index));
    let name = shortened(run.heuristic(), 16);
    canvas.text((MARGIN + 11.0, top + 13.0), Font::Heading, Anchor::Start, &name);
    if let Some(nodes) = figure(run, run.nodes() as f64, run.estimated_nodes(), amount) {
        canvas.text((MARGIN + 11.0, top + 27.0), Font::Faint, Anchor::Start, &(nodes + " nodes"));
    }
}

fn draw_depths(canvas: &mut Canvas, groups: &[&[Run]], bottom: f64) {
    let heading = "Nodes at each depth (log scale)";
    canvas.text((CURVES.start - 32.0, TOP - 14.0), Font::Heading, Anchor::Start, heading);
    let runs: Vec<_> = groups.iter().map(|group| furthest(group)).collect();
    let most = runs.iter().flat_map(|run| run.nodes_by_depth()).copied().fold(1, u64::max);
    let scale = LogScale::new(1.0..most as f64, bottom..TOP);
    for tick in scale.ticks() {
        let y = scale.at(tick);
        canvas.grid_line((CURVES.start, y), (CURVES.end, y));
        canvas.text((CURVES.start - 6.0, y + 4.0), Font::Faint, Anchor::End, &amount(tick));
    }

    let deepest = runs.iter().map(|run| run.nodes_by_depth().len()).fold(1, usize::max);
    let x =
        |depth: usize| CURVES.start + (CURVES.end - CURVES.start) * depth as f64 / deepest as f64;
    for depth in (0..=deepest).step_by(round_step(deepest)) {
        canvas.text((x(depth), bottom + 15.0), Font::Faint, Anchor::Middle, &amount(depth as f64));
    }
    let middle = CURVES.start.midpoint(CURVES.end);
    canvas.text((middle, bottom + 34.0), Font::Faint, Anchor::Middle, "depth");

    let stride = deepest.div_ceil(MAX_POINTS);
    for (index, run) in runs.iter().enumerate() {
        let peaks = run.nodes_by_depth().chunks(stride).filter_map(|nodes| nodes.iter().max());
        let points = peaks.enumerate().filter(|&(_, &nodes)| nodes > 0);
        let points: Vec<_> =
            points.map(|(at, &nodes)| (x(1 + at * stride), scale.at(nodes as f64))).collect();
        canvas.curve(&points, pen(index));
    }
}

/// The run that saw the most of a heuristic's tree.
fn furthest(group: &[Run]) -> &Run {
    let best = group.iter().rev().max_by_key(|run| match run.status() {
        Status::Finished => u64::MAX,
        _ => run.nodes(),
    });
    best.expect("a group has a run")
}

fn height(group: &[Run]) -> f64 {
    group.len().max(2) as f64 * ROW + GROUP_GAP
}
