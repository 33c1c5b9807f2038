//! The cactus plot, the performance profile and the scatter plot.

use super::canvas::{Anchor, Canvas, Font, Point, dot, pen};
use super::scale::{LogScale, round_step, time_tick};
use super::shortened;
use crate::compare::grid::{Grid, least};
use crate::compare::numbers::amount;
use crate::compare::{Measure, Run, Status};
use itertools::Itertools;
use std::ops::Range;

/// The side of the square inside the axes.
const SIDE: f64 = 280.0;

/// A profile ends here, or one hopeless run would squeeze all that matters against the axis.
const LARGEST_FACTOR: f64 = 100.0;

/// Labels, and the pixels at which they stand.
type Ticks = Vec<(f64, String)>;

pub(super) struct Panel<'a> {
    canvas: &'a mut Canvas,
    grid: &'a Grid<'a>,
    measure: Measure,
    /// The pixels from the least value to the greatest.
    x: Range<f64>,
    y: Range<f64>,
}

impl<'a> Panel<'a> {
    pub fn new(canvas: &'a mut Canvas, at: Point, grid: &'a Grid<'a>, measure: Measure) -> Self {
        let (left, top) = (at.0 + 62.0, at.1 + 32.0);
        Self { canvas, grid, measure, x: left..left + SIDE, y: top + SIDE..top }
    }

    pub fn cactus(&mut self) {
        let curves: Vec<_> = self.grid.contenders().map(|it| self.sorted(it)).collect();
        let y = LogScale::new(self.span(curves.iter().flatten().copied()), self.y.clone());
        let (cases, left) = (self.grid.cases().len().max(1), self.x.start);
        let x = |runs: usize| left + SIDE * runs as f64 / cases as f64;
        let counts = (0..=cases).step_by(round_step(cases)).map(|it| (x(it), amount(it as f64)));
        let labels = ["Cactus plot", "runs finished", &format!("{} of a run", self.noun())];
        self.axes(labels, counts.collect(), self.ticks(&y));
        for (contender, values) in curves.iter().enumerate() {
            let points: Vec<_> = values.iter().zip(1..).map(|(&it, n)| (x(n), y.at(it))).collect();
            self.canvas.curve(&points, pen(contender));
        }
    }

    pub fn profile(&mut self) {
        let curves: Vec<_> = self.grid.contenders().map(|it| self.factors(it)).collect();
        let most = curves.iter().flatten().copied().fold(1.0, f64::max);
        let x = LogScale::new(1.0..most, self.x.clone());
        let (cases, bottom) = (self.grid.cases().len().max(1) as f64, self.y.start);
        let y = |share: f64| bottom - SIDE * share;
        let factors = x.ticks().map(|tick| (x.at(tick), amount(tick)));
        let shares = (0..=100).step_by(20).map(|it| (y(f64::from(it) / 100.0), format!("{it}%")));
        let within = format!("{} within this factor of the best", self.noun());
        self.axes(["Performance profile", &within, "cases"], factors.collect(), shares.collect());
        for (contender, factors) in curves.iter().enumerate() {
            let step = |(before, &factor): (usize, &f64)| {
                [before, before + 1].map(|within| (x.at(factor), y(within as f64 / cases)))
            };
            // The curve starts at the share of the cases in which it is the best.
            let best = factors.partition_point(|&factor| factor <= 1.0);
            let mut points = vec![(self.x.start, y(best as f64 / cases))];
            points.extend(factors.iter().enumerate().skip(best).flat_map(step));
            points.push((self.x.end, y(factors.len() as f64 / cases)));
            if self.grid.runs_of(contender).any(|run| self.value(run).is_some()) {
                self.canvas.curve(&points, pen(contender));
            }
        }
    }

    pub fn scatter(&mut self, baseline: usize, versus: usize) {
        let point =
            |[a, b]: [&Run; 2]| Some((self.value(a)?, self.value(b)?, a.finished && b.finished));
        let made = |pair: &[&Run; 2]| pair.iter().all(|run| run.status != Status::Unfit);
        let points: Vec<_> =
            self.grid.pairs(baseline, versus).filter(made).filter_map(point).collect();
        let span = self.span(points.iter().flat_map(|it| [it.0, it.1]));
        let (x, y) =
            (LogScale::new(span.clone(), self.x.clone()), LogScale::new(span, self.y.clone()));
        let [first, second] =
            [baseline, versus].map(|it| match self.grid.contenders().contains(&it) {
                true => format!("{} of {}", self.noun(), shortened(&self.grid.name(it), 36)),
                false => self.noun().into(),
            });
        self.axes(["Scatter plot", &first, &second], self.ticks(&x), self.ticks(&y));
        self.canvas.axis_line((self.x.start, self.y.start), (self.x.end, self.y.end));
        for &(a, b, finished) in &points {
            self.canvas.marker((x.at(a), y.at(b)), dot(!finished));
        }
        if points.iter().any(|point| !point.2) {
            let (x, y) = (self.x.end - 100.0, self.y.end - 12.0);
            self.canvas.marker((x, y - 4.0), dot(true));
            self.canvas.text((x + 8.0, y), Font::Faint, Anchor::Start, "a run is unfinished");
        }
    }

    /// The values of a contender's finished runs, ascending.
    fn sorted(&self, contender: usize) -> Vec<f64> {
        let finished = self.grid.runs_of(contender).filter(|run| run.finished);
        finished.filter_map(|run| self.value(run)).sorted_by(f64::total_cmp).collect()
    }

    /// How many times the best of its case each finished run of a contender took, ascending.
    fn factors(&self, contender: usize) -> Vec<f64> {
        let factors = self.grid.cases().filter_map(|case| {
            let own = self.value(case[contender].filter(|run| run.finished)?)?;
            let factor = own / least(case, self.measure)?.max(self.floor());
            (factor <= LARGEST_FACTOR).then_some(factor)
        });
        factors.sorted_by(f64::total_cmp).collect()
    }

    fn value(&self, run: &Run) -> Option<f64> {
        self.measure.of(run).map(|value| value.max(self.floor()))
    }

    /// A logarithmic axis has no 0.
    fn floor(&self) -> f64 {
        if self.measure == Measure::Nodes { 1.0 } else { 1e-6 }
    }

    fn noun(&self) -> &'static str {
        if self.measure == Measure::Nodes { "nodes" } else { "time" }
    }

    fn span(&self, values: impl Iterator<Item = f64> + Clone) -> Range<f64> {
        let least = values.clone().reduce(f64::min).unwrap_or(self.floor());
        least..values.fold(least, f64::max)
    }

    fn ticks(&self, scale: &LogScale) -> Ticks {
        let label = if self.measure == Measure::Nodes { amount } else { time_tick };
        scale.ticks().map(|tick| (scale.at(tick), label(tick))).collect()
    }

    fn axes(&mut self, [heading, along, up]: [&str; 3], columns: Ticks, rows: Ticks) {
        let (left, right, bottom, top) = (self.x.start, self.x.end, self.y.start, self.y.end);
        let canvas = &mut *self.canvas;
        for (x, label) in columns {
            canvas.grid_line((x, top), (x, bottom));
            canvas.text((x, bottom + 16.0), Font::Faint, Anchor::Middle, &label);
        }
        for (y, label) in rows {
            canvas.grid_line((left, y), (right, y));
            canvas.text((left - 7.0, y + 4.0), Font::Faint, Anchor::End, &label);
        }
        canvas.axis_line((left, bottom), (right, bottom));
        canvas.axis_line((left, bottom), (left, top));
        canvas.text((left, top - 12.0), Font::Heading, Anchor::Start, heading);
        canvas.text((left + SIDE / 2.0, bottom + 33.0), Font::Value, Anchor::Middle, along);
        canvas.upright_text((left - 52.0, top + SIDE / 2.0), Font::Value, up);
    }
}
